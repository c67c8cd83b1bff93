"""Natives for clouds, and for the random walk by which they wander."""

from typing import Any

from levdes.core.bitboard import Cell
from levdes.core.errors import did_you_mean
from levdes.engine.lua.binding import native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.state.clouds import Cloud
from levdes.engine.versions.native_traits import native_traits

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def _is_open(ctx: RollContext, cell: Cell) -> bool:
    level = ctx.state.level
    return level is not None and not ctx.game.feature(level.feature_at(*cell)).solid


def _open_neighbours(ctx: RollContext, cell: Cell) -> list[Cell]:
    around = ((cell[0] + dx, cell[1] + dy) for dx, dy in _AROUND)
    return [other for other in around if _is_open(ctx, other)]


def _checked(ctx: RollContext, name: str) -> str:
    known = ctx.game.names("cloud")
    if known.coverage == "full" and name.lower() not in (*known.names, "random", "debugging"):
        raise LuaError(f"no cloud is called '{name}'{did_you_mean(name, known.names)}")
    return name.lower()


def _check_cloud(ctx: RollContext, x: int, y: int, owner: Any, spread: Any) -> None:
    inner_cell(x, y)
    others = () if native_traits(ctx.game.release).clouds_are_nobodys else ("you", "friendly")
    if isinstance(owner, str) and owner.lower() not in ("", "other", *others):
        raise LuaError(f"a cloud's kill category cannot be '{owner}'; write 'other'")
    if type(spread) in (int, float) and not -2 < spread < 101:
        raise LuaError("a cloud's spread rate must be from -1 to 100")


@native("dgn.place_cloud")
def place_cloud(
    ctx: RollContext, x: int, y: int, name: str, turns: int, owner: Any, spread: Any
) -> None:
    _check_cloud(ctx, x, y, owner, spread)
    cloud = Cloud(_checked(ctx, name), turns)
    if _is_open(ctx, (x, y)):
        ctx.state.clouds[x, y] = cloud


@native("dgn.apply_area_cloud")
def spread_cloud(
    ctx: RollContext,
    x: int,
    y: int,
    shortest: int,
    longest: int,
    rolls: int,
    size: int,
    name: str,
    owner: Any,
    spread: Any,
) -> None:
    """Spread over `size` cells. Walls and other clouds hem it in."""
    _check_cloud(ctx, x, y, owner, spread)
    if not 0 <= shortest <= longest or min(longest, rolls, size) < 1:
        raise LuaError(
            "a cloud needs 0 <= pow_min <= pow_max, and a positive power, rolls and size"
        )
    clouds, name = ctx.state.clouds, _checked(ctx, name)
    ring = [(x, y)] if _is_open(ctx, (x, y)) else _open_neighbours(ctx, (x, y))
    while ring and size > 0:
        if len(ring) > size:
            ctx.dice.shuffle(ring)
        for cell in ring[:size]:
            clouds[cell] = Cloud(name, ctx.dice.between(shortest, longest))
        size -= len(ring)
        around = {(cx + dx, cy + dy) for cx, cy in ring for dx, dy in _AROUND} - clouds.keys()
        ring = [cell for cell in sorted(around) if _is_open(ctx, cell)] if size > 0 else []


@native("dgn.delete_cloud")
def delete_cloud(ctx: RollContext, x: int, y: int) -> None:
    ctx.state.clouds.pop(inner_cell(x, y), None)


@native("dgn.cloud_at")
def cloud_at(ctx: RollContext, x: int, y: int) -> str:
    ctx.notes.asked.add(UNKNOWABLE)
    cloud = ctx.state.clouds.get(inner_cell(x, y))
    return cloud.name if cloud else "none"


_LONGEST_WALK = 10_000
"""Steps. By then a walk may be anywhere on the level."""


@native("dgn.random_walk")
def random_walk(ctx: RollContext, x: int, y: int, steps: int) -> Cell:
    cell = inner_cell(x, y)
    if steps < 1:
        raise LuaError("random_walk takes a distance of at least 1")
    for _ in range(min(steps, _LONGEST_WALK)):
        cell = ctx.dice.pick(_open_neighbours(ctx, cell) or [cell])
    return cell
