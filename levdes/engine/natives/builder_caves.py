"""The builder's natives that roughen, dig and flood."""

from levdes.engine.lua.binding import Table, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.named_arguments import NamedArguments
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes import caves, delving, tidying
from levdes.engine.runtime.context import RollContext

_TRIES_EACH = 10


@native("dgn.smear_map")
def smear_map(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    box, count = given.box, given.number("iterations", 1)
    if box.shrunk(1).area:
        caves.smear(
            given.canvas,
            ctx.dice,
            # The game takes the bottom edge for the right one too, and vaults are made to suit.
            box._replace(right=box.bottom),
            glyph=given.glyph("smear", b"x"),
            onto=given.glyphs("onto", b"."),
            boxy=given.flag("boxy"),
            count=count,
            tries=count * _TRIES_EACH + 1,
        )


@native("dgn.spotty_map")
def spotty_map(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    boxy = given.flag("boxy", True)
    default = 0 if "iterations" in given else ctx.dice.below(750 if boxy else 1500)
    count = given.number("iterations", default)
    caves.add_spots(
        given.canvas,
        ctx.dice,
        given.box,
        rock=given.glyphs("replace", b"x"),
        fill=given.glyph("fill", b"."),
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH + 1,
    )


@native("dgn.delve")
def delve(ctx: RollContext, draft: Draft, *numbers: int) -> None:
    habits = delving.Habits(*numbers[: len(delving.Habits._fields)])
    if not (1 <= habits.fewest <= 3 and habits.fewest <= habits.most <= 8):
        raise LuaError("delve takes a least number of neighbours from 1 to 3, and a most up to 8")
    if not 0 <= habits.loops <= 100 or habits.window < 1:
        raise LuaError("delve's third argument is a percentage, and its fifth must be above 0")
    delving.delve(NamedArguments(draft, None).canvas, ctx.dice, habits)


@native("dgn.add_pools")
def add_pools(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    caves.add_pools(
        given.canvas,
        ctx.dice,
        given.box,
        ground=given.glyphs("replace", b"."),
        bank=given.glyph("border", b"."),
        contents=given.weights(ctx, "contents") or {ord("."): 1},
        size=given.number("pool_size", 100),
        separation=given.number("seed_separation", 2),
    )


@native("dgn.remove_isolated_glyphs")
def remove_isolated_glyphs(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    find, new = given.glyphs("find"), given.glyph("replace", b".")
    percent, boxy = given.number("percent", 100), given.flag("boxy")
    tidying.remove_isolated(given.canvas, ctx.dice, given.box, find, new, percent, boxy)


@native("dgn.widen_paths")
def widen_paths(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    tidying.widen_paths(
        given.canvas,
        ctx.dice,
        given.box,
        find=given.glyphs("find"),
        new=given.glyph("replace", b"."),
        passable=given.passable,
        percent=given.number("percent", 100),
        boxy=given.flag("boxy"),
    )
