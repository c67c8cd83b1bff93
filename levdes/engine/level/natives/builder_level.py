"""The builder of 0.5 and before, which drew features on the level and not glyphs on a map."""

from collections.abc import Callable
from math import cos, floor, sin, tau
from typing import Any

from levdes.engine.bitboard import Cell
from levdes.engine.level.connectivity import ways_off, zones
from levdes.engine.level.model import BOARD, HEIGHT, WIDTH, holds
from levdes.engine.level.natives.ground import fill_area, known_feature
from levdes.engine.level.workshop import level_of
from levdes.engine.lua.binding import NATIVES, F, Native, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.natives import builder  # noqa: F401  (declares the later forms first)
from levdes.engine.lua.play import Play
from levdes.engine.roll.shapes import caves, figures, paths
from levdes.engine.roll.shapes.canvas import ORTHOGONAL, Box, Canvas, around

_INSIDE = Box(1, 1, WIDTH - 2, HEIGHT - 2)
_TRIES_EACH = 1000
"""The game tries for ever."""
_STAIRS = [f"stone_stairs_{way}_{kind}" for way in ("down", "up") for kind in ("i", "ii", "iii")]


def _earlier_form(name: str) -> Callable[[F], F]:
    """Declares what a native did before its name went to one that takes a map."""

    def declare(function: F) -> F:
        early, late = Native(name, function), NATIVES[name]

        @native(name)
        def either(play: Play, *given: Any) -> Any:
            form = early if play.game.era.deferred_transforms else late
            return form.function(play, *play.lua.values.arguments(form, given))

        return function

    return declare


def _canvas(play: Play) -> Canvas:
    return Canvas(level_of(play).ground, WIDTH, HEIGHT)


def _code(play: Play, feature: Any) -> int:
    return level_of(play).code(known_feature(play, feature))


def _declare_figure(name: str, figure: figures.Figure) -> None:
    @_earlier_form(name)
    def draw(play: Play, x: int, y: int, radius: int, feature: Any) -> None:
        figures.draw_figure(_canvas(play), figure, (x, y), abs(radius), _code(play, feature))


_earlier_form("dgn.fill_area")(fill_area)
_declare_figure("dgn.make_circle", figures.tight_circle)
_declare_figure("dgn.make_square", figures.square)
_declare_figure("dgn.make_rounded_square", figures.rounded_square)


@native("dgn.make_pillars")
def make_pillars(
    play: Play,
    x: int,
    y: int,
    count: int,
    stretch: int,
    ring: int,
    radius: int,
    draw: Any,
    feature: Any,
) -> None:
    for index in range(count):
        angle = index * tau / count
        across, down = floor(cos(angle) * ring * stretch + 0.5), floor(sin(angle) * ring + 0.5)
        play.call(draw, x + across, y + down, radius, feature)


@_earlier_form("dgn.octa_room")
def octa_room(play: Play, x1: int, y1: int, x2: int, y2: int, oblique: int, feature: Any) -> None:
    """The right and bottom edges are not part of it, and only rock gives way."""
    canvas, name = _canvas(play), known_feature(play, feature)
    if name == "lava" and play.place.branch in ("Crypt", "Tomb"):
        name = "shallow_water"
    yields = ("rock_wall", "floor") if name == "shallow_water" else ("rock_wall",)
    over, fill = bytes(_code(play, other) for other in yields), _code(play, name)
    for x in range(max(x1, 0), min(x2, WIDTH)):
        cut = max(oblique - (x - x1), x - 1 - (x2 - oblique), 0)
        canvas.replace(Box(x, y1 + cut, x, y2 - 1 - cut), over, fill)


@_earlier_form("dgn.replace_area")
def replace_area(play: Play, x1: int, y1: int, x2: int, y2: int, old: Any, new: Any) -> None:
    box = Box.between(x1, y1, x2, y2).within(_INSIDE)
    _canvas(play).replace(box, bytes([_code(play, old)]), _code(play, new))


