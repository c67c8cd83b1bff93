import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from levdes.engine.contents.explore import explore
from levdes.engine.contents.query import MapQuery, answer
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.game.finder import find_game
from tests.engine.contents.running import HERE
from tests.engine.game.bestiaries import bestiary_checkout, des
from tests.engine.rolling import roller_of

PRELUDE = '{{\nfunction add_guard(e) e.kmons("1 = stoat") end\n}}\n'
MAPS = PRELUDE + "".join(
    [
        des("plain", "MONS: stoat queen\nKFEAT: . = shallow_water\nTILE: x = wall_hedge", "@11.x"),
        des("rare", "MONS: vole w:999 / wyrm w:1"),
        des("helped", ": add_guard(_G)"),
        des("by_depth", ': kmons(you.depth() > 3 and "1 = wyrm" or "1 = vole")', depth="D:2-5"),
        des("unused", "MONS: vole, wyrm"),
        des("band", "MONS: stoat queen band"),
        des("chancy", "", "@0.", depth="D:1-2"),
        des("armed", "MONS: stoat ; dagger\nKITEM: . = q:3 potion of tea"),
        des("undead", "MONS: stoat zombie"),
        des("parent", "SUBVAULT: 1 : room"),
        des("broken", ': error("no")'),
    ]
)
ROOMS = des("usual_room", "TAGS: room\nWEIGHT: 999", ".", "") + des(
    "rare_room", "TAGS: room\nWEIGHT: 1\nMONS: pike", "1", ""
)


def game_with(top, **maps):
    return find_game(None, game=str(bestiary_checkout(top, **maps)))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return game_with(tmp_path_factory.mktemp("game"), maps=MAPS, rooms=ROOMS)


def found(game, *wanted, **options):
    index = ContentsIndex(game, HERE)
    matches = answer(index, index.maps, MapQuery(wanted, **options), game).matches
    return {match.name: match for match in matches}


def test_it_goes_by_what_rolls_make_and_by_whole_names(game):
    stoats = found(game, ("monster", "Stoat"))
    assert stoats.keys() == {"helped", "band", "armed"}
    assert stoats["band"][4:7] == (approx(15 / 16), approx(1.5), ("stoat in a band",))
    assert found(game, ("monster", "stoat *")).keys() == {"plain", "band", "undead"}
    assert found(game, ("monster", "stoat_queen"))["plain"][4:6] == (1, 2)


def test_it_sees_rare_alternatives_subvaults_and_depths(game):
    wyrms = found(game, ("monster", "wyrm"))
    assert wyrms.keys() == {"rare", "by_depth"}
    assert (wyrms["rare"].rate, wyrms["by_depth"].places) == (approx(0.001), ["D:4", "D:5"])
    assert found(game, ("monster", "wyrm"), places=frozenset({"D:2"})).keys() == {"rare"}
    assert found(game, ("monster", "pike"))["parent"].rate == approx(0.001)


def test_random_draws_count_only_when_asked_for(game):
    chancy = found(game, ("monster", "stoat"), random=True)["chancy"]
    assert (chancy.places, chancy.rate) == (["D:2"], approx(0.25))


def test_items_features_tiles_and_tags(game):
    assert found(game, ("item", "potion of tea"))["armed"].mean == 3
    assert found(game, ("item", "dagger"), ("monster", "stoat")).keys() == {"armed"}
    assert found(game, ("feature", "shallow water"), ("tile", "WALL_HEDGE")).keys() == {"plain"}
    assert found(game, ("tag", "room"), maps=["rare*"]).keys() == {"rare_room"}


def test_what_needs_both_another_game_and_some_luck_is_found():
    lua = ': if crawl.coinflip() and dgn.zot_orb_type() ~= "orb of fire" then kmons("1 = rat") end'
    roller = roller_of(des("test", f": dgn.zot_orb_type()\nMONS: bat\n{lua}"))
    (contents,) = explore(roller, "test", roller.places("test"))
    assert 0 < contents.things["monster", "rat"].rate < 0.5


def test_a_map_that_cannot_be_rolled_is_named(game):
    index = ContentsIndex(game, HERE)
    assert answer(index, index.maps, MapQuery([("tag", "x")]), game).failed == ["broken"]


EDITS = {
    "map": ("maps", "MONS: vole, wyrm", "MONS: wyrm, vole", {"unused"}),
    "moved": ("maps", "NAME: plain", "\n\nNAME: plain", set()),
    # A subvault of another file may call the helpers of its parent's.
    "prelude": ("maps", '"1 = stoat"', '"1 = wyrm"', {"helped", "by_depth", "broken", "parent"}),
    "subvault": ("rooms", "MONS: pike", "MONS: wyrm", {"rare_room", "parent"}),
    "subvault's tag": ("rooms", "TAGS: room\nWEIGHT: 999", "TAGS: hall", {"usual_room", "parent"}),
}


@settings(max_examples=6)
@example(edits=["prelude"])
@given(st.lists(st.sampled_from(sorted(EDITS)), unique=True, min_size=1))
def test_only_what_changed_is_rolled_again_and_it_agrees_with_a_fresh_index(
    tmp_path_factory, edits
):
    texts, expected = {"maps": MAPS, "rooms": ROOMS}, set()
    game = game_with(tmp_path_factory.mktemp("edited"), **texts)
    found(game, ("monster", "wyrm"))
    for file, old, new, affected in map(EDITS.get, edits):
        texts[file], expected = texts[file].replace(old, new), expected | affected
        (game.dat / "des" / f"{file}.des").write_text(texts[file])
    totals = {"maps": 0}
    index = ContentsIndex(
        game, HERE, progress=lambda unit, done, total: totals.update({unit: total})
    )
    fresh = ContentsIndex(game_with(tmp_path_factory.mktemp("fresh"), **texts), HERE)
    assert list(index.profiles(index.maps)) == list(fresh.profiles(fresh.maps))
    assert [o.line for o in index.maps] == [o.line for o in fresh.maps]
    assert totals["maps"] == len(expected)


def test_a_map_that_only_draws_on_the_level_is_searched_like_any_other():
    draw = ': if crawl.game_started() then dgn.grid(3, 5, "lava") end'
    rare = ': if crawl.one_chance_in(50) then tags("gilded") end'
    roller = roller_of(f"NAME: test\nDEPTH: D:1\n{draw}\n{rare}\nMAP\nENDMAP\n")
    (contents,) = explore(roller, "test", roller.places("test"))
    assert contents.things["tag", "gilded"].rate == approx(1 / 50)
