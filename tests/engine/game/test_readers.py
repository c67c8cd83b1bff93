import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from levdes.engine.game.model.places import Place
from levdes.engine.game.readers.cpp import Code, strings
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.looks import parse_flags
from tests.engine.game.checkouts import INSTALL, MODERN, OLD, checkout, write
from tests.engine.rolling import roller_of, vault
from tests.needs import CRAWL, needs_crawl

KINDS = "monster item weapon weapon_ego unrand spell god trap shop cloud colour tile ench skill"


@pytest.fixture
def modern(tmp_path):
    return Game(folder=folder_at(checkout(tmp_path, MODERN)))


@pytest.fixture
def old(tmp_path):
    return Game(folder=folder_at(checkout(tmp_path, OLD)))


@pytest.fixture
def install(tmp_path):
    return Game(folder=folder_at(write(tmp_path, INSTALL)))


def test_each_trait_comes_from_the_source_and_not_from_the_version(modern):
    era = modern.era
    assert (modern.label, era.name, era.lua, era.library) == ("Crawl 0.33", "modern", "5.4", "dlua")
    assert era.hooks and era.masks_accumulate and era.traps_are_features
    assert not (era.runs_veto or era.transporters or era.checks_exit_at_load)
    assert era.headers == {"NAME", "MOOD"}
    assert era.masks == {"vault", "no_picnic"}
    assert [era.terrain_of(glyph) for glyph in "xqch"] == ["hedge", "enter_attic", "floor", "hedge"]


def test_features_keep_their_order_and_flags_through_macros(modern):
    assert list(modern.features) == ["floor", "hedge", "enter_attic"]
    hedge = modern.feature("hedge")
    assert (hedge.kind, hedge.colour) == ("wall", "red")
    assert (hedge.solid, hedge.opaque, hedge.walkable) == (True, False, False)
    assert modern.feature("enter_attic").kind == "portal_entry"
    assert modern.names("feature").coverage == "full"


def test_a_table_of_features_with_no_flags_yet_still_has_solid_walls(tmp_path):
    table = """feature_def feat_defs[] = {
        { DNGN_ROCK_WALL, "wall", "rock_wall", DCHAR_WALL, NONE, BROWN, FFT_NONE, MF_WALL },
        { DNGN_SOUP, "soup", "soup", DCHAR_WAVY, NONE, GREEN, FFT_NONE, MF_DEEP_WATER, } };"""
    game = Game(folder=folder_at(checkout(tmp_path, MODERN | {"feature-data.h": table})))
    assert game.feature("rock_wall")[3:] == (True, True, False, "wall")
    assert game.feature("soup")[2:] == ("green", False, False, False, "deep_water")


def test_a_checkout_says_which_flags_a_branch_takes(tmp_path):
    flags = 'string branch_flag_names[] = {"foggy", ""};'
    game = Game(folder=folder_at(checkout(tmp_path, OLD | {"l_dgn.cc": flags})))
    assert parse_flags("BFLAGS", "!foggy", game).value == ("!foggy",)
    with pytest.raises(SpecError):
        parse_flags("LFLAGS", "foggy", game)


def test_a_header_of_2008_is_taken_only_by_a_checkout_that_has_it(tmp_path):
    text = vault("TAGS: cellar\nROCKCOL: red")
    game = Game(folder=folder_at(checkout(tmp_path, OLD | {"util/levcomp.lpp": "ROCKCOL: {}"})))
    assert roller_of(text, game=game).summary("test").problems == ()
    assert [fault.fix for fault in roller_of(text).summary("test").problems] == ["Write LROCKCOL."]


def test_branches(modern):
    abyss = modern.branch("abyss")
    assert (abyss.parent, abyss.entry_depths, abyss.levels) == ("D", (2, 3, 4), 3)
    assert (abyss.floor_colour, abyss.rock_colour, abyss.islanded) == ("green", "red", True)
    assert modern.absolute_depth(Place("Abyss", 2)) == 8
    assert modern.branch("Attic").portal


