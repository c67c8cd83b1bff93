"""Stairs, hatches, branch entrances and transporters."""

from functools import partial

from levdes.core.bitboard import Cell
from levdes.core.errors import InputError
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.level.place_stairs import at_bottom, branch_of, in_a_hell
from levdes.engine.state.events import Event
from levdes.engine.state.level import BOARD
from levdes.engine.state.terrain_sets import of_kind
from levdes.walk import arriving, portals
from levdes.walk.arriving import Journey, floor_at
from levdes.walk.moves import trap_at
from levdes.walk.state import Entrance, Walk
from levdes.walk.visited_level import VisitedLevel

_UP = ("stair_up", "hatch_up", "branch_exit", "portal_exit")
_DOWN = ("stair_down", "hatch_down", "branch_entry", "portal_entry")


def known_ways(walk: Walk, *, up: bool) -> list[Cell]:
    """The way out of a branch counts as up, though in the old hells it is a gate to Hell."""
    cells = of_kind(walk.known, walk.game, *(_UP if up else _DOWN))
    exits = walk.known.cells_of(branch_of(walk.level.place, walk.game).exit_feature or "")
    return BOARD.cells(cells | exits if up else cells & ~exits)


def go_up(walk: Walk) -> None:
    _climb(walk, "<")


def go_down(walk: Walk) -> None:
    _climb(walk, ">")


def _climb(walk: Walk, key: str) -> None:
    feature = walk.feature(walk.position)
    kinds = _UP if key == "<" else _DOWN
    gateway = feature.kind in (*_UP, *_DOWN) and feature.glyph not in "<>"
    shaft = key == ">" and "shaft" in trap_at(walk, walk.position)
    if feature.kind == "transporter":
        use_transporter(walk)
    elif feature.kind in kinds or gateway or shaft:
        _depart(walk, _journey(walk))
    elif feature.kind == "shop":
        walk.console.show("cell")
    else:
        walk.say(f"You can't go {'up' if key == '<' else 'down'} here.")


def use_transporter(walk: Walk) -> None:
    landing = walk.level.transporters.get(walk.position)
    if not landing:
        walk.say("This transporter leads nowhere: no marker names its landing.", "warning")
    elif walk.feature(landing).solid:
        walk.say("This transporter's landing is blocked.", "warning")
    else:
        walk.say("The transporter takes you to its landing.")
        walk.move_to(landing)
        walk.end_turn()


def _depart(walk: Walk, journey: Journey) -> None:
    cell, level = walk.position, walk.level
    overruled = walk.overrules(cell, "veto_stair")
    if overruled is False or (not overruled and walk.overrules(cell, "veto_level_change") is False):
        return
    before, entrances = level.copy(), walk.portal_entrances.copy()
    walk.taking_stairs = True
    walk.markers.fire(Event("player_climb", cell))
    walk.markers.fire(Event("leave_level"))
    walk.taking_stairs = False
    try:
        journey()
    except InputError:
        # A one-way portal has already closed, but it never took the @ anywhere.
        level.restore(before)
        walk.portal_entrances = entrances
        walk.markers.activate()
        raise
    walk.end_turn()


def _journey(walk: Walk) -> Journey:
    """Where the stair underfoot leads. Raises InputError if that is nowhere."""
    feature, place = walk.feature(walk.position), walk.level.place
    branch = branch_of(place, walk.game)
    if branch.portal and (journey := portals.way_on(walk, branch)):
        return journey
    if feature.kind == "portal_entry" or walk.position in walk.floor.portals:
        return portals.way_in(walk)
    if feature.kind == "portal_exit":
        raise InputError(f"This exit belongs behind a portal: at {place} it leads nowhere.")
    if feature.kind == "branch_exit" or feature.name == branch.exit_feature:
        return _way_out(walk, branch)
    if feature.kind == "branch_entry":
        return _way_in(walk, feature.name)
    upward = feature.kind in _UP
    if upward and (place.depth == 1 or in_a_hell(place, walk.game)):
        return _way_out(walk, branch)
    if not upward and at_bottom(place, walk.game):
        raise InputError(f"{place} is the last level of its branch, so this leads nowhere.")
    target = Place(place.branch, place.depth + (-1 if upward else 1))
    if feature.kind.startswith("stair"):
        return partial(_by_stair, walk, target, feature.name)
    return partial(_by_hatch, walk, target, walk.markers.property_at(walk.position, "_hatch_name"))


def _by_stair(walk: Walk, place: Place, stair: str) -> None:
    floor = floor_at(walk, place)
    up = "_up_" in stair
    partner = stair.replace("_up_", "_down_") if up else stair.replace("_down_", "_up_")
    if in_a_hell(place, walk.game):  # where every way up leads out
        partner = branch_of(place, walk.game).exit_feature or partner
    walk.say(f"You climb {'up' if up else 'down'}wards.")
    cell = arriving.on(walk, floor, partner, kind="stair_down" if up else "stair_up")
    arriving.arrive(walk, floor, cell)


def _by_hatch(walk: Walk, place: Place, name: str) -> None:
    """A hatch comes out where its marker says, or else anywhere; but always at the same cell."""
    hatches, floor = walk.floor.hatches, floor_at(walk, place)
    if walk.position not in hatches:
        named = arriving.marked(floor, "_hatch_dest_name", name) if name else None
        hatches[walk.position] = named or arriving.anywhere(walk, floor)
    walk.say("You pass through, and there is no way back where you come out.")
    arriving.arrive(walk, floor, hatches[walk.position])


def _way_in(walk: Walk, entrance: str) -> Journey:
    branch = portals.branch_behind(walk, entrance)

    def journey() -> None:
        floor = floor_at(walk, Place(branch.name, 1))
        walk.branch_entrances[branch.name] = Entrance(walk.floor, walk.position)
        arriving.arrive(walk, floor, arriving.on(walk, floor, branch.exit_feature))

    return journey


def _way_out(walk: Walk, branch: Branch) -> Journey:
    parent = branch.parent
    if not parent:
        raise InputError("This is the way out of the dungeon: a game would end here.")

    def journey() -> None:
        known = walk.branch_entrances.get(branch.name)
        if known and known.floor in walk.floors.values():
            arriving.arrive(walk, *known)
        else:
            usual = Place(parent, min(branch.entry_depths, default=1))
            plan = walk.ctx.state.builder.plan
            floor = floor_at(walk, plan.entrances.get(branch.name, usual) if plan else usual)
            _open_entrance(walk, floor, branch.entry_feature)
            arriving.arrive(walk, floor, arriving.on(walk, floor, branch.entry_feature))

    return journey


def _open_entrance(walk: Walk, floor: VisitedLevel, entrance: str | None) -> None:
    """A wizard can leave a branch that this game lacks, or whose gate is still a marked arch."""
    level = floor.level
    if entrance and not level.cells_of(entrance):
        cell = arriving.marked(floor, "feat", entrance) or arriving.anywhere(walk, floor)
        level.set_feature(cell, entrance)
