import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import no_game
from levdes.engine.game.model.places import Place
from levdes.engine.level import exits
from levdes.engine.level.builder import add_vault, bare_level, build_level, preview_level
from levdes.engine.level.place_stairs import UP
from levdes.engine.roll.orientation import Orientation
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Veto
from tests.engine.level.levels import around, count, many_around, names, reached_from, vault
from tests.engine.rolling import roller_of

FIXED = "TAGS: no_rotate no_hmirror no_vmirror"
LOPSIDED = "cccccc/c1.$.+/cT..Gc/cccccc"
orientations = st.builds(Orientation, st.booleans(), st.booleans(), st.sampled_from((-1, 0, 1)))


@given(orientations, orientations, st.integers(1, 5), st.integers(1, 5))
def test_every_way_of_turning_a_grid_agrees(first, second, width, height):
    grid = bytes(range(width * height))
    rows, size = first.rows(grid, width), first.size(width, height)
    for index in grid:
        cell = index % width, index // width
        x, y = first.apply(cell, width, height)
        assert rows[y][x] == index
        assert first.undo((x, y), width, height) == cell
        assert first.then(second).apply(cell, width, height) == second.apply((x, y), *size)


@pytest.mark.parametrize(
    ("orient", "corner"),
    {
        "north": (37, 0),
        "south": (37, 65),
        "west": (0, 32),
        "east": (75, 32),
        "northwest": (0, 0),
        "northeast": (75, 0),
        "southwest": (0, 65),
        "southeast": (75, 65),
        "centre": (37, 32),
        "encompass": (37, 32),
    }.items(),
)
def test_orient_fixes_the_position(orient, corner):
    text = vault("test", f"DEPTH: D\nORIENT: {orient}\n{FIXED}", "cc+cc/c...c/+.{.+/c...c/cc+cc")
    placed = around(text)[0].vault("test")
    assert (placed.left, placed.top) == corner


def test_an_edge_map_keeps_its_back_to_the_edge_however_it_turns():
    text = vault("test", "DEPTH: D\nORIENT: north", "xxxxx/x...x/xx@xx")
    backs = {level.vault("test").to_level((2, 0)) for level in many_around(text, 30)}
    assert {(x in (0, WIDTH - 1), y in (0, HEIGHT - 1)) for x, y in backs} == {(1, 0), (0, 1)}
    assert len(backs) == 4


@pytest.mark.parametrize(
    ("tag", "forbidden"),
    [("no_hmirror", "left_right"), ("no_vmirror", "top_bottom"), ("no_rotate", "turn")],
)
def test_a_tag_forbids_its_own_change_and_no_other(tag, forbidden):
    levels = many_around(vault("test", f"DEPTH: D\nTAGS: {tag}"), 20)
    turns = [level.vault("test").orientation for level in levels]
    for change in ("left_right", "top_bottom", "turn"):
        assert any(getattr(turned, change) for turned in turns) == (change != forbidden)


def test_the_level_holds_the_very_roll_of_its_seed_with_all_that_is_on_it():
    headers = "DEPTH: D\nMONS: orc / rat\nCOLOUR: G = red\nKPROP: T = bloody\nSUBST: . = .W"
    roller = roller_of(vault("test", headers, LOPSIDED))
    for seed in range(10):
        level, roll = preview_level(roller, "test", Seed(seed)), roller.roll("test", Dice(seed))
        placed = level.vault("test")
        for x, y in roll.board.cells(roll.board.all):
            assert level.feature_at(*placed.to_level((x, y))) == roll.feature_at(x, y)
        assert level.monsters[placed.to_level((1, 1))].spec == roll.monsters[0].spec
        assert level.items[placed.to_level((3, 1))][0].spec == roll.items[0].spec
        assert level.colours == {placed.to_level((4, 2)): "red"}
        assert "bloody" in level.flags_at(placed.to_level((1, 2)))


def test_a_seed_gives_one_level_and_it_can_cross_to_another_process():
    text = vault("test", "DEPTH: D") + vault("other", "DEPTH: D\nORIENT: float")
    first, second = (pickle.loads(pickle.dumps(around(text, 7)[0])) for _ in range(2))
    assert first.terrain == second.terrain != around(text, 8)[0].terrain


@pytest.mark.parametrize("orient", ["", "ORIENT: float"])
@pytest.mark.parametrize("rows", ["ccc/c.@/ccc", "ccc/c.+/ccc", "ccc/c../ccc", " ccc/cc.+ / cccc"])
def test_exits_are_dug_through_to_the_stairs(orient, rows):
    for level in many_around(vault("test", f"DEPTH: D\n{orient}", rows), 6):
        placed = level.vault("test")
        assert len(placed.exits) == 1
        reached = reached_from(level, no_game(), level.cells_of(*UP))
        assert BOARD.bits(placed.exits) & reached


@pytest.mark.parametrize(
    ("headers", "rows", "era", "expected"),
    [
        ("", ".....", "modern", 5),
        ("", "/".join(["." * 7] * 7), "modern", 4),
        ("", "/".join(["." * 40] * 40), "modern", 10),
        ("TAGS: no_exits", ".....", "modern", 0),
        ("ORIENT: encompass", ".....", "modern", 0),
        ("", ".....", "0.6", 0),
        ("TAGS: mini_float", ".....", "0.6", 5),
        ("", ".../.@./...", "0.6", 1),
        ("", "xxx/x@x/xxx", "modern", 0),
        ("KFEAT: + = fountain_blue", "+.@", "modern", 1),
    ],
)
def test_how_many_exits_a_roll_gets(headers, rows, era, expected):
    roller = roller_of(vault("test", f"DEPTH: D\n{headers}", rows), era)
    roll = roller.roll("test", Dice(1))
    assert exits.choose_exits(roll, roller.game, Dice(1)).bit_count() == expected


