import pytest

from levdes.pictures.overview import FloorPlan, Overview
from levdes.pictures.picture import Picture

HALL = frozenset((x, y) for x in range(10, 70) for y in range(5, 45))
CORRIDOR = frozenset((40, y) for y in range(45, 65))
STAIR = (40, 64)
PLAN = FloorPlan(HALL | CORRIDOR, frozenset(), frozenset([STAIR]))
LEVEL = Picture.of_text(["." * 80] * 64 + [">".rjust(41, ".").ljust(80, ".")])


@pytest.mark.parametrize("size", [(38, 14), (20, 8), (60, 30), (200, 9), (1, 1), (0, 0)])
@pytest.mark.parametrize("dots", [True, False])
def test_it_fits_and_keeps_the_landmarks(size, dots):
    overview = Overview(PLAN, *size, dots=dots)
    picture = overview.shrink(LEVEL)
    assert picture.width <= max(size[0], 1)
    assert picture.height <= max(size[1], 1)
    assert picture.at(overview.spot_of(STAIR)).glyph == ">"
    assert overview.cell_at(overview.spot_of(STAIR)) == STAIR
    assert "".join(picture.lines).isascii() or dots


def test_a_corridor_is_a_line_of_dots_and_an_overlay_shows():
    overview = Overview(PLAN, 38, 15, dots=True)
    picture = overview.shrink(LEVEL.overlaid([(11, 6)], "overlay.vault"))
    assert picture.at(overview.spot_of((40, 54))).glyph == "⡇"
    assert picture.at((0, 0))[::2] == ("⣿", "overlay.vault")
