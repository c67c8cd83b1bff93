import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.game.finder import no_game
from levdes.engine.level.place_stairs import DOWN, KINDS, UP, arrival
from levdes.engine.state.level import BOARD
from levdes.engine.state.terrain_sets import of_kind
from tests.engine.level.levels import around, built, count, many_around, reached_from, vault

CLOSET = "ccccccc/c.c...@/ccccccc"
_GLYPHS = "......xxx+wl{}([<> @"
drawings = st.integers(2, 9).flatmap(
    lambda width: st.lists(st.text(_GLYPHS, min_size=width, max_size=width), min_size=2, max_size=9)
)
orients = st.sampled_from(["", "float", "north", "southeast", "centre"])
places = st.sampled_from(
    ["D:1", "D:6", "Lair:1", "Lair:$", "Orc:1", "Snake:2", "Vaults:3", "Zot:2"]
)


def _level_of(rows, orient, tags, place, seed, era):
    headers = f"DEPTH: D\nTAGS: sample {tags}\n" + (orient and f"ORIENT: {orient}")
    text = vault("test", headers, "/".join(f"x{row}x" for row in rows) + "/x@x")
    return around(text, seed, place.replace("Vaults", "Vault") if era != "modern" else place, era)


def _walked_zones(level, game):
    """Found cell by cell, so as to share nothing with the builder's own count."""
    terrain, hidden = level.terrain, set(BOARD.cells(level.mask("opaque")))
    cells = {(x, y) for y, row in enumerate(terrain) for x, n in enumerate(row) if n != "rock_wall"}
    left = {(x, y) for x, y in cells - hidden if game.feature(terrain[y][x]).walkable}
    while left:
        zone = [left.pop()]
        for x, y in zone:
            beside = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & left
            zone += beside
            left -= beside
        yield {game.feature(terrain[y][x]).kind for x, y in zone}


@given(
    drawings,
    orients,
    st.sampled_from(["", "transparent"]),
    places,
    st.integers(0, 999),
    st.sampled_from(["modern", "modern", "0.6"]),
)
def test_every_accepted_level_has_connected_stairs(rows, orient, tags, place, seed, era):
    level, game = _level_of(rows, orient, tags, place, seed, era)
    if level.veto:
        return
    last = level.place.depth == game.branches[level.place.branch].levels
    onward = {"stair_up", "branch_exit"} if last else {"stair_down", "hatch_down"}
    for kinds in _walked_zones(level, game):
        # Shores turn shallow only after the checks, which can leave a puddle amid deep water.
        assert kinds & onward or kinds == {"water"}
    assert [count(level, name) for name in DOWN] == [int(not last)] * 3
    if level.place.depth > 1:
        assert [count(level, name) for name in UP] == [1, 1, 1]
    else:
        assert of_kind(level, game, "branch_exit", "stair_up")


@given(places, st.integers(0, 9999))
def test_with_no_sealed_map_every_stair_reaches_every_other(place, seed):
    others = vault("big", "DEPTH: *\nORIENT: float") + vault("small", "DEPTH: *\nTAGS: extra")
    level, game = around(vault("test", "DEPTH: *") + others, seed, place)
    assert not level.veto
    stairs = of_kind(level, game, *KINDS)
    assert reached_from(level, game, BOARD.bit(arrival(level, game))) & stairs == stairs


def test_a_closet_in_an_opaque_map_is_let_through():
    assert not around(vault("test", "DEPTH: D", CLOSET))[0].veto


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        ("TAGS: transparent", "the zones rose from 1 to 2, cutting off 1 cell at 1,1 of test"),
        (
            "TAGS: transparent\nORIENT: float",
            "an isolated area has no stairs: 1 cell at 1,1 of test",
        ),
        (
            "KMASK: . = !opaque\nORIENT: float",
            "an isolated area has no stairs: 1 cell at 1,1 of test",
        ),
    ],
)
def test_a_closet_that_the_builder_can_see_is_vetoed_with_its_place(headers, reason):
    level = around(vault("test", f"DEPTH: D\n{headers}", CLOSET))[0]
    assert level.veto == reason
    assert level.vault("test")


def test_kmask_hides_a_closet_of_a_transparent_map():
    text = vault(
        "test", "DEPTH: D\nTAGS: transparent\nKMASK: ' = opaque", CLOSET.replace(".", "'", 1)
    )
    assert not around(text)[0].veto


