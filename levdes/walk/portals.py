"""Portals of both forms: an old marker whose `dst` is a tag, and a branch of their own."""

from collections.abc import Callable
from functools import partial

from levdes.engine.game.places import Branch, Place
from levdes.engine.level.stairs import at_bottom
from levdes.engine.roll.summary import Summary
from levdes.errors import InputError, did_you_mean
from levdes.walk import arriving
from levdes.walk.floor import Conjured
from levdes.walk.names import feature_phrase
from levdes.walk.state import Entrance, Walk

OLD_PORTAL = "enter_portal_vault"
OLD_PLACE = Place("Port", 1)


def branch_behind(walk: Walk, entrance: str) -> Branch:
    for branch in walk.game.branches.values():
        if branch.entry_feature == entrance and not branch.removed:
            return branch
    raise InputError(
        f"This {feature_phrase(entrance, walk.game)} leads nowhere in {walk.game.label}."
    )


def way_in(walk: Walk) -> Callable[[], None]:
    """Through the portal underfoot. Raises InputError if it has no destination."""
    entrance = Entrance(walk.floor, walk.position)
    name = walk.level.feature_at(*walk.position)
    branch = branch_behind(walk, name)
    onward = _tagged_level(walk) if name == OLD_PORTAL else _branch_level(walk, branch)

    def journey() -> None:
        walk.portal_entrances.append(entrance)
        onward()

    return journey


def way_on(walk: Walk, branch: Branch) -> Callable[[], None] | None:
    """Where the feature underfoot leads inside a portal; None for a further portal."""
    feature, place = walk.feature(walk.position), walk.level.place
    if feature.name == "exit_through_abyss":
        return partial(_visit, walk, Place("Abyss", 1))
    if feature.name == branch.exit_feature or feature.kind == "portal_exit":
        return _way_back(walk)
    if feature.name == "transit_pandemonium":
        return partial(_visit, walk, place)
    if feature.name.startswith("enter_"):
        return None
    if walk.floor.tag and walk.markers.property_at(walk.position, "dstname"):
        return _tagged_level(walk, walk.floor.tag)
    if "up" not in feature.kind and not at_bottom(place, walk.game):
        return partial(_visit, walk, Place(place.branch, place.depth + 1))
    raise InputError(
        f"Stairs lead nowhere in a portal vault. Its way out is {branch.exit_feature}."
    )


def _way_back(walk: Walk) -> Callable[[], None]:
    if not walk.portal_entrances:
        raise InputError(
            "This is the way out. You came in by no portal, so there is none to return to."
        )
    return lambda: arriving.arrive(walk, *walk.portal_entrances.pop())


def _tagged_level(walk: Walk, tag: str = "") -> Callable[[], None]:
    cell = walk.position
    dst = walk.floor.portals.get(cell, Conjured()).dst or walk.markers.property_at(cell, "dst")
    tag = dst.strip().replace(" ", "_") or tag
    if not tag:
        raise InputError("This portal has no destination: it needs a marker with a dst.")
    candidates = list(walk.roller.catalog.tagged(tag))
    if not candidates:
        tags = {other for summary in walk.roller.catalog.all() for other in summary.tags}
        hint = did_you_mean(tag, tags) or "."
        raise InputError(f"This portal has no destination: no map has the tag '{tag}'{hint}")
    title = walk.markers.property_at(cell, "dstname") or tag.replace("_", " ")
    return partial(_visit, walk, OLD_PLACE, _favourite(walk, OLD_PLACE, candidates), tag, title)


def _branch_level(walk: Walk, branch: Branch) -> Callable[[], None]:
    place = Place(branch.name, 1)
    candidates = destinations(walk, place)
    if not candidates and branch.name not in ("Abyss", "Pan", "Lab", "Zig"):
        raise InputError(
            f"This portal has no destination: no encompass map has DEPTH: {branch.name}."
        )
    return partial(_visit, walk, place, _favourite(walk, place, candidates))


def destinations(walk: Walk, place: Place) -> list[Summary]:
    """The whole-level maps that name a place."""
    return [
        summary
        for summary in walk.roller.catalog.all()
        if summary.orient == "encompass"
        and any(d.allows(place, walk.game) for d in (summary.depths, summary.place))
    ]


def _favourite(walk: Walk, place: Place, candidates: list[Summary]) -> str | None:
    """The map to test: a wizard's choice, or one from the open file. None leaves it to chance."""
    if chosen := walk.floor.portals.get(walk.position, Conjured()).map:
        return chosen
    own = [summary for summary in candidates if walk.roller.file.find(summary.name)]
    weights = [summary.weight(place, walk.game) for summary in own]
    return own[walk.play.dice.weighted(weights)].name if any(weights) else None


def _visit(
    walk: Walk, place: Place, around: str | None = None, tag: str | None = None, title: str = ""
) -> None:
    floor = arriving.build_floor(walk, place, around=around, tag=tag)
    floor.title = title or floor.title
    arriving.arrive(walk, floor, arriving.on(walk, floor, "stone_arch"))
