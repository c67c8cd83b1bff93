"""What the game refuses. Each verdict on a modern map is the one that trunk gave."""

import pytest

from levdes.engine.checks.checker import check_map
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from tests.engine.checks.helpers import QUICK
from tests.engine.game.checkouts import MODERN, checkout
from tests.engine.rolling import roll, roller_of, vault

PARSER = """
    "fix_slot" is_valid_mon_spell mons_class_can_be_spectralised "needs a defining item" "buniq_"
    "too many altars" validate_map_placeable has_exit itemuse(mspec.monbase)
mons_spec_slot mons_list::parse(string s)
{
    strip_multiple_tag_prefix(s, "spells:"); strip_tag_prefix(s, "perm_ench:");
    strip_number_tag(s, "hd:"); strip_tag(s, "band"); ends(" zombie", " simulacrum");
}
bool item_list::parse(string s)
{
    strip_tag_prefix(s, "artprops:"); strip_tag(s, "randbook"); strip_tag_prefix(s, "disc:");
}
"""
BITE = "attacks:\n - {type: bite, damage: 3}\n"
FORK = MODERN | {
    "mapdef.cc": MODERN["mapdef.cc"] + PARSER,
    "util/levcomp.lpp": "".join(f"{h}: {{ }}\n" for h in "NAME DEPTH PLACE MONS ITEM MOOD".split()),
    "spl-data.h": '{ SPELL_NAP, "Power Nap" }, { SPELL_TIDY, "Tidy" }, { SPELL_HUM, "Hum" },',
    "mon-cast.cc": """
        static const map<spell_type, logic> spell_to_logic = { { SPELL_HUM, { hum } } };
        bool setup_mons_cast(spell_type spell) { switch (spell) { case SPELL_NAP: return true; } }
        void elsewhere() { cast(SPELL_TIDY); }
    """,
    "spl-util.cc": """const char *spelltype_long_name(spschool school) { switch (school) {
        case spschool::tea: return "Teamaking"; case spschool::hay: return "Haymaking"; } }""",
    "artefact.cc": """static const prop artp_data[] = {
        { "rRain", ARTP_VAL_BOOL, 1 },
        { "Luck", ARTP_VAL_ANY, 1 }, { "Hum", ARTP_VAL_POS, 1 } };""",
    "mon-ench.cc": 'static const char *enchant_names[] = { "none", "blind", "fear", "slow" };',
    "god-type.h": "enum god_type { GOD_NO_GOD, GOD_SUN, GOD_RAIN, GOD_MUD, NUM_GODS, GOD_RANDOM };",
    "religion.cc": """static bool _is_temple_god(god_type god)
        { switch (god) { case GOD_NO_GOD: case GOD_MUD: return false; } }""",
    "branch-data.h": MODERN["branch-data.h"].replace('"Abyss", nullptr', '"Temple", nullptr'),
    "item-prop.cc": MODERN["item-prop.cc"]
    + 'static const gem_def Gem_prop[] = { { GEM_D, "dusty", BRANCH_DUNGEON, 6 } };',
    "dat/mons/mole.yaml": f"name: mole\nflags: [unblindable]\nhas_corpse: true\n{BITE}",
    "dat/mons/golem.yaml": f"name: golem\nholiness: [nonliving]\n{BITE}",
    "dat/mons/imp.yaml": f"name: imp\nholiness: [demonic]\n{BITE}",
    "dat/mons/moth.yaml": "name: moth\nhas_corpse: true\n",
    "dat/mons/blade.yaml": "name: dancing weapon\n",
}


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    folder = folder_at(checkout(tmp_path_factory.mktemp("fork"), FORK))
    game = Game(folder=folder)
    game.dat = None  # It has no Lua library to run.
    return game


def problems(text, **setting):
    found = roller_of(text, **setting).summary("test").problems
    return [f"{problem.severity}: {problem.message}" for problem in found]


def said(header, *rows, **setting):
    return " ".join(problems(vault(f"DEPTH: D:2\n{header}", *rows), **setting))


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("MONS: mole spells:power_nap;hum", ""),
        ("MONS: mole spells:tidy", "error: monsters cannot cast 'tidy'"),
        ("MONS: mole zombie, imp simulacrum", ""),
        ("MONS: imp zombie", "error: 'imp' has no body to raise"),
        ("MONS: moth zombie", "error: 'moth' has no body to raise, or no attack"),
        ("MONS: golem simulacrum", "error: 'golem' is not alive"),
        ("MONS: mole perm_ench:slow, imp perm_ench:fear", ""),
        ("MONS: mole perm_ench:blind", "warning: 'mole' is immune to blindness"),
        ("MONS: golem perm_ench:fear", "warning: 'golem' is immune to fear"),
        ("MONS: mole perm_ench:none", "error: unknown ench 'none'"),
        ("MONS: dancing weapon ; rake", ""),
        ("MONS: dancing weapon ; rake | yak hide", "error: 'dancing weapon' cannot be made of"),
        ("MONS: dancing weapon ; rake . rake", "error: 'dancing weapon' takes only the item"),
        ("MONS: 9 band, hd:3 9", ""),
        ("MONS: 9 hd:3", "error: the game reads this 9 as a count"),
        ("ITEM: rake artprops:rrain&Luck:-9&Hum:9", ""),
        (
            "ITEM: rake artprops:rRian",
            "error: unknown artefact property 'rRian'; did you mean 'rRain",
        ),
        ("ITEM: rake artprops:rRain:2", "error: rRain can be 0 or 1, not 2"),
        ("ITEM: rake artprops:Hum:-1", "error: Hum can be 0 or more, not -1"),
        ("ITEM: randbook disc:tea", ""),
        ("ITEM: randbook disc:making", "error: 'making' is part of several schools' names"),
    ],
)
def test_a_checkout_says_what_its_specs_may_hold(fork, header, expected):
    found = said(header, game=fork)
    assert found.startswith(expected) and bool(found) == bool(expected)


