"""Floor on the edge of a vault is sealed in wherever the level has something solid beside it.

The builder digs passages only to a vault's `@` and to doors on its edge. If there are none, it
picks a few open cells of the edge, which can be water. Other floor on the edge is joined only by
luck: rock, the Swamp's mangroves or a cliff in the Shoals may lie against it.

    MAP
    xxx@xxx
    ..x.xxx
    xxxxxxx
    ENDMAP

Put an `@` on the pocket, join it to the rest, or leave it out of the map.

levdes places the vault in some of the branch's layouts to see. It is a warning, with its rate, if
the pocket is sealed in one level of ten or more of those that the builder accepts. Otherwise it
is a hint.
"""

from collections.abc import Iterator
from dataclasses import replace

from levdes.engine.checks.facts.geometry import GOALS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.level.exits import ALL_OPENINGS_BELOW, gets_chosen_exits, open_edge

_OFTEN = 0.1
_FEWEST_LEVELS = 10
_MESSAGE = "nothing joins {cells} on the edge to the level"
_FIX = "Put an @ on the pocket, join it to the rest, or leave it out of the map."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    checked = geometry.checked
    if geometry.encompass or not checked.stands_alone or not checked.teleports_at(geometry.place):
        return
    if not (mouths := geometry.rim & geometry.walkable & ~geometry.entrances):
        return
    is_chosen = not geometry.entrances and gets_chosen_exits(geometry.roll, geometry.game)
    openings = open_edge(geometry.roll, geometry.game) if is_chosen else 0
    is_sure = openings.bit_count() < ALL_OPENINGS_BELOW
    joined = geometry.entrances | geometry.ways_out | (openings if is_sure else 0)
    for zone in geometry.zones(mouths & ~joined):
        if not zone & (geometry.landings | geometry.where(GOALS)):
            continue
        # The zone with most of the openings is the map itself, and a shore is no pocket.
        is_body = not geometry.entrances and _holds_most(zone, openings or mouths)
        around = (
            zone if _is_only_way(geometry, zone) else geometry.board.flood(zone, geometry.flyable)
        )
        is_joined = around & joined or any(zone & start for start, _ in geometry.transporters)
        if not (is_joined or is_body or (around != zone and _holds_most(around, openings))):
            yield Fault(_MESSAGE, _FIX, zone, matters_from=_OFTEN)


def _holds_most(zone: int, openings: int) -> bool:
    return 2 * (zone & openings).bit_count() > openings.bit_count()


def _is_only_way(geometry: RollGeometry, zone: int) -> bool:
    """Whether the vault has no other way in on foot, and more to it than its edge."""
    mouths = geometry.rim & geometry.walkable
    return not geometry.entrances and not mouths & ~zone and bool(zone & ~geometry.rim)


def measure(geometry: RollGeometry, fault: Fault) -> tuple[Fault, float]:
    # Imported here, as few maps have a pocket and the builder is slow to load.
    from levdes.engine.level.edge_pockets import measure_sealing

    unsealed = f"{_MESSAGE}, so anything solid there would seal them in"
    hint = replace(fault, message=unsealed, severity="hint")
    checked, branch = geometry.checked, geometry.place.branch
    role = next((each.role for each in checked.placings if geometry.place in each.places), None)
    if not role or role == "room" or checked.is_piece or geometry.game.branches[branch].portal:
        return hint, 1
    loaded, flying = checked.roller.loaded, not _is_only_way(geometry, fault.cells)
    levels, sealed = measure_sealing(geometry.roll, fault.cells, role, branch, loaded, flying)
    if not sealed or levels < _FEWEST_LEVELS:
        return hint, 1
    message = f"{_MESSAGE}: {sealed} of {levels} built levels of {branch} sealed some in"
    return replace(fault, message=message, matters_from=_OFTEN), sealed / levels


RULE = Rule("edge-pocket", "closet", "warning", __doc__, in_roll=find, measure=measure)
