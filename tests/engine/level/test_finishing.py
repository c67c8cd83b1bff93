import pytest

from levdes.core.dice import Dice
from levdes.engine.game.finder import no_game
from levdes.engine.level import finishing
from levdes.engine.state.level import BOARD, INSIDE, Level, rectangle
from levdes.engine.state.terrain_sets import walkable
from tests.engine.level.levels import count, many_around, vault

HALL = rectangle(10, 10, 60, 50)
KEEP = rectangle(30, 30, 9, 9)


def hall(place, era="modern", floor=HALL):
    game = no_game(era)
    level = Level(game.place(place))
    level.fill(floor, "floor")
    return level, game


def test_the_lair_crumbles_outside_its_vaults_and_grows_plants():
    level, game = hall("Lair:4")
    level.fill(KEEP, "stone_wall")
    level.masks["vault"] = KEEP
    finishing.after_vaults(level, game, Dice(1))
    assert level.cells_of("stone_wall") == KEEP
    assert (level.cells_of("floor") & ~HALL).bit_count() > 30
    assert {monster.spec.name for monster in level.monsters.values()} <= {"plant", "fungus", "bush"}
    assert level.monsters
    assert not BOARD.bits(level.monsters) & ~level.cells_of("floor")


def test_water_spreads_where_a_wall_falls_beside_it():
    level, game = hall("Lair:4", floor=0)
    level.fill(HALL, "lava")
    finishing.after_vaults(level, game, Dice(1))
    assert level.cells_of("lava") & ~HALL
    assert not count(level, "floor")


@pytest.mark.parametrize(
    ("tag", "ruined"), [("ruin", True), ("ruin_d", True), ("ruin_lair", False), ("", False)]
)
def test_a_tag_ruins_a_vault(tag, ruined):
    levels = many_around(vault("test", f"DEPTH: D\nTAGS: allow_dup {tag}"), count=4)
    walls = [(level.cells_of("stone_wall") & level.footprint("test")) for level in levels]
    assert any(cells.bit_count() < 15 for cells in walls) == ruined


def test_the_slime_pits_can_be_crossed_without_touching_a_wall():
    caves = rectangle(10, 10, 9, 9) | rectangle(19, 14, 10, 1) | rectangle(29, 10, 9, 9)
    level, game = hall("Slime:2", floor=caves | rectangle(50, 50, 5, 5))
    finishing.after_layout(level, game, Dice(1))
    ground = walkable(level, game)
    clear = ground & ~BOARD.grow(BOARD.all ^ ground)
    assert len(list(BOARD.zones(clear))) == 2
    assert not ground & ~caves & ~rectangle(19, 12, 10, 5) & ~rectangle(50, 50, 5, 5)


def test_trees_take_the_clearings_that_have_no_stairs():
    near, far = rectangle(10, 10, 5, 5), rectangle(30, 10, 5, 5)
    level, game = hall("Swamp:2", floor=near | far)
    level.set_feature((11, 11), "stone_stairs_up_i")
    level.set_feature((32, 12), "deep_water")
    finishing.close_swamp(level, game)
    assert level.cells_of("mangrove") == far


def test_a_door_that_is_gone_does_not_hold_up_the_next():
    level, game = hall("D:2")
    level.fill(rectangle(20, 20, 4, 1), "closed_door")
    finishing.after_layout(level, game, Dice(1))
    assert not count(level, "closed_door")


@pytest.mark.parametrize(
    ("place", "era", "wall"),
    [
        ("Dis:2", "modern", "metal_wall"),
        ("Slime:2", "modern", "slimy_wall"),
        ("Crypt:1", "0.5", "stone_wall"),
        ("Vault:1", "0.6", "rock_wall"),
        ("Vault:3", "0.6", "stone_wall"),
        ("Vault:5", "0.6", "metal_wall"),
    ],
)
def test_rock_becomes_the_wall_of_the_branch(place, era, wall):
    level, game = hall(place, era)
    finishing.after_checks(level, game, Dice(1))
    assert level.cells_of(wall) & INSIDE == INSIDE ^ HALL
