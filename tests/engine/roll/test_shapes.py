from hypothesis import given
from hypothesis import strategies as st

from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.roll.shapes import caves, delving, paths, walled_rooms
from levdes.engine.roll.shapes.canvas import Canvas, around

SEEDS = st.integers(0, 1000)
CELLS = st.tuples(st.integers(0, 15), st.integers(0, 15))


def field(glyph, width=16, height=16):
    return Canvas(bytearray(glyph * width * height), width, height)


def zones(canvas, glyphs):
    return len(list(canvas.board.zones(canvas.select(glyphs))))


@given(SEEDS)
def test_delving_digs_as_many_cells_as_asked_in_one_piece(seed):
    canvas = field(b"x")
    delving.delve(canvas, Dice(seed), delving.Habits(cells=40))
    assert canvas.grid.count(b".") == 40
    assert zones(canvas, b".") == 1


@given(SEEDS, CELLS, CELLS, st.booleans())
def test_a_route_steps_from_end_to_end(seed, start, end, diagonals):
    route = paths.find_route(
        Dice(seed), start, end, lambda cell: False, straight=False, diagonals=diagonals
    )
    assert {route[0], route[-1]} == {start, end}
    assert all(route[index + 1] in around(cell) for index, cell in enumerate(route[:-1]))


@given(SEEDS)
def test_a_route_goes_round_a_vault(seed):
    vault = Rect(0, 2, 7, 9)
    route = paths.find_route(
        Dice(seed), (0, 0), (9, 9), vault.holds, straight=False, diagonals=True
    )
    assert not any(map(vault.holds, route))


@given(SEEDS, CELLS, CELLS)
def test_an_irregular_room_of_any_size_is_closed(seed, corner, jogs):
    canvas, box = field(b"w", 20, 20), Rect(1, 1, corner[0] + 3, corner[1] + 3)
    walled_rooms.draw_irregular_room(
        canvas, Dice(seed), box, walled_rooms.Materials(*b".x+"), 2, jogs, (99, 99)
    )
    assert canvas.grid.count(b"w") >= 400 - box.area
    assert b"+" in canvas.grid
    floor = canvas.select(b".")
    assert not canvas.board.grow_orthogonally(floor) & canvas.select(b"w")


@given(SEEDS)
def test_pools_of_two_liquids_never_touch(seed):
    canvas = field(b".")
    contents = dict.fromkeys(b"wl", 1)
    caves.add_pools(
        canvas,
        Dice(seed),
        canvas.box,
        ground=b".",
        bank=46,
        contents=contents,
        size=40,
        separation=2,
    )
    assert canvas.select(b"wl")
    assert not canvas.board.grow(canvas.select(b"w")) & canvas.select(b"l")