def test_minivaults_keep_clear_of_each_other():
    text = vault("test", "DEPTH: D") + vault("more", "DEPTH: D\nTAGS: extra allow_dup")
    level = around(text)[0]
    assert len(level.vaults) > 5
    for index, placed in enumerate(level.vaults):
        assert not any(BOARD.grow(placed.cells) & other.cells for other in level.vaults[:index])


def test_layout_tags_are_honoured():
    wanted = many_around(vault("test", "DEPTH: D\nTAGS: layout_city"))
    shunned = many_around(vault("test", "DEPTH: D\nTAGS: nolayout_rooms"))
    assert {level.layout for level in wanted} == {"city"}
    assert "rooms" not in {level.layout for level in shunned}


def test_a_random_minivault_comes_only_on_its_layout():
    levels = many_around(vault("test", "DEPTH: D") + vault("stall", "DEPTH: D\nTAGS: layout_rooms"))
    assert {(each.layout == "rooms", "stall" in names(each)) for each in levels} == {(1, 1), (0, 0)}


def test_the_layout_maps_at_hand_say_which_type_a_level_gets():
    headers = "DEPTH: D\nORIENT: encompass\nTAGS: layout unrand overwritable layout_type_divisions"
    levels = many_around(vault("test", "DEPTH: D") + vault("plan", headers, ""), 4)
    assert {level.layout for level in levels} == {"divisions"}


def test_a_minivault_too_big_for_any_layout_is_placed_all_the_same():
    rows = "/".join(["c" * 52, *["c" + "." * 50 + "+"] * 44, "c" * 52])
    level = around(vault("test", "DEPTH: D", rows))[0]
    assert not level.veto
    assert level.vault("test")
    assert "no room" in level.vetoes[0]
    assert "found no place" in level.notes[0]


def test_a_map_bigger_than_a_level_is_refused_in_words():
    level = around(vault("test", "DEPTH: D\nORIENT: encompass", "." * 90))[0]
    assert level.veto
    assert not level.vaults


@pytest.mark.parametrize(
    ("headers", "place", "changes"),
    [("", "D:5", True), ("TAGS: no_pool_fixup", "D:5", False), ("", "Coc:2", False)],
)
def test_the_shores_of_pools_turn_shallow(headers, place, changes):
    rows = "/".join(["." * 9, *[".wwwwwww."] * 7, "." * 9])
    level = around(vault("test", f"DEPTH: D\n{headers}", rows), place=place)[0]
    placed = level.vault("test")
    assert bool(level.cells_of("shallow_water") & placed.cells) == changes
    assert level.feature_at(*placed.to_level((4, 4))) == "deep_water"


def test_a_door_with_no_frame_goes_from_a_primary_map_but_not_from_a_minivault():
    for orient, feature in (("ORIENT: float", "floor"), ("", "closed_door")):
        level = around(vault("test", f"DEPTH: D\n{orient}", ".../.+./..."))[0]
        assert level.feature_at(*level.vault("test").to_level((1, 1))) == feature
        assert bool(level.notes) == (feature == "floor")


def test_rock_takes_after_its_branch_unless_the_map_forbids_it():
    text = vault("test", "DEPTH: Dis\nKMASK: y = no_wall_fixup\nKFEAT: y = rock_wall", "xy@")
    level = around(text, place="Dis:2")[0]
    assert count(level, "rock_wall") == 1
    assert level.feature_at(*level.vault("test").to_level((0, 0))) == "metal_wall"


def test_a_bare_level_is_the_roll_as_written():
    roller = roller_of(vault("test", "DEPTH: D", LOPSIDED))
    level = bare_level(roller, roller.new_game(Dice(1)), "test", Seed(1), Place("D", 3))
    assert level.vault("test").orientation == Orientation()
    assert count(level, "unseen") == WIDTH * HEIGHT - 24


def _finished_level(text):
    roller = roller_of(text)
    ctx = roller.new_game(Dice(1))
    return roller, ctx, build_level(roller, ctx, Place("D", 5))


def test_a_wizard_places_a_map_where_asked_whatever_its_depth():
    roller, ctx, level = _finished_level(vault("test", "DEPTH: Zot"))
    placed = add_vault(roller, ctx, level, "test", (30, 30))
    assert placed.to_level((2, 2)) == (30, 30)
    assert level.feature_at(30, 30) == "granite_statue"


def test_a_wizards_whole_level_map_replaces_the_level():
    roller, ctx, level = _finished_level(vault("test", "DEPTH: Zot\nORIENT: encompass"))
    add_vault(roller, ctx, level, "test")
    assert level.layout == "encompass"
    assert count(level, "stone_wall") == 15


@pytest.mark.parametrize(
    "lua",
    [
        ": if crawl.game_started() then error('oops') end",
        ": hook('post_place', function() error('oops') end)",
    ],
)
def test_a_broken_map_leaves_the_level_as_it_was(lua):
    roller, ctx, level = _finished_level(vault("test", f"DEPTH: Zot\n{lua}"))
    before = level.copy()
    with pytest.raises(Veto, match="line 3: oops"):
        add_vault(roller, ctx, level, "test")
    assert level == before
