"""What the game's C++ draws. The bounds on figures are around those of Crawl 0.28's own levels."""

from itertools import pairwise
from statistics import mean

import pytest

from levdes.core.dice import Dice
from levdes.engine.game.finder import no_game
from levdes.engine.game.model.places import Place
from levdes.engine.level.layouts import early_shapes
from levdes.engine.level.layouts.basic import draw_basic, draw_bigger_room
from levdes.engine.level.layouts.city import draw_city
from levdes.engine.level.layouts.corridors import connect_exit, winding_path
from levdes.engine.level.layouts.early import pick_early_layout
from levdes.engine.level.layouts.shoals import draw_shoals
from levdes.engine.level.layouts.spider import draw_spider_nest
from levdes.engine.level.layouts.swamp import draw_swamp
from levdes.engine.state.level import BOARD, INSIDE, Level, rectangle
from levdes.engine.state.terrain_sets import walkable
from tests.engine.level.levels import count

VAULT = rectangle(30, 25, 12, 10)


def drawn(drawing, place, seed=1, era="modern", vault=0):
    game = no_game(era)
    level = Level(game.place(place), masks={"vault": vault})
    level.fill(vault, "granite_statue")
    level.fill(vault & rectangle(30, 29, 3, 1), "floor")
    drawing(level, game, Dice(seed))
    return level, game


def mean_open_share(drawing, place, era="modern", levels=8):
    made = (drawn(drawing, place, seed, era) for seed in range(levels))
    return mean(walkable(level, game).bit_count() / 5600 for level, game in made)


@pytest.mark.parametrize(
    ("drawing", "place", "least", "most"),
    [
        (draw_basic, "D:2", 0.18, 0.31),
        (draw_city, "Crypt:1", 0.30, 0.40),
        (draw_swamp, "Swamp:2", 0.19, 0.29),
        (draw_shoals, "Shoals:2", 0.35, 0.46),
    ],
)
def test_about_as_much_is_open_as_in_the_game(drawing, place, least, most):
    assert least < mean_open_share(drawing, place) < most


@pytest.mark.parametrize(
    ("drawing", "place", "era"),
    [
        (draw_basic, "Depths:3", "modern"),
        (draw_bigger_room, "D:12", "modern"),
        (draw_city, "Lair:2", "modern"),
        (draw_swamp, "Swamp:1", "modern"),
        (draw_swamp, "Swamp:1", "0.6"),
        (draw_swamp, "Swamp:1", "0.5"),
        (draw_shoals, "Shoals:1", "modern"),
        (draw_shoals, "Shoal:2", "0.5"),
        (draw_spider_nest, "Spider:1", "modern"),
        (early_shapes.draw_caves, "Orc:1", "0.6"),
        (early_shapes.draw_chained_rooms, "D:5", "0.6"),
        (early_shapes.draw_roguey, "D:5", "0.6"),
        (early_shapes.draw_tangle, "D:5", "0.6"),
    ],
)
def test_a_drawing_spares_the_vault_and_the_edge(drawing, place, era):
    for seed in range(3):
        level, game = drawn(drawing, place, seed, era, VAULT)
        assert level.cells_of("granite_statue").bit_count() == VAULT.bit_count() - 3
        assert walkable(level, game).bit_count() > 100
        assert not walkable(level, game) & ~INSIDE


def test_the_trails_of_a_basic_level_join_their_stairs():
    level, game = drawn(draw_basic, "D:2", seed=3)
    stairs = level.where(lambda name: name.startswith("stone_stairs"))
    assert stairs.bit_count() == 6
    assert not stairs & ~BOARD.flood(stairs & -stairs, walkable(level, game))


def test_the_swamp_is_solid_trees_and_the_shoals_lie_in_open_sea():
    swamp, _ = drawn(draw_swamp, "Swamp:2")
    assert not count(swamp, "rock_wall", "deep_water")
    assert count(swamp, "mangrove") > 3500
    shoals, _ = drawn(draw_shoals, "Shoals:2")
    assert shoals.cells_of("open_sea") == BOARD.border
    assert count(shoals, "deep_water") > 2000 < count(shoals, "shallow_water", "floor") + 300


def test_a_city_can_be_all_of_one_wall():
    level, _ = drawn(lambda *given: draw_city(*given, "metal_wall"), "Dis:7")
    assert count(level, "metal_wall") > 500
    assert not count(level, "stone_wall")


def test_a_winding_path_goes_round_what_is_barred():
    wall = rectangle(20, 1, 1, 60)
    path = winding_path((10, 10), (30, 10), wall, Dice(1))
    assert (path[0], path[-1]) == ((30, 10), (10, 10))
    assert not BOARD.bits(path) & wall
    assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(path))
    assert winding_path((10, 10), (30, 10), rectangle(20, 0, 1, 70), Dice(1)) is None


@pytest.mark.parametrize(("place", "is_cave"), [("D:5", False), ("Orc:1", True)])
def test_an_exit_is_joined_by_a_corridor_or_in_some_branches_a_cave(place, is_cave):
    level, game = drawn(lambda level, *_: level.fill(rectangle(5, 5, 18, 50), "floor"), place)
    level.masks["vault"] = VAULT
    level.set_feature((30, 29), "floor")
    before = count(level, "floor")
    assert connect_exit(level, game, (30, 29), Dice(1))
    assert BOARD.flood(BOARD.bit((30, 29)), walkable(level, game)) & BOARD.bit((5, 5))
    assert (count(level, "floor") - before > 7) == is_cave


def test_in_the_shoals_an_exit_gets_a_causeway():
    corner = rectangle(2, 2, 3, 3)
    level, game = drawn(draw_shoals, "Shoals:3", vault=corner)
    level.set_feature((4, 3), "floor")
    assert connect_exit(level, game, (4, 3), Dice(1))
    reached = BOARD.flood(BOARD.bit((4, 3)), walkable(level, game))
    assert reached & level.cells_of("floor") & ~corner


@pytest.mark.parametrize(
    ("place", "primary", "kinds"),
    [
        (Place("Orc", 2), None, {"caves"}),
        (Place("Dis", 2), None, {"city"}),
        (Place("D", 1), None, {"basic", "roguey"}),
        (Place("D", 9), frozenset(), {"rooms"}),
        (Place("D", 9), frozenset({"dis"}), {"city"}),
    ],
)
def test_an_early_game_chooses_by_branch_and_depth(place, primary, kinds):
    game, dice = no_game("0.6"), Dice(1)
    picks = (pick_early_layout(game, place, primary, lambda name: None, dice) for _ in range(200))
    assert {layout.kind for layout in picks} == kinds