def test_a_zone_with_only_a_way_up_gets_a_hatch_down():
    text = vault("test", "DEPTH: D\nTAGS: transparent\nORIENT: float", "ccccccc/c{.c..@/ccccccc")
    level = around(text)[0]
    assert level.feature_at(*level.vault("test").to_level((2, 1))) == "escape_hatch_down"


def test_on_a_last_level_a_hatch_does_not_save_a_zone():
    text = vault("test", "DEPTH: Lair\nTAGS: transparent\nORIENT: float", "ccccccc/c<.c..@/ccccccc")
    assert not around(text, place="Lair:2")[0].veto
    assert "has no way up" in around(text, place="Lair:$")[0].veto


def test_the_first_level_must_be_one_zone():
    text = vault("test", "TAGS: transparent arrival\nORIENT: float", CLOSET.replace(".", "{", 1))
    assert "D:1 must be one zone" in around(text, place="D:1")[0].veto


def test_exits_that_lead_nowhere_are_vetoed():
    text = vault("test", "DEPTH: D\nORIENT: float", "ccccc/c@ .c/ccccc")
    assert around(text)[0].veto == "no exit of test could be joined to the level"


def test_a_whole_level_map_gets_no_stairs_unless_it_has_some():
    rows = "xxxxxxx/x.....x/x..}..x/x.....x/xxxxxxx"
    level = around(vault("test", "DEPTH: D\nORIENT: encompass", rows))[0]
    assert (count(level, *UP), count(level, *DOWN)) == (0, 3)


def test_a_maps_own_stairs_are_kept_and_renumbered():
    for level in many_around(vault("test", "DEPTH: D", "}}.@"), 5):
        assert (level.cells_of(*DOWN) & level.footprint("test")).bit_count() == 2
        assert [count(level, name) for name in DOWN] == [1, 1, 1]


def test_stairs_beyond_three_become_floor_with_a_note():
    level = around(vault("test", "DEPTH: D", "}}}}}.@"))[0]
    assert count(level, *DOWN) == 3
    assert level.notes == ["It has more stairs than D:5 takes: 2 became floor"]


@pytest.mark.parametrize(
    ("place", "era", "feature", "expected"),
    [
        ("Lair:1", "modern", "exit_lair", 1),
        ("D:1", "modern", "exit_dungeon", 1),
        ("Orc:2", "modern", "enter_elven_halls", 1),
        ("Dis:2", "modern", "stone_stairs_down_ii", 0),
        ("Pan", "modern", "stone_stairs_up_i", 0),
        ("Pan", "0.6", "stone_stairs_down_i", 0),
        ("Abyss", "modern", "exit_abyss", 1),
        ("Lab", "0.6", "escape_hatch_up", 1),
        ("D:24", "0.6", "enter_pandemonium", 1),
    ],
)
def test_a_place_gets_its_own_kind_of_stairs(place, era, feature, expected):
    level = built("", place, era=era)
    assert count(level, feature) == expected
    assert arrival(level, no_game(era))


def test_every_way_up_from_an_old_branch_is_an_exit():
    level = built("", "Lair:1", era="0.6")
    assert count(level, "return_from_lair") >= 3
    assert not count(level, *UP)


def test_a_hatch_down_in_a_vault_turns_upward_at_the_bottom():
    level = around(vault("test", "DEPTH: Lair", ">.@"), place="Lair:$")[0]
    assert level.feature_at(*level.vault("test").to_level((0, 0))) == "escape_hatch_up"


_TRANSPORTER = 'DEPTH: D\nMARKER: P = lua:transp_loc("in")\nMARKER: Q = lua:transp_dest_loc("in")'


def test_transporter_markers_become_features():
    level = around(vault("test", _TRANSPORTER, "ccccc/cQcP@/ccccc"))[0]
    source, landing = map(level.vault("test").to_level, [(3, 1), (1, 1)])
    assert level.transporters == {source: landing}
    assert level.feature_at(*source) == "transporter"
    assert level.feature_at(*landing) == "transporter_landing"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("P.@", "has no destination"),
        ("Q.@", "no transporter leads"),
        ("PQQ@", "more than one place"),
    ],
)
def test_unpaired_transporters_are_vetoed(rows, reason):
    assert reason in around(vault("test", _TRANSPORTER, rows))[0].veto


def test_a_last_level_is_vetoed_if_an_opaque_vault_has_all_the_ways_up():
    def veto(tags):
        text = vault("test", f"PLACE: Lair:$\nORIENT: float\n{tags}", "ccccc/c{([@/ccccc")
        return around(text, place="Lair:$")[0].veto

    assert "an isolated area has no way up" in veto("")
    assert not veto("TAGS: transparent")
