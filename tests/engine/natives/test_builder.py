from pathlib import Path

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import no_game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import parse, read_file
from tests.engine.rolling import loaded

SAMPLES = read_file(Path(__file__).with_name("builder.des"))


def roller_of(lua, era="modern"):
    text = f"NAME: m\nTAGS: sample unrand\n{{{{\n{lua}\n}}}}\nMAP\nENDMAP\n"
    return Roller(parse(text, "m.des"), loaded(no_game(era)))


def drawn(lua, era="modern", size=(7, 7)):
    blank = f'extend_map {{ width = {size[0]}, height = {size[1]}, fill = "." }}\n'
    return roller_of(blank + lua, era).roll("m", Dice(1))


def test_a_circle_grew_by_half_a_cell():
    lua = "make_circle { x = 2, y = 2, radius = 2 }"
    assert drawn(lua, size=(5, 5)).rows == [".xxx.", "xxxxx", "xxxxx", "xxxxx", ".xxx."]
    assert drawn(lua, "0.6", (5, 5)).rows == [".....", ".xxx.", ".xxx.", ".xxx.", "....."]


def test_an_early_corridor_goes_across_and_then_up():
    lua = "fill_area {}\njoin_the_dots { x1 = 4, y1 = 3, x2 = 1, y2 = 1 }"
    assert drawn(lua, "0.6", (6, 5)).rows[1:4] == ["x.xxxx", "x.xxxx", "x....x"]


def test_early_doors_lie_in_the_walls_of_their_box():
    box = "x1 = 1, y1 = 1, x2 = 7, y2 = 7"
    roll = drawn(f"make_box {{ {box} }}\nmake_box_doors {{ {box}, number = 3 }}", "0.6", (9, 9))
    doors = [(x, y) for y, row in enumerate(roll.rows) for x in range(9) if row[x] == "+"]
    assert doors
    assert all((x in (1, 7)) != (y in (1, 7)) for x, y in doors)


def test_drawing_off_the_edge_does_not_wrap_round():
    rows = drawn("make_square { x = 0, y = 1, radius = 1 }", size=(4, 3)).rows
    assert rows == ["xx.."] * 3


@pytest.mark.parametrize(
    ("lua", "cause"),
    [
        ('fill_area { fill = "xx" }', "'fill' must be a single glyph"),
        ("fill_area { x1 = {} }", "'x1' must be a number"),
        ("smear_map { boxy = 1 }", "'boxy' must be true or false"),
        ("make_circle { x = 7, y = 0 }", "outside the 7x7 map"),
        ("make_diamond { x = 1, y = 3, radius = 2 }", "outside the 7x7 map"),
        ("make_box { x2 = 9 }", "outside the 7x7 map"),
        ('replace_random { find = "w", replace = "l", required = true }', "no 'w' to replace"),
        ('replace_first { find = ".", replace = "l" }', "'xdir' and 'ydir'"),
        ("connect_adjacent_rooms { min = 3, max = 2 }", "'min'"),
        ("delve(4, 5)", "from 1 to 3"),
    ],
)
def test_bad_arguments_are_errors_on_their_line(lua, cause):
    error = drawn(lua).error
    assert cause in error.message
    assert error.line == 5


@pytest.mark.parametrize("name", [source.name for source in SAMPLES.maps])
def test_recording_the_dice_changes_no_roll(name):
    roller = Roller(SAMPLES, loaded(no_game()))
    plain, recorded = (roller.roll(name, Dice(Seed(4), record=flag)) for flag in (False, True))
    assert not plain.error
    assert not plain.approximate
    assert plain.rows == recorded.rows


def test_the_builder_of_2009_draws_on_the_level():
    lua = """
        dgn.fill_area(0, 0, 79, 69, "rock_wall")
        dgn.octa_room(10, 10, 31, 31, 5, "floor")
        dgn.make_pillars(20, 20, 4, 1, 5, 1, dgn.make_square, "metal_wall")
        dgn.replace_first(20, 0, 0, 1, "floor", "stone_stairs_up_i")
        dgn.make_circle(60, 50, 3, "floor")
        dgn.fill_disconnected_zones(0, 0, 79, 69, "lava")
        dgn.join_the_dots(30, 20, 40, 25)
        dgn.spotty_level(true, 1, false)
        assert(dgn.count_neighbours(25, 20, "metal_wall") == 9)
    """
    roller = roller_of(lua, "0.5")
    ctx = roller.new_game(Dice(1))
    assert not roller.build("m", ctx).error
    at = ctx.state.level.feature_at
    assert [at(20, 10), at(20, 15), at(60, 50)] == ["stone_stairs_up_i", "metal_wall", "lava"]
    assert [at(40, 20), at(40, 25), at(10, 10)] == ["floor", "floor", "rock_wall"]
