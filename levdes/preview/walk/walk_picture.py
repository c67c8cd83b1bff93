"""The level as the walker sees it."""

from functools import cache, reduce
from operator import or_

from levdes.engine.state.level import BOARD, WIDTH
from levdes.engine.state.terrain_sets import cells_where
from levdes.pictures.game_view import level_picture, tinted
from levdes.pictures.picture import BLANK, Look, Picture
from levdes.preview.walk.view import Frame
from levdes.walk.reachability import NEEDS, Verdict, zones
from levdes.walk.state import Walk

PLAYER = Look("@", "white", "overlay.player")
SECRET_DOOR = Look("+", "lightmagenta")
_ZONE_COLOURS = 4


def walk_picture(walk: Walk, verdict: Verdict) -> Picture:
    picture = level_picture(walk.known, walk.game, walk.options.drawn)
    if walk.options.line_of_sight:
        remembered = Picture(tuple(tuple(map(_faded, row)) for row in picture.rows))
        picture = remembered.painted({cell: picture.at(cell) for cell in walk.in_view})
    else:
        secret = BOARD.cells(walk.level.cells_of("secret_door"))
        picture = picture.painted(dict.fromkeys(secret, SECRET_DOOR))
    excluded = BOARD.cells(walk.excluded)
    picture = picture.painted({cell: tinted(picture.at(cell), "red") for cell in excluded})
    picture = _with_clouds(picture, walk)
    for role, cells in _overlays(walk, verdict):
        picture = picture.overlaid((c for c in BOARD.cells(cells) if picture.at(c) != BLANK), role)
    return picture.painted({walk.position: PLAYER})


def frame_of(walk: Walk) -> Frame:
    """Around all that could be drawn, seen or not, so that it stays still as the @ explores."""
    cells = BOARD.grow(cells_where(walk.level, walk.game, lambda f: f.walkable or not f.opaque))
    cells |= BOARD.bit(walk.console.cursor or walk.position)
    rows = range(
        ((cells & -cells).bit_length() - 1) // WIDTH, (cells.bit_length() - 1) // WIDTH + 1
    )
    columns = reduce(or_, (cells >> y * WIDTH for y in rows)) & (1 << WIDTH) - 1
    return Frame(range((columns & -columns).bit_length() - 1, columns.bit_length()), rows)


@cache
def _faded(look: Look) -> Look:
    """As in the game, what is worth going back to keeps its colour."""
    return look._replace(colour="darkgrey") if look.glyph in "#.78'" else look


def _with_clouds(picture: Picture, walk: Walk) -> Picture:
    clouds = {
        cell: tinted(Look("0", symbol="§"), cloud.colour)
        for cell, cloud in walk.clouds.items()
        if cell not in walk.level.monsters and (walk.sees(cell) or not walk.options.line_of_sight)
    }
    return picture.painted(clouds)


def _overlays(walk: Walk, verdict: Verdict) -> list[tuple[str, int]]:
    """Later ones cover earlier ones."""
    found = []
    if walk.options.overlay == "needs":
        found = [(f"overlay.{need}", verdict.needs[need]) for need in NEEDS[1:]]
    elif walk.options.overlay == "zones":
        parts = enumerate(zones(walk))
        found = [(f"overlay.zone.{index % _ZONE_COLOURS + 1}", zone) for index, zone in parts]
    if walk.options.overlay != "off":
        found.append(("overlay.trigger", BOARD.bits(walk.markers.trigger_cells())))
    return [*found, ("overlay.linked", walk.console.highlight)]
