"""Natives about the place being built, and the branches around it."""

import re
from typing import Any

from levdes.core.errors import did_you_mean
from levdes.engine.game.answers import answers_of
from levdes.engine.game.model.colours import COLOURS
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import check_among
from levdes.engine.natives.asking import ask, is_the_one
from levdes.engine.roll.questions import Question
from levdes.engine.runtime.context import RollContext

lua_class(Place, "level_id")


def branch_named(ctx: RollContext, *given: str) -> Branch:
    """By the name that DEPTH uses, capitals and all. With none given, the one being built."""
    game = ctx.game
    if not given:
        ctx.notes.asked.add("you.branch")
    name = given[0] if given else ctx.state.place.branch
    if found := game.branches.get(name):
        return found
    advice = did_you_mean(name, game.branches)
    if game.names("branch").coverage != "full" and not advice:
        ctx.lacks(f"branch {name}")
        return Branch(name, name, 1, None, (), 1, None, None, True)
    raise LuaError(f"no branch is called '{name}'{advice}", None, "unknown-name", "bad-name")


def _by_any_title(ctx: RollContext, title: str) -> str:
    game, titles = ctx.game, answers_of(ctx.game).branch_titles
    if titles:
        check_among(ctx, "branch", title, titles)
        return titles[title.lower()]
    # An install does not spell out the long titles, such as `the Lair of Beasts`.
    spelt = title.lower().removeprefix("the ")
    for each in game.branches.values():
        short = each.long_name.lower().removeprefix("the ")
        is_long = spelt != title.lower() and (spelt.startswith(short) or spelt.endswith(short))
        if spelt in (each.name.lower(), short) or is_long:
            return each.name
    return branch_named(ctx, title).name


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
    return name == ctx.state.place.branch or _by_any_title(ctx, name) == ctx.state.place.branch


@native("you.depth", "you.subdepth")
def depth(ctx: RollContext) -> int:
    return ctx.state.place.depth


@native("you.absdepth")
def absolute_depth(ctx: RollContext) -> int:
    return ctx.game.absolute_depth(ctx.state.place)


@native("you.depth_fraction")
def depth_fraction(ctx: RollContext) -> float:
    levels = branch_named(ctx).levels
    return (ctx.state.place.depth - 1) / (levels - 1) if levels > 1 else 1.0


@native("you.at_branch_bottom")
def at_branch_bottom(ctx: RollContext) -> bool:
    return ctx.state.place.depth == branch_named(ctx).levels


@native("dgn.br_depth")
def levels(ctx: RollContext, *name: str) -> int:
    return branch_named(ctx, *name).levels


@native("dgn.br_exists")
def exists(ctx: RollContext, *name: str) -> bool:
    """While the game loads its files, no branch has been given an entrance."""
    found = branch_named(ctx, *name)
    if ctx.loading or found.removed:
        return not found.removed and (found.portal or not found.parent)
    for rivals in ctx.game.builder_traits.rival_branches:
        if found.name in rivals:
            ctx.notes.asked.add("you.branch")
            if ctx.state.place.branch in rivals:
                return found.name == ctx.state.place.branch
            others = [_existence(other) for other in rivals if other != found.name]
            return is_the_one(ctx, _existence(found.name), others)
    return True


def _existence(branch: str) -> Question:
    return Question(f"br_exists.{branch}", f'dgn.br_exists("{branch}")', (True, False))


@native("dgn.br_parent_branch")
def parent_branch(ctx: RollContext, name: str) -> str:
    return branch_named(ctx, name).parent or ""


@native("dgn.br_entrance")
def entrance(ctx: RollContext, *name: str) -> Place:
    """As a rule, the middle of the levels where it can be."""
    found = branch_named(ctx, *name)
    parent, depths = found.parent or "D", found.entry_depths or (1,)
    if ctx.loading:
        return Place("D", -1)
    if len(depths) == 1:
        return Place(parent, depths[0])
    places = [f"{parent}:{depth}" for depth in dict.fromkeys([depths[len(depths) // 2], *depths])]
    question = Question(f"br_entrance.{found.name}", f'dgn.br_entrance("{found.name}")', places)
    return level_named(ctx, str(ask(ctx, question, "game")))


@native("dgn.br_floorcol")
def floor_colour(ctx: RollContext, name: str) -> int:
    return list(COLOURS).index(branch_named(ctx, name).floor_colour)


@native("dgn.br_rockcol")
def rock_colour(ctx: RollContext, name: str) -> int:
    return list(COLOURS).index(branch_named(ctx, name).rock_colour)


def level_named(ctx: RollContext, level: Any) -> Place:
    """From its name, or from what `dgn.level_id` gave. A depth that is no number counts as 0."""
    if not isinstance(level, str):
        place = ctx.lua.values.object_of(level)
        if not isinstance(place, Place):
            raise LuaError("a level must be a name such as 'D:3', or come from dgn.level_id")
        return place
    name, _, written = level.partition(":")
    found, digits = branch_named(ctx, name), re.match(r"\s*([-+]?[0-9]{1,9})", written or "1")
    depth = found.levels if written == "$" else int(digits[1]) if digits else 0
    if not 0 <= depth <= found.levels:
        raise LuaError(f"'{level}' is not a level: {found.name} has {found.levels}")
    return Place(found.name, depth)


@native("dgn.level_id")
def level_id(ctx: RollContext, *level: Any) -> Place:
    if level:
        return level_named(ctx, level[0])
    ctx.notes.asked.add("you.where")
    return ctx.state.place


@native("dgn.level_name")
def level_name(ctx: RollContext, level: Any) -> str:
    return _describe(ctx, level_named(ctx, level))
