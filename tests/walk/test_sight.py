import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.versions.walk_traits import SightRange
from levdes.walk.sight import CLEAR, HALF, OPAQUE, visible_from
from tests.walk.walker import room

SQUARE = SightRange(7, round=False)
cells = st.tuples(st.integers(-5, 5), st.integers(-5, 5))


def seen(viewer, walls):
    return visible_from(viewer, SQUARE, lambda cell: OPAQUE if cell in walls else CLEAR)


@given(st.sets(cells, max_size=40), cells, cells)
def test_sight_goes_both_ways(walls, one, other):
    walls -= {one, other}
    assert (other in seen(one, walls)) == (one in seen(other, walls))


def test_open_ground_is_seen_to_the_edge_of_the_range():
    assert len(seen((0, 0), set())) == 15 * 15
    old = visible_from((0, 0), SightRange(8, round=True), lambda cell: CLEAR)
    assert {(8, 1), (7, 4)} <= old
    assert not {(8, 2), (6, 6)} & old


def test_sight_passes_between_diagonal_walls_but_not_through_a_pillar():
    assert (3, 3) in seen((0, 0), {(1, 0), (0, 1)})
    assert (2, 0) not in seen((0, 0), {(1, 0)})
    assert (2, 1) in seen((0, 0), {(1, 0)})


def test_it_takes_two_clouds_to_block_sight():
    found = visible_from((0, 0), SQUARE, lambda cell: HALF if cell in {(1, 0), (3, 0)} else CLEAR)
    assert (3, 0) in found
    assert (4, 0) not in found


@pytest.mark.parametrize(
    ("era", "between", "visible"),
    [
        ("modern", "m.", True),
        ("modern", "G.", True),
        ("modern", "=.", True),
        ("modern", "+.", False),
        ("modern", "t.", False),
        ("0.6", "t.", True),
        ("0.6", "tt", False),
    ],
)
def test_what_can_be_seen_through(alone, era, between, visible):
    walker = alone(room(f"xxxxxx\nx{{{between}_x\nxxxxxx", "KFEAT: _ = altar_xom"), era=era)
    assert walker.look((4, 1)).glyph == "_"
    assert (walker.press("v").look((4, 1)).glyph == "_") == visible


LONG = "xxxxxxxxxxxxxxxxxxxxxxxx\nx{....................}x\nxxxxxxxxxxxxxxxxxxxxxxxx"


def test_what_has_been_seen_is_remembered_and_faded(alone):
    walker = alone(room(LONG), line_of_sight=True)
    assert walker.look((2, 1))[:2] == (".", "lightgrey")
    assert walker.look((22, 1)).glyph == " "
    assert walker.press("L").look((2, 1))[:2] == (".", "darkgrey")


def test_not_mappable_forgets_until_a_wizard_overrides_it(alone):
    walker = alone(room(LONG, "LFLAGS: not_mappable"), era="0.6", line_of_sight=True).press("L")
    assert walker.look((2, 1)).glyph == " "
    assert "not_mappable" in walker.press("X").last
    assert walker.press("&{y", "h").look((2, 1)).glyph == "."


def test_no_magic_map_stops_the_scroll_but_not_the_wizard(alone):
    assert alone(room(LONG), line_of_sight=True).press("r").look((22, 1)).glyph == ">"
    walker = alone(room(LONG, "LFLAGS: no_magic_map"), era="0.6", line_of_sight=True)
    assert walker.press("r").look((22, 1)).glyph == " "
    assert walker.press("&{").look((22, 1)).glyph == ">"