@_earlier_form("dgn.replace_first")
def replace_first(play: Play, x: int, y: int, dx: int, dy: int, old: Any, new: Any) -> bool:
    canvas, wanted = _canvas(play), _code(play, old)
    start = min(max(x, 1), _INSIDE.right), min(max(y, 1), _INSIDE.bottom)
    found = [cell for cell in _INSIDE.ray(start, (dx, dy)) if canvas[cell] == wanted][:1]
    canvas.paint(found, _code(play, new))
    return bool(found)


@_earlier_form("dgn.replace_random")
def replace_random(play: Play, old: Any, new: Any) -> None:
    canvas = _canvas(play)
    cells = canvas.find(bytes([_code(play, old)]), canvas.box)
    if not cells:
        raise LuaError(f"there is no {known_feature(play, old)} to replace, so the game would hang")
    canvas[play.dice.pick(cells)] = _code(play, new)


@_earlier_form("dgn.count_feature_in_box")
def count_feature_in_box(play: Play, x1: int, y1: int, x2: int, y2: int, feature: Any) -> int:
    """The right and bottom edges do not count."""
    return _canvas(play).count(Box(x1, y1, x2 - 1, y2 - 1), bytes([_code(play, feature)]))


@_earlier_form("dgn.count_antifeature_in_box")
def count_antifeature_in_box(play: Play, x1: int, y1: int, x2: int, y2: int, feature: Any) -> int:
    return (x2 - x1) * (y2 - y1) - count_feature_in_box(play, x1, y1, x2, y2, feature)


@native("dgn.count_neighbours")
def count_neighbours(play: Play, x: int, y: int, feature: Any) -> int:
    return count_feature_in_box(play, x - 1, y - 1, x + 2, y + 2, feature)


@_earlier_form("dgn.join_the_dots")
def join_the_dots(play: Play, x1: int, y1: int, x2: int, y2: int, stop_early: bool) -> bool:
    """Digs across, then up or down. False if a vault is in the way."""
    level, start = level_of(play), (x1, y1)
    for cell in paths.elbow(start, (x2, y2)):
        if not _INSIDE.holds(cell) or holds(level.mask("vault"), cell):
            return False
        if not play.game.feature(level.feature_at(*cell)).walkable:
            level.set_feature(cell, "floor")
        elif stop_early and cell != start:
            break
    return True


@native("dgn.smear_feature")
def smear_feature(
    play: Play, count: int, boxy: bool, feature: Any, x1: int, y1: int, x2: int, y2: int
) -> None:
    canvas, code = _canvas(play), _code(play, feature)
    caves.smear(
        canvas,
        play.dice,
        Box(x1, y1, x2, y2).within(canvas.box),
        glyph=code,
        onto=bytes(other for other in range(256) if other != code),
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH,
    )


@native("dgn.spotty_level")
def spotty_level(play: Play, seeded: bool, count: int, boxy: bool) -> None:
    """Unless `seeded`, the caves grow from stairs that it places first."""
    canvas, rock, ground = _canvas(play), _code(play, "rock_wall"), _code(play, "floor")
    for stair in () if seeded else _STAIRS:
        spot: Cell = play.dice.pick(canvas.box.shrunk(4).cells())
        canvas.paint((cell for cell in around(spot, ORTHOGONAL) if canvas[cell] == rock), ground)
        canvas[spot] = _code(play, stair)
    count = min(count, WIDTH * HEIGHT) or 200 + play.dice.below(750 if boxy else 1500)
    caves.add_spots(
        canvas,
        play.dice,
        canvas.box,
        rock=bytes([rock]),
        fill=ground,
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH,
    )


@native("dgn.fill_disconnected_zones")
def fill_disconnected_zones(play: Play, x1: int, y1: int, x2: int, y2: int, feature: Any) -> None:
    """Fills the zones that have no stair."""
    level, box = level_of(play), Box(x1, y1, x2, y2).bits(BOARD)
    stairs = ways_off(level, play.game)
    for zone in zones(level, play.game):
        if not zone & stairs:
            level.fill(zone & box, known_feature(play, feature))
