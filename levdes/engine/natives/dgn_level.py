"""Natives about the place being built, and the branches around it."""

from levdes.core.errors import InputError, did_you_mean
from levdes.engine.game.model.colours import COLOURS
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext

lua_class(Place, "level_id")


def _branch(ctx: RollContext, name: str | None) -> Branch:
    game = ctx.game
    if name is None:
        ctx.notes.asked.add("you.branch")
        name = ctx.state.place.branch
    spelt = name.lower().removeprefix("the ")
    named = (b for b in game.branches.values() if b.long_name.lower().removeprefix("the ") == spelt)
    if found := game.branch(name) or next(named, None):
        return found
    if game.names("branch").coverage != "full" and not did_you_mean(name, game.branches):
        ctx.lacks(f"branch {name}")
        return Branch(name, name, 1, None, (), 1, None, None, True)
    message = f"no branch is called '{name}'{did_you_mean(name, game.branches)}"
    raise LuaError(message, None, "unknown-name", "bad-name")


def _describe(ctx: RollContext, place: Place) -> str:
    """The game leaves the number off a branch of one level."""
    branch = ctx.game.branch(place.branch)
    return place.branch if branch and branch.levels == 1 else str(place)


@native("you.where")
def where(ctx: RollContext) -> str:
    return _describe(ctx, ctx.state.place)


@native("you.branch")
def branch(ctx: RollContext) -> str:
    return ctx.state.place.branch


@native("you.in_branch")
def in_branch(ctx: RollContext, name: str) -> bool:
    return name == ctx.state.place.branch or _branch(ctx, name).name == ctx.state.place.branch


@native("you.depth", "you.subdepth")
def depth(ctx: RollContext) -> int:
    return ctx.state.place.depth


@native("you.absdepth")
def absolute_depth(ctx: RollContext) -> int:
    return ctx.game.absolute_depth(ctx.state.place)


@native("you.depth_fraction")
def depth_fraction(ctx: RollContext) -> float:
    levels = _branch(ctx, None).levels
    return (ctx.state.place.depth - 1) / (levels - 1) if levels > 1 else 1.0


@native("you.at_branch_bottom")
def at_branch_bottom(ctx: RollContext) -> bool:
    return ctx.state.place.depth == _branch(ctx, None).levels


@native("dgn.br_depth")
def levels(ctx: RollContext, name: str | None) -> int:
    return _branch(ctx, name).levels


@native("dgn.br_exists")
def exists(ctx: RollContext, name: str | None) -> bool:
    """Branches that only some games have are all there."""
    return not _branch(ctx, name).removed


@native("dgn.br_parent_branch")
def parent_branch(ctx: RollContext, name: str | None) -> str:
    return _branch(ctx, name).parent or ""


@native("dgn.br_entrance")
def entrance(ctx: RollContext, name: str | None) -> Place:
    """The middle of the levels where it can be."""
    found = _branch(ctx, name)
    depths = found.entry_depths or (1,)
    return Place(found.parent or "D", depths[len(depths) // 2])


@native("dgn.br_floorcol")
def floor_colour(ctx: RollContext, name: str | None) -> int:
    return list(COLOURS).index(_branch(ctx, name).floor_colour)


@native("dgn.br_rockcol")
def rock_colour(ctx: RollContext, name: str | None) -> int:
    return list(COLOURS).index(_branch(ctx, name).rock_colour)


@native("dgn.level_id")
def level_id(ctx: RollContext, text: str | None) -> Place:
    if text is None:
        ctx.notes.asked.add("you.where")
        return ctx.state.place
    try:
        return ctx.game.place(text)
    except InputError as error:
        raise LuaError(str(error)) from None


@native("dgn.level_name")
def level_name(ctx: RollContext, level: Place | str) -> str:
    place = level_id(ctx, level) if isinstance(level, str) else ctx.lua.values.object_of(level)
    if not isinstance(place, Place):
        raise LuaError("level_name takes a level")
    return _describe(ctx, place)
