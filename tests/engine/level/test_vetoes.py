"""What each release throws a level away for, in a built level and on open ground alike."""

from pathlib import Path

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import find_game
from levdes.engine.level.builder import preview_level, try_once
from levdes.engine.level.open_ground import may_be_vetoed, own_veto
from levdes.engine.level.traps import place_traps
from levdes.engine.state.level import INSIDE, Level, rectangle
from levdes.engine.state.terrain_sets import of_kind
from tests.engine.game.checkouts import MODERN, checkout
from tests.engine.level.levels import count, release, vault
from tests.engine.rolling import roller_of
from tests.needs import CRAWL, needs_crawl

FIRST = "TAGS: transparent\nORIENT: float\n"
ALARM = "TAGS: transparent\nKFEAT: ^ = trap_alarm\n"
CASES = {
    "a room with only a hatch": (FIRST, "xxxxx/x.>x@/xxxxx", "D:12", 35, "only-hatches"),
    "a room behind a trap": (ALARM, "xxxxx/x.^.@/xxxxx", "D:12", 35, "more-zones"),
    "a closet that is a trap": (ALARM, "xxxxx/x^x.@/xxxxx", "D:12", 35, "only-traps"),
    "a second zone in Elf:2": (FIRST, "xxxxx/x.}x@/xxxxx", "Elf:2", 35, "one-zone"),
    "stairs that no walk joins": (
        FIRST,
        "xxxxxxxxx/x{x{x{x{@/xxxxxxxxx",
        "D:12",
        35,
        "stair-count",
    ),
    "passable outside the Vaults": (
        "TAGS: transparent passable\n",
        "xxxx/x.x@/xxxx",
        "D:12",
        27,
        "more-zones",
    ),
}


def roller_for(headers, rows, place, minor):
    return roller_of(vault("test", f"{headers}DEPTH: {place}", rows), game=release("modern", minor))


def veto_on_open_ground(headers, rows, place, minor):
    roller = roller_for(headers, rows, place, minor)
    roll, role = roller.roll("test", Dice(1)), "primary" if "ORIENT" in headers else "minivault"
    veto = own_veto(roll, role, roller.game.place(place), roller.game)
    assert not veto or may_be_vetoed(roll, roller.game)
    return veto and veto.kind


@pytest.mark.parametrize("case", CASES)
def test_a_veto_begins_with_its_release(case):
    headers, rows, place, since, kind = CASES[case]
    assert veto_on_open_ground(headers, rows, place, since) == kind
    assert veto_on_open_ground(headers, rows, place, since - 1) != kind


@pytest.mark.parametrize("case", CASES)
def test_no_built_level_keeps_what_open_ground_does_not(case):
    headers, rows, place, since, _ = CASES[case]
    roller = roller_for(headers, rows, place, since)
    tries = [try_once(roller, "test", Seed(n), roller.game.place(place)) for n in range(3)]
    assert all(each.veto or each.left_out for each in tries)


def test_a_flier_saves_an_island_with_a_hatch():
    assert not veto_on_open_ground(FIRST, "xxxxx/x.>w@/xxxxx", "D:12", 35)


def test_a_hole_in_a_map_is_not_held_against_it():
    assert not veto_on_open_ground(ALARM, "xxxxxx/x x.^@/xxxx../xxxxxx", "D:12", 35)


@pytest.mark.parametrize(
    ("minor", "tags", "marked"), [(35, "", 2), (35, "TAGS: allow_tele_closets\n", 0), (34, "", 0)]
)
def test_trunk_marks_closets_itself(minor, tags, marked):
    roller = roller_for(tags, "cccccc/c$$c.@/cccccc", "D:12", minor)
    level = preview_level(roller, "test", Seed(1))
    closets = level.properties.get("no_tele_into", 0) & level.footprint("test")
    assert closets.bit_count() == marked


@pytest.mark.parametrize(("minor", "stairs"), [(27, 3), (28, 1)])
def test_a_hell_came_to_have_one_way_down(minor, stairs):
    level = preview_level(roller_for("", ".", "Dis:3", minor), "test", Seed(1))
    assert count(level, *(f"stone_stairs_down_{kind}" for kind in ("i", "ii", "iii"))) == stairs


def test_trunk_puts_slimes_ways_down_far_from_its_ways_up():
    level = preview_level(roller_for("", ".", "Slime:2", 35), "test", Seed(1))
    ups, downs = (
        level.board.cells(level.where(lambda n, w=way: w in n)) for way in ("_up", "_down")
    )
    assert (len(ups), len(downs)) == (3, 3)
    assert min(max(abs(x - u), abs(y - v)) for x, y in ups for u, v in downs) >= 12


def test_a_checkout_between_releases_has_the_rules_that_its_source_shows(tmp_path):
    builder = "void _dgn_verify_connectivity() { _count_tele_closets(); }"
    folder = checkout(tmp_path, MODERN | {"dungeon.cc": builder})
    traits = find_game(Path("test.des"), "", game=str(folder), era=None).builder_traits
    assert (traits.marks_closets, traits.traps_part_zones, traits.small_hells) == (1, 0, 0)


@needs_crawl
def test_random_traps_keep_out_of_a_map_that_bars_them():
    game = find_game(Path("test.des"), "", game=str(CRAWL), era=None)
    level = Level(game.place("Spider:3"))
    level.fill(INSIDE, "floor")
    barred = level.masks["no_trap_gen"] = rectangle(0, 0, 40, 70)
    place_traps(level, game, Dice(1))
    traps = of_kind(level, game, "trap")
    assert traps.bit_count() > 30
    assert not traps & barred
