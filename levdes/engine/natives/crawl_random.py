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
    if not rolls:
        raise LuaError("the game crashes on an average of no rolls")
    total = random2(ctx, size) + sum(random2(ctx, size + 1) for _ in _count(rolls - 1))
    return total // max(rolls, 1)


@native("crawl.random_range")
def random_range(ctx: RollContext, low: int, high: int, given: Any) -> int:
    rolls = whole(given) if type(given) in (int, float) else 1
    if rolls < 1:
        raise LuaError("the game crashes if random_range is given fewer than one roll")
    return low + (
        random2(ctx, high - low + 1) if rolls == 1 else random2avg(ctx, high - low + 1, rolls)
    )


@native("crawl.roll_dice")
def roll_dice(ctx: RollContext, first: int, *more: int) -> int:
    count, sides = (first, more[0]) if more else (1, first)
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
def math_random(ctx: RollContext, *bounds: float) -> float:
    """Lua 5.1 drops a bound's fraction, where 5.4 refuses it. Only 5.4 gives a meaning to 0."""
    if not bounds:
        return random_real(ctx)
    if len(bounds) > 2:
        raise LuaError("math.random takes at most two numbers")
    if ctx.game.era.lua != "5.1":
        if fraction := next((bound for bound in bounds if not bound.is_integer()), None):
            raise LuaError(
                f"math.random needs whole numbers, not {fraction:.14g}; use // to divide"
            )
        if bounds == (0,):
            return ctx.dice.between(-_FRACTIONS, _FRACTIONS, "lua")
    low, high = (1, *map(whole, bounds))[-2:]
    if low > high:
        raise LuaError(f"math.random has no number from {low} to {high} to give")
    return ctx.dice.between(low, high, "lua")


@native("math.randomseed")
def math_randomseed(ctx: RollContext, *seed: float) -> None:
    """The roll's seed is the only one."""


@native("crawl.make_name")
def make_name(ctx: RollContext) -> str:
    """A made-up word, though not by the game's own method."""
    number = ctx.dice.below(len(_SYLLABLES) ** 3)
    parts = (_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))
    return "".join(parts).capitalize()
