"""Natives about the place being built, and the branches around it."""

from levdes.engine.game.colours import COLOURS
from levdes.engine.game.places import Branch, Place
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.play import Play
from levdes.errors import InputError, did_you_mean

lua_class(Place, "level_id")


def _branch(play: Play, name: str | None) -> Branch:
    game = play.game
    if name is None:
        play.asked.add("you.branch")
        name = play.place.branch
    spelt = name.lower().removeprefix("the ")
    named = (b for b in game.branches.values() if b.long_name.lower().removeprefix("the ") == spelt)
    if found := game.branch(name) or next(named, None):
        return found
    if game.names("branch").coverage != "full" and not did_you_mean(name, game.branches):
        play.lacks(f"branch {name}")
        return Branch(name, name, 1, None, (), 1, None, None, True)
    message = f"no branch is called '{name}'{did_you_mean(name, game.branches)}"
    raise LuaError(message, None, "unknown-name", "bad-name")


def _describe(play: Play, place: Place) -> str:
    """The game leaves the number off a branch of one level."""
    branch = play.game.branch(place.branch)
    return place.branch if branch and branch.levels == 1 else str(place)


@native("you.where")
def where(play: Play) -> str:
    return _describe(play, play.place)


@native("you.branch")
def branch(play: Play) -> str:
    return play.place.branch


@native("you.in_branch")
def in_branch(play: Play, name: str) -> bool:
    return name == play.place.branch or _branch(play, name).name == play.place.branch


@native("you.depth", "you.subdepth")
def depth(play: Play) -> int:
    return play.place.depth


@native("you.absdepth")
def absolute_depth(play: Play) -> int:
    return play.game.absolute_depth(play.place)


@native("you.depth_fraction")
def depth_fraction(play: Play) -> float:
    levels = _branch(play, None).levels
    return (play.place.depth - 1) / (levels - 1) if levels > 1 else 1.0


@native("you.at_branch_bottom")
def at_branch_bottom(play: Play) -> bool:
    return play.place.depth == _branch(play, None).levels


@native("dgn.br_depth")
def levels(play: Play, name: str | None) -> int:
    return _branch(play, name).levels


@native("dgn.br_exists")
def exists(play: Play, name: str | None) -> bool:
    """Branches that only some games have are all there."""
    return not _branch(play, name).removed


@native("dgn.br_parent_branch")
def parent_branch(play: Play, name: str | None) -> str:
    return _branch(play, name).parent or ""


@native("dgn.br_entrance")
def entrance(play: Play, name: str | None) -> Place:
    """The middle of the levels where it can be."""
    found = _branch(play, name)
    depths = found.entry_depths or (1,)
    return Place(found.parent or "D", depths[len(depths) // 2])


@native("dgn.br_floorcol")
def floor_colour(play: Play, name: str | None) -> int:
    return list(COLOURS).index(_branch(play, name).floor_colour)


@native("dgn.br_rockcol")
def rock_colour(play: Play, name: str | None) -> int:
    return list(COLOURS).index(_branch(play, name).rock_colour)


@native("dgn.level_id")
def level_id(play: Play, text: str | None) -> Place:
    if text is None:
        play.asked.add("you.where")
        return play.place
    try:
        return play.game.place(text)
    except InputError as error:
        raise LuaError(str(error)) from None


@native("dgn.level_name")
def level_name(play: Play, level: Place | str) -> str:
    place = level_id(play, level) if isinstance(level, str) else play.lua.values.object_of(level)
    if not isinstance(place, Place):
        raise LuaError("level_name takes a level")
    return _describe(play, place)