def test_monsters_from_yaml(modern):
    newt, reed = modern.monster("Pond Newt"), modern.monster("reed plant")
    assert newt[:6] == ("pond newt", "l", "lightgrey", "water", True, True)
    assert newt.uses_items and not reed.uses_items
    assert (reed.glyph, reed.habitat, reed.firewood) == ("P", "land", True)
    assert modern.monster("electric eel") is None


def test_a_giant_wades_and_a_corpse_is_that_of_the_species(modern):
    troll = modern.monster("troll")
    assert (troll.habitat, troll.leaves_corpse) == ("amphibious", False)


def test_items_are_partial_when_whole_classes_could_not_be_read(modern):
    names = {"yak hide", "pair of boots", "rake", "potion of tea"}
    assert modern.names("item") == (names, "partial")
    assert modern.names("weapon").names == {"rake"}
    assert modern.item_class("Potion of Tea") == "potion"


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("weapon_ego", {"soggy", "bygone"}),
        ("spell", {"power nap"}),
        ("tile", {"wall_hedge", "wall_box", "mons_newt"}),
        ("terrain_tile", {"wall_hedge", "wall_box"}),
        ("monster_tile", {"mons_newt"}),
    ],
)
def test_full_lists(modern, kind, names):
    assert modern.names(kind) == (names, "full")


def test_a_checkout_says_which_egos_an_item_cannot_have(modern):
    assert modern.misfit_egos("Rake") == ["bygone"]
    assert modern.misfit_egos("yak hide") is None


def test_item_names_follow_a_forks_own_naming(tmp_path):
    naming = """
        const char *staff_type_name(int type, bool terse) {
            switch (type) { case STAFF_WIND: return terse ? "wnd" : "wind"; }
        }
        const char *base_type_string(int type) { switch (type) { case OBJ_NOTES: return "note"; } }
        string sub_type_string(const item_def &item) {
            switch (item.base_type) { case OBJ_NOTES: return "leaflet" + skill_name(item.skill); }
        }
        void name() { if (type == ARM_BOOTS || type == ARM_YAK) buff << "pair of "; }
    """
    files = MODERN | {"item-name.cc": naming, "skills.cc": 'skills[] = { { "Raking" } };'}
    game = Game(folder=folder_at(checkout(tmp_path, files)))
    assert {"staff of wind", "leaflet of raking", "pair of yak hide"} <= game.names("item").names
    assert game.names("item_class").names == {"note"}


def test_what_a_table_says_in_a_form_that_is_new_to_us_is_unknown(tmp_path):
    table = """{ MONS_ELK, 'Y', RED, "elk", M_NO_SKELETON, HT_TUNDRA, uses(HOOVES) },"""
    elk = Game(folder=folder_at(checkout(tmp_path, OLD | {"mon-data.h": table}))).monster("elk")
    assert (elk.uses_items, elk.habitat, elk.boneless) == (None, "unknown", True)


def test_a_list_that_the_checkout_lacks_is_never_full(modern):
    assert modern.names("god").coverage == "partial"
    assert modern.names("unrand").coverage == "none"
    assert modern.names("no such kind").coverage == "none"


def test_what_the_games_own_maps_add(modern):
    assert {"sunset", "fire", "red"} <= modern.names("colour").names
    assert all(tag in modern.tags for tag in ("pond_edge", "cellar_door", "uniq_x", "lair_entry"))
    assert "alow_dup" not in modern.tags
    assert [path.name for path in modern.des_files()] == ["c.des", "b.des"]


def test_natives(modern, install):
    assert modern.natives == {"dgn": {"dig"}}
    assert {"subst", "brand_new"} <= install.natives["dgn"]
    assert "helper" not in install.natives["dgn"]


def test_old_features_are_solid_and_opaque_by_their_numbers(old):
    flags = {name: feature[3:6] for name, feature in old.features.items()}
    assert flags["secret_door"] == (True, True, True)
    assert flags["pane"] == (True, False, False)
    assert flags["floor"] == (False, False, True)


