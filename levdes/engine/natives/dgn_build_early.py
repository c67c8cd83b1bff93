"""The builder of 0.5 and before, which drew features on the level and not glyphs on a map."""

from collections.abc import Callable
from math import cos, floor, sin, tau
from typing import Any

from levdes.core.bitboard import Cell
from levdes.core.rect import Rect
from levdes.engine.level.connectivity import ways_off, zones
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import F, Native, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.dgn_grid import fill_area, known_feature
from levdes.engine.roll.shapes import caves, figures, paths
from levdes.engine.roll.shapes.canvas import ORTHOGONAL, Canvas, around
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, holds

_INSIDE = Rect(1, 1, WIDTH - 2, HEIGHT - 2)
_TRIES_EACH = 1000
"""The game tries for ever."""
_STAIRS = [f"stone_stairs_{way}_{kind}" for way in ("down", "up") for kind in ("i", "ii", "iii")]


EARLY_FORMS: dict[str, Native] = {}
"""What these natives did before their names went to ones that take a map."""


def _earlier_form(name: str) -> Callable[[F], F]:
    def declare(function: F) -> F:
        EARLY_FORMS[name] = Native(name, function)
        return function

    return declare


def _canvas(ctx: RollContext) -> Canvas:
    return Canvas(level_of(ctx).ground, WIDTH, HEIGHT)


def _code(ctx: RollContext, feature: Any) -> int:
    return level_of(ctx).code(known_feature(ctx, feature))


def _declare_figure(name: str, figure: figures.Figure) -> None:
    @_earlier_form(name)
    def draw(ctx: RollContext, x: int, y: int, radius: int, feature: Any) -> None:
        figures.draw_figure(_canvas(ctx), figure, (x, y), abs(radius), _code(ctx, feature))


_earlier_form("dgn.fill_area")(fill_area)
_declare_figure("dgn.make_circle", figures.tight_circle)
_declare_figure("dgn.make_square", figures.square)
_declare_figure("dgn.make_rounded_square", figures.rounded_square)


