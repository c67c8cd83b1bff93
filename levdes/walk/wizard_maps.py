"""The wizard commands that place maps, build levels and go to them."""

from collections.abc import Iterator
from contextlib import contextmanager

from levdes.core.errors import InputError, did_you_mean
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import add_vault
from levdes.engine.level.place_stairs import branch_of
from levdes.engine.state.level import BOARD, Veto
from levdes.engine.state.usage import Used
from levdes.walk import arriving, beginning, portals
from levdes.walk.state import Walk
from levdes.walk.visited_level import Conjured

_MOST_MATCHES = 5
"""With more, the start of the message scrolls out of the log at 80x24."""


def place_map(walk: Walk) -> None:
    text = walk.console.ask_line("Place which map? (* puts it here)", _names(walk), "map")
    name = _one_map(walk, text.replace("*", "").strip())
    at = walk.position if "*" in text else None
    # As in the game, it neither uses a map up nor minds which have been used.
    state, used = walk.ctx.state, walk.ctx.state.used
    state.used = Used(branch=walk.level.place.branch)
    try:
        vault = add_vault(walk.roller, walk.ctx, walk.level, name, at=at)
    except Veto as veto:
        raise InputError(f"{name} was not placed: {veto}") from None
    finally:
        state.used = used
    width, height = vault.size
    walk.say(
        f"Placed {name} at {vault.left},{vault.top} to "
        f"{vault.left + width - 1},{vault.top + height - 1}, {vault.orientation}.",
        "success",
    )
    if vault.roll.orient == "encompass":
        walk.floor.forget()
        walk.enter(walk.floor, beginning.entrance(walk.level, walk.game))
        return
    for cell in BOARD.cells(vault.cells):
        walk.floor.map(cell, walk.game)
    walk.markers.activate()
    walk.look_around()
    walk.console.highlight = vault.cells


def build_around(walk: Walk) -> None:
    tags = _destination_tags(walk)
    text = walk.console.ask_line("Build around which map?", [*_names(walk), *tags], "map")
    if text in tags and not walk.roller.catalog.named(text):
        _conjure_portal(walk, Conjured(tags[text], dst=text))
        return
    name = _one_map(walk, text)
    summary, places = walk.roller.summary(name), walk.roller.places(name)
    own_tags = [tag for tag in sorted(summary.tags) if tag in tags]
    if summary.orient == "encompass" and branch_of(places[0], walk.game).portal:
        _conjure_portal(walk, Conjured(places[0], name, own_tags[0] if own_tags else ""))
    else:
        here = walk.level.place
        _rebuild(walk, name, here if here in places else places[0], bare=False)


def rebuild(walk: Walk) -> None:
    """The same place and the same map under test, with the next seed."""
    level = walk.level
    if level.focus:
        _rebuild(walk, level.focus, level.place, bare=walk.floor.bare and not walk.floor.excuse)
        return
    with _rebuilding(walk):
        floor = arriving.build_floor(walk, level.place, tag=walk.floor.tag)
    floor.title = walk.floor.title
    arriving.arrive(walk, floor, arriving.on(walk, floor, None))


def toggle_bare(walk: Walk) -> None:
    level = walk.level
    if not level.focus:
        raise InputError("This level was not built around a map. &P builds one that is.")
    bare = not walk.floor.bare
    _rebuild(walk, level.focus, level.place, bare=bare, step=0)
    walk.options.bare = bare


def _rebuild(walk: Walk, name: str, place: Place, *, bare: bool, step: int = 1) -> None:
    seed = walk.seed.plus(step)
    with _rebuilding(walk):
        floor = beginning.floor_around(walk.roller, walk.ctx, name, seed, place, bare=bare)
        cell = beginning.entrance(floor.level, walk.game)
    walk.seed = seed
    if place == walk.level.place:
        floor.title, floor.tag = walk.floor.title, walk.floor.tag
    arriving.arrive(walk, floor, cell)