def test_old_checkout(old):
    assert (old.label, old.era.name, old.era.library) == ("Crawl 0.5", "0.5", "clua")
    assert old.era.deferred_transforms and "force_exclude" in old.era.properties
    assert (old.branch("Lair").levels, old.branch("D").levels) == (4, 27)
    assert old.branch("Pan").portal
    assert old.monster("cod")[1:4] == (";", "lightblue", "water")
    assert old.monster("cod").leaves_corpse is False
    assert old.monster("cod").can_spawn and not old.monster("fish").can_spawn
    assert old.monster("moss").firewood


def test_an_install_has_partial_lists_and_its_releases_depths(install):
    assert install.label == "Crawl 0.30"
    assert "pond newt" in install.names("monster").names
    assert install.names("spell") == ({"power nap"}, "partial")
    assert {install.names(kind).coverage for kind in KINDS.split()} == {"partial", "none"}
    assert (install.branch("Lair").levels, install.branch("Abyss").levels) == (5, 7)
    assert install.monster("kraken").habitat == "water"


def test_an_old_install_still_has_level_flags(tmp_path, install):
    files = INSTALL | {"docs/changelog.txt": "Stone Soup 0.16.1\n"}
    assert "LFLAGS" in Game(folder=folder_at(write(tmp_path / "old", files))).era.headers
    assert "LFLAGS" not in install.era.headers


def test_a_version_that_is_not_stated_is_a_lower_bound(tmp_path):
    files = {name: text for name, text in MODERN.items() if "changelog" not in name}
    assert Game(folder=folder_at(checkout(tmp_path, files))).label == "Crawl 0.16+"


@pytest.mark.parametrize("own", ["5.7-17-gabc", "0.05.21", "0.3.1"])
def test_a_forks_own_number_is_not_taken_for_a_release(tmp_path, own):
    files = MODERN | {"util/release_ver": own}
    assert Game(folder=folder_at(checkout(tmp_path, files))).label == "Crawl 0.33"


def test_overruling_the_era_leaves_the_lua_alone(tmp_path):
    era = Game("0.6", folder_at(checkout(tmp_path, MODERN))).era
    assert (era.name, era.secret_doors, era.lua, era.library) == ("0.6", True, "5.4", "dlua")


@pytest.mark.parametrize("files", [MODERN, OLD], ids=["modern", "old"])
@pytest.mark.parametrize("kept", [0, 0.3, 0.55, 0.8])
def test_files_that_are_cut_short_still_give_a_game(tmp_path, files, kept):
    cut = {name: text[: int(len(text) * kept)] for name, text in files.items()}
    game = Game(folder=folder_at(checkout(tmp_path, cut)))
    assert game.place("D:1") == Place("D", 1)
    assert game.features and game.natives and "dummy" in game.tags
    assert all(game.names(kind).coverage for kind in KINDS.split())


def test_comments_and_conditions_leave_strings_alone():
    code = Code('x[] = { "a // b", /* "c", */\n#if 0\n"d",\n#endif\n#ifdef Y\n"e" "f",\n#endif\n};')
    assert strings(" ".join(code.array("x"))) == ["a // b", "ef"]


PIECES = ["x[] = {", "{", "}", "(", ")", ",", '"', "'", "\n#if 0", "\n#else", "\n#endif", "\n"]
PIECES += ["#define M(a) M(a) #a", "M(", "/*", "enum x {", "= 3", "x() {", "\\"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_broken_source_gives_no_more_than_it_holds(text):
    code = Code(text)
    assert len(code.rows("x")) <= len(text)
    assert len(code.enum("x")) <= len(text)
    assert code.function("x")[:1] in ("", "{")


@needs_crawl
def test_debians_install():
    game = Game(folder=folder_at(CRAWL))
    assert game.source is None and game.era.name == "modern" and game.era.transporters
    assert {"orc", "sigmund"} <= game.names("monster").names
    assert {"potion of haste", "manual of axes"} <= game.names("item").names
    assert game.branch("Blade").removed and not game.branch("Snake").removed
    assert len(game.des_files()) > 100