@native("dgn.make_pillars")
def make_pillars(
    ctx: RollContext,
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
        ctx.call(draw, x + across, y + down, radius, feature)


@_earlier_form("dgn.octa_room")
def octa_room(
    ctx: RollContext, x1: int, y1: int, x2: int, y2: int, oblique: int, feature: Any
) -> None:
    """The right and bottom edges are not part of it, and only rock gives way."""
    canvas, name = _canvas(ctx), known_feature(ctx, feature)
    if name == "lava" and ctx.state.place.branch in ("Crypt", "Tomb"):
        name = "shallow_water"
    yields = ("rock_wall", "floor") if name == "shallow_water" else ("rock_wall",)
    over, fill = bytes(_code(ctx, other) for other in yields), _code(ctx, name)
    for x in range(max(x1, 0), min(x2, WIDTH)):
        cut = max(oblique - (x - x1), x - 1 - (x2 - oblique), 0)
        canvas.replace(Rect(x, y1 + cut, x, y2 - 1 - cut), over, fill)


@_earlier_form("dgn.replace_area")
def replace_area(ctx: RollContext, x1: int, y1: int, x2: int, y2: int, old: Any, new: Any) -> None:
    box = Rect.between(x1, y1, x2, y2).within(_INSIDE)
    _canvas(ctx).replace(box, bytes([_code(ctx, old)]), _code(ctx, new))


@_earlier_form("dgn.replace_first")
def replace_first(ctx: RollContext, x: int, y: int, dx: int, dy: int, old: Any, new: Any) -> bool:
    canvas, wanted = _canvas(ctx), _code(ctx, old)
    start = min(max(x, 1), _INSIDE.right), min(max(y, 1), _INSIDE.bottom)
    found = [cell for cell in _INSIDE.ray(start, (dx, dy)) if canvas[cell] == wanted][:1]
    canvas.paint(found, _code(ctx, new))
    return bool(found)


@_earlier_form("dgn.replace_random")
def replace_random(ctx: RollContext, old: Any, new: Any) -> None:
    canvas = _canvas(ctx)
    cells = canvas.find(bytes([_code(ctx, old)]), canvas.box)
    if not cells:
        raise LuaError(f"there is no {known_feature(ctx, old)} to replace, so the game would hang")
    canvas[ctx.dice.pick(cells)] = _code(ctx, new)


@_earlier_form("dgn.count_feature_in_box")
def count_feature_in_box(ctx: RollContext, x1: int, y1: int, x2: int, y2: int, feature: Any) -> int:
    """The right and bottom edges do not count."""
    return _canvas(ctx).count(Rect(x1, y1, x2 - 1, y2 - 1), bytes([_code(ctx, feature)]))


@_earlier_form("dgn.count_antifeature_in_box")
def count_antifeature_in_box(
    ctx: RollContext, x1: int, y1: int, x2: int, y2: int, feature: Any
) -> int:
    return (x2 - x1) * (y2 - y1) - count_feature_in_box(ctx, x1, y1, x2, y2, feature)


@native("dgn.count_neighbours")
def count_neighbours(ctx: RollContext, x: int, y: int, feature: Any) -> int:
    return count_feature_in_box(ctx, x - 1, y - 1, x + 2, y + 2, feature)


@_earlier_form("dgn.join_the_dots")
def join_the_dots(ctx: RollContext, x1: int, y1: int, x2: int, y2: int, stop_early: bool) -> bool:
    """Digs across, then up or down. False if a vault is in the way."""
    level, start = level_of(ctx), (x1, y1)
    for cell in paths.elbow(start, (x2, y2)):
        if not _INSIDE.holds(cell) or holds(level.mask("vault"), cell):
            return False
        if not ctx.game.feature(level.feature_at(*cell)).walkable:
            level.set_feature(cell, "floor")
        elif stop_early and cell != start:
            break
    return True


@native("dgn.smear_feature")
def smear_feature(
    ctx: RollContext, count: int, boxy: bool, feature: Any, x1: int, y1: int, x2: int, y2: int
) -> None:
    canvas, code = _canvas(ctx), _code(ctx, feature)
    caves.smear(
        canvas,
        ctx.dice,
        Rect(x1, y1, x2, y2).within(canvas.box),
        glyph=code,
        onto=bytes(other for other in range(256) if other != code),
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH,
    )


@native("dgn.spotty_level")
def spotty_level(ctx: RollContext, seeded: bool, count: int, boxy: bool) -> None:
    """Unless `seeded`, the caves grow from stairs that it places first."""
    canvas, rock, ground = _canvas(ctx), _code(ctx, "rock_wall"), _code(ctx, "floor")
    for stair in () if seeded else _STAIRS:
        spot: Cell = ctx.dice.pick(canvas.box.shrunk(4).cells())
        canvas.paint((cell for cell in around(spot, ORTHOGONAL) if canvas[cell] == rock), ground)
        canvas[spot] = _code(ctx, stair)
    count = min(count, WIDTH * HEIGHT) or 200 + ctx.dice.below(750 if boxy else 1500)
    caves.add_spots(
        canvas,
        ctx.dice,
        canvas.box,
        rock=bytes([rock]),
        fill=ground,
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH,
    )


@native("dgn.fill_disconnected_zones")
def fill_disconnected_zones(
    ctx: RollContext, x1: int, y1: int, x2: int, y2: int, feature: Any
) -> None:
    """Fills the zones that have no stair."""
    level, box = level_of(ctx), Rect(x1, y1, x2, y2).bits(BOARD)
    stairs = ways_off(level, ctx.game)
    for zone in zones(level, ctx.game):
        if not zone & stairs:
            level.fill(zone & box, known_feature(ctx, feature))
