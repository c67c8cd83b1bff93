"""Natives of chance. All of them draw from the game's one Dice."""

from typing import Any

from levdes.engine.lua.binding import Table, native, whole
from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext

_FRACTIONS = 1 << 30
_MOST_DICE = 100_000
_SYLLABLES = ("ka", "zor", "mi", "thu", "ve", "ox", "qua", "lin", "dra", "ub", "sho", "ny")


@native("crawl.random2")
def random2(ctx: RollContext, size: int) -> int:
    return ctx.dice.below(size, "lua")


@native("crawl.coinflip")
def coinflip(ctx: RollContext) -> bool:
    return ctx.dice.chance(1, 2, "lua")


@native("crawl.one_chance_in")
def one_chance_in(ctx: RollContext, out_of: int) -> bool:
    return ctx.dice.chance(1, out_of, "lua")


@native("crawl.x_chance_in_y")
def x_chance_in_y(ctx: RollContext, times: int, out_of: int) -> bool:
    return ctx.dice.chance(times, out_of, "lua")


def _count(rolls: int) -> range:
    if rolls > _MOST_DICE:
        raise LuaError(f"{rolls} dice are past the limit of {_MOST_DICE}")
    return range(rolls)


@native("crawl.random2avg")
def random2avg(ctx: RollContext, size: int, rolls: int) -> int:
    total = random2(ctx, size) + sum(random2(ctx, size + 1) for _ in _count(rolls - 1))
    return total // max(rolls, 1)


@native("crawl.random_range")
def random_range(ctx: RollContext, low: int, high: int, rolls: int = 1) -> int:
    return low + (
        random2(ctx, high - low + 1) if rolls == 1 else random2avg(ctx, high - low + 1, rolls)
    )


@native("crawl.roll_dice")
def roll_dice(ctx: RollContext, first: int, sides: int | None = None) -> int:
    count, sides = (1, first) if sides is None else (first, sides)
    return sum(1 + random2(ctx, sides) for _ in _count(count)) if sides > 0 else 0


@native("crawl.div_rand_round")
def div_rand_round(ctx: RollContext, number: int, divisor: int) -> int:
    if not divisor:
        raise LuaError("div_rand_round cannot divide by zero")
    times = int(number / divisor)
    return times + ctx.dice.chance(number - times * divisor, divisor, "lua")


@native("crawl.random_real")
def random_real(ctx: RollContext) -> float:
    return ctx.dice.below(_FRACTIONS, "lua") / _FRACTIONS


@native("crawl.random_element")
def random_element(ctx: RollContext, weights: Table) -> Any:
    """A key, by the weight that is its value."""
    keys = sorted(weights, key=ctx.lua.sort_key)
    sizes = [whole(weights[key]) if isinstance(weights[key], int | float) else 0 for key in keys]
    if not any(size > 0 for size in sizes):
        return keys[-1] if keys else None
    return keys[ctx.dice.weighted([max(size, 0) for size in sizes], "lua")]


@native("math.random")
def math_random(ctx: RollContext, first: int | None = None, last: int | None = None) -> float:
    if first is None:
        return random_real(ctx)
    return ctx.dice.between(*((1, first) if last is None else (first, last)), "lua")


@native("math.randomseed")
def math_randomseed(ctx: RollContext) -> None:
    """The roll's seed is the only one."""


@native("crawl.make_name")
def make_name(ctx: RollContext) -> str:
    """A made-up word, though not by the game's own method."""
    number = ctx.dice.below(len(_SYLLABLES) ** 3)
    parts = (_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))
    return "".join(parts).capitalize()
