"""Portals of both forms: an old marker whose `dst` is a tag, and a branch of their own."""

from contextlib import suppress
from functools import partial

from levdes.core.errors import InputError, did_you_mean
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_stairs import at_bottom
from levdes.engine.roll.summary import Summary
from levdes.walk import arriving
from levdes.walk.arriving import Journey
from levdes.walk.descriptions import feature_phrase
from levdes.walk.state import Entrance, Walk

OLD_PORTAL = "enter_portal_vault"
OLD_PLACE = Place("Port", 1)
_BUILT_WITHOUT_MAPS = ("Abyss", "Pan", "Lab", "Zig")
_NO_DST = "This portal has no destination: it needs a marker with a dst."


def branch_behind(walk: Walk, entrance: str) -> Branch:
    for branch in walk.game.branches.values():
        if branch.entry_feature == entrance and not branch.removed:
            return branch
    raise InputError(
        f"This {feature_phrase(entrance, walk.game)} leads nowhere in {walk.game.label}."
    )


def way_in(walk: Walk) -> Journey:
    """Through the portal underfoot. Raises InputError if it has no destination."""
    entrance = Entrance(walk.floor, walk.position)
    name, conjured = walk.level.feature_at(*walk.position), walk.floor.portals.get(walk.position)
    place = conjured.place if conjured else _place_behind(walk, name)
    if conjured and conjured.map:
        old_tag = conjured.dst if place == OLD_PLACE else ""
        onward: Journey = partial(_visit, walk, place, conjured.map, old_tag)
    elif place == OLD_PLACE:
        onward = _tagged_level(walk, conjured.dst if conjured else "")
    else:
        onward = _branch_level(walk, place)

    def journey() -> None:
        if name == "enter_ziggurat":  # it has no marker: the game itself closes it
            walk.level.set_feature(entrance.cell, "stone_arch")
        walk.portal_entrances.append(entrance)
        onward()

    return journey


def _place_behind(walk: Walk, portal: str) -> Place:
    """From 0.11 to 0.13 portals were branches, but shared one feature and had a `dst` each."""
    if portal != OLD_PORTAL or not walk.game.era.portal_branches:
        return Place(branch_behind(walk, portal).name, 1)
    if dst := walk.markers.property_at(walk.position, "dst"):
        return walk.game.place(dst)
    raise InputError(_NO_DST)


def way_on(walk: Walk, branch: Branch) -> Journey | None:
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
    if place == OLD_PLACE and arriving.names_a_destination(walk, walk.position):
        return _tagged_level(walk, walk.floor.tag or "")
    if "up" not in feature.kind and not at_bottom(place, walk.game):
        return partial(_visit, walk, Place(place.branch, place.depth + 1))
    raise InputError(
        f"Stairs lead nowhere in a portal vault. Its way out is {branch.exit_feature}."
    )


def _way_back(walk: Walk) -> Journey:
    if not walk.portal_entrances:
        raise InputError(
            "This is the way out. You came in by no portal, so there is none to return to."
        )
    return lambda: arriving.arrive(walk, *walk.portal_entrances.pop())


def _tagged_level(walk: Walk, tag: str = "") -> Journey:
    cell = walk.position
    dst = walk.markers.property_at(cell, "dst")
    tag = dst.strip().replace(" ", "_") or tag
    if not tag:
        raise InputError(_NO_DST)
    candidates = list(walk.roller.catalog.tagged(tag))
    if not candidates:
        tags = {other for summary in walk.roller.catalog.all() for other in summary.tags}
        hint = did_you_mean(tag, tags) or "."
        raise InputError(f"This portal has no destination: no map has the tag '{tag}'{hint}")
    title = walk.markers.property_at(cell, "dstname")
    return partial(_visit_one_of, walk, OLD_PLACE, candidates, tag, title)


def _branch_level(walk: Walk, place: Place) -> Journey:
    candidates = _destinations(walk, place)
    if not candidates and place.branch not in _BUILT_WITHOUT_MAPS:
        raise InputError(
            f"This portal has no destination: no encompass map has DEPTH: {place.branch}."
        )
    return partial(_visit_one_of, walk, place, candidates)


def _destinations(walk: Walk, place: Place) -> list[Summary]:
    """The whole-level maps that the game would build at a place."""
    game, selector = walk.game, selector_of(walk.ctx)
    whole = (summary for summary in walk.roller.catalog.all() if summary.orient == "encompass")
    return [
        summary
        for summary in whole
        if summary.place.allows(place, game)
        or (summary.depths.allows(place, game) and not selector.kept_from_depth(summary, place))
    ]


def _visit_one_of(
    walk: Walk, place: Place, candidates: list[Summary], tag: str = "", title: str = ""
) -> None:
    """The maps to test are those of the open file. With none, the builder picks."""
    own = (summary for summary in candidates if walk.roller.file.find(summary.name))
    left = {s.name: weight for s in own if (weight := s.weight(place, walk.game)) > 0}
    while len(left) > 1:
        name = list(left)[walk.ctx.dice.weighted(list(left.values()))]
        del left[name]
        with suppress(arriving.TurnedDown):
            return _visit(walk, place, name, tag, title)
    return _visit(walk, place, next(iter(left), None), tag, title)


def _visit(
    walk: Walk, place: Place, around: str | None = None, tag: str = "", title: str = ""
) -> None:
    floor = arriving.build_floor(walk, place, around=around, tag=tag or None)
    floor.title = title or tag.replace("_", " ") or floor.title
    arriving.arrive(walk, floor, arriving.on(walk, floor, "stone_arch"))