def test_a_temple_has_no_more_altars_than_its_gods(fork):
    assert problems(vault("PLACE: Temple", "BB"), game=fork) == []
    (fault,) = problems(vault("PLACE: Temple", "BBB"), game=fork)
    assert fault == "error: the map has 3 B, and there are gods for at most 2"


def test_a_checkout_says_whose_each_gem_is(fork):
    assert fork.gems == {"dusty gem": "D"}


def test_a_forks_own_header_is_accepted_there_and_nowhere_else(fork):
    text = vault("DEPTH: D:2\nMOOD: gloomy")
    made = roll(text, game=fork)
    assert (made.error, made.approximate, made.rows) == (None, ("the header MOOD",), ["."])
    assert problems(text) == ["error: there is no header MOOD"]
    assert said("MODO: gloomy", game=fork).endswith("did you mean 'MOOD'?")


def test_a_misspelt_header_is_the_only_finding_of_its_map():
    report = check_map(roller_of(vault("DEPTH: D:2\nKMOSN: Q = rat", ".Q")), "test", QUICK)
    assert [(f.line, f.rule) for f in report.findings] == [(3, "unknown-header")]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("CHANCE: 100%", ""),
        ("CHANCE: 101%", "error: a chance is from 0"),
        ("WEIGHT: -1 (Lair)", "error: a weight cannot be below 0"),
        ("WELCOME: Hello.", "error: the modern era has no header WELCOME"),
        ("LFLOORCOL: black", "error: a level's floor and rock cannot be black"),
        ("LROCKCOL: red / blue", "error: a level's colour is one name"),
        (": set_border_fill_type('open_sea')", ""),
        (": set_border_fill_type('floor')", "error: a level's border is a wall"),
        (": kfeat('')", "error: '' needs a glyph"),
        (": kfeat('. = floor', 'ignored')", ""),
        ("SHUFFLE: //", "error: '//' has no glyphs"),
        ("TILE: . = no_random", "error: the tile's name is missing"),
        ("SUBVAULT: Q : w:3", "error: a subvault's tag is missing"),
        ("MARKER: . = floor", "warning: the game silently drops this marker"),
        ("KFEAT: . = floor mimic", "warning: the game crashes"),
        ("MONS: orc col:black", "error: a monster cannot be black"),
        ("MONS: orc name:x n_suf n_adj", "error: 'n_adj' cannot go with 'n_suf'"),
        ("MONS: twenty-headed hydra", ""),
        ("MONS: 21-headed hydra", "warning: the game gives a hydra at most 20 heads"),
        ("ITEM: any ego:flaming", "error: an ego needs a weapon"),
        ("ITEM: any ego:flaming / dagger", "warning: "),
        ("ITEM: any magical staff", ""),
        ("ITEM: any staff", "warning: unknown item class 'staff'; did you mean 'magical staff'?"),
    ],
)
def test_headers_are_judged_as_the_game_judges_them(header, expected):
    found = said(header)
    assert found.startswith(expected) and bool(found) == bool(expected)


def test_only_glyphs_count_as_an_exit():
    assert (
        said("KFEAT: O = enter_lair", "xxx", "xOx", "xxx") == "error: the map has no possible exit"
    )
    assert said("", "xxx", "x{x", "xxx") == said("KFEAT: O = tree", "O") == ""


def test_a_branch_unique_tag_selects_nothing():
    assert "nothing can select" in problems(vault("TAGS: buniq_well"))[0]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("CHANCE: 2.5%", "error: this game's CHANCE takes only whole numbers"),
        ("ITEM: any weapon ego:vorpal", "warning: the manuals of this era allow an ego only"),
        ("ITEM: any armour ego:vorpal", "error: the weapon ego 'vorpal' cannot go"),
        ("PLACE: Pan", "warning: the manuals say that PLACE cannot name Pan"),
        ("KFEAT: . = known needle trap", ""),
        ("KFEAT: . = silver_statue / trap_iii / enter_reserved_2 / builder_special_floor", ""),
    ],
)
def test_the_old_eras_follow_their_manuals(header, expected):
    found = said(header, era="0.5")
    assert found.startswith(expected) and bool(found) == bool(expected)


def test_an_old_marker_line_may_hold_two_markers():
    made = roll(vault("MARKER: D=feat:enter_dis, G=feat:enter_gehenna", "DG"), era="0.5")
    assert [marker.properties["feat"] for marker in made.markers] == ["enter_dis", "enter_gehenna"]
    assert made.problems == ()