def go_to_place(walk: Walk) -> None:
    branches = [branch for branch in walk.game.branches.values() if not branch.removed]
    choices = [f"{b.name}:{depth}" for b in branches for depth in range(1, b.levels + 1)]
    question = "Go to which place? (such as D:7 or Lair:$)"
    go_to(walk, walk.game.place(walk.console.ask_line(question, choices)))


def go_to(walk: Walk, place: Place) -> None:
    branch = branch_of(place, walk.game)
    if not 1 <= place.depth <= branch.levels:
        raise InputError(f"{branch.name} has no level {place.depth}.")
    if place == portals.OLD_PLACE:
        raise InputError("That depends on the portal. &P makes one, given a map or a tag.")
    floor = arriving.floor_at(walk, place)
    arriving.arrive(walk, floor, arriving.on(walk, floor, None))


def forget_used_maps(walk: Walk) -> None:
    walk.ctx.state.used = Used()
    walk.say("Every map can be chosen again.")


@contextmanager
def _rebuilding(walk: Walk) -> Iterator[None]:
    """The old level's maps are free to come again. If nothing is built, nothing has changed."""
    ctx, before = walk.ctx, walk.ctx.state.used
    ctx.state.used, spent = before.copy(), Used(branch=walk.level.place.branch)
    for vault in walk.level.vaults:
        spent.add(vault.name, vault.roll.tags)
        for subvault in vault.roll.subvaults:
            spent.add(subvault.name, subvault.tags)
    ctx.state.used.game -= spent.game
    for branch, tags in spent.branches.items():
        ctx.state.used.branches.get(branch, set()).difference_update(tags)
    try:
        yield
    except InputError:
        ctx.state.used = before
        ctx.state.enter(walk.level)
        raise


def _destination_tags(walk: Walk) -> dict[str, Place]:
    """What names a portal's destination rather than one map: an old `dst`, or a portal's branch."""
    game = walk.game
    if game.era.portal_branches:
        branches = (b for b in game.branches.values() if b.portal and not b.removed)
        names = ((b, name) for b in branches for name in (b.name, b.long_name))
        return {name.lower().replace(" ", "_"): Place(b.name, 1) for b, name in names}
    whole = (s for s in walk.roller.catalog.all() if s.orient == "encompass")
    behind = (s for s in whole if walk.roller.places(s.name) == [portals.OLD_PLACE])
    tags = {tag for summary in behind for tag in summary.tags if _may_be_dst(tag)}
    return dict.fromkeys(sorted(tags), portals.OLD_PLACE)


def _may_be_dst(tag: str) -> bool:
    return not tag.startswith(("no_", "uniq", "luniq", "allow_", "water_ok", "generate_", "patrol"))


def _conjure_portal(walk: Walk, behind: Conjured) -> None:
    if walk.position not in walk.floor.portals:
        walk.step_aside(lambda feature: feature.kind in ("floor", "water"))  # to spare a stair
    feature = branch_of(behind.place, walk.game).entry_feature
    walk.level.set_feature(walk.position, feature or portals.OLD_PORTAL)
    walk.floor.portals[walk.position] = behind
    key = walk.keys.label("walk_downstairs")
    walk.say(f"A portal to {behind.map or behind.dst} opens here: {key} enters it.", "success")
    walk.look_around()


def _names(walk: Walk) -> list[str]:
    """The open file's maps first."""
    own = [source.name for source in walk.roller.file.maps]
    return list(dict.fromkeys([*own, *sorted(walk.roller.catalog.names())]))


def _one_map(walk: Walk, text: str) -> str:
    names = _names(walk)
    if text in names:
        return text
    matches = [name for name in names if text.lower() in name.lower()]
    if not matches or not text:
        raise InputError(f"No map is called '{text}'{did_you_mean(text, names) or '.'}")
    if len(matches) > 1:
        more = f" and {len(matches) - _MOST_MATCHES} more" * (len(matches) > _MOST_MATCHES)
        raise InputError(f"'{text}' could be {', '.join(matches[:_MOST_MATCHES])}{more}.")
    return matches[0]
