"""Floor on the edge of a vault is sealed in wherever the level has rock beside it.

The builder digs only to a vault's `@` and to doors on its edge; with none of those, to a few open
cells of its own choice, which can be water. Other floor on the edge is joined only by luck, and the
builder does not look inside a vault that is not `transparent`.

    MAP
    xxx@xxx
    ..x.xxx
    xxxxxxx
    ENDMAP

Put an `@` on the pocket, join it to the rest, or leave it out of the map. Only a pocket with up to
three cells on the edge is reported. It is a hint if less than a quarter of rolls have it, or if the
game marks closets itself.
"""

from collections.abc import Iterator

from levdes.core.findings import Severity
from levdes.engine.checks.facts.geometry import GOALS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.level.exits import ALL_OPENINGS_BELOW, gets_chosen_exits, open_edge

_NARROW = 3
_OFTEN = 0.25
_WITHOUT_ROCK = ("Shoals", "Swamp", "Vaults")
"""The first two are open country, and the last sets each room on floor."""
_MESSAGE = "nothing joins {cells} on the edge to the level, so rock there would seal them in"
_FIX = "Put an @ on the pocket, join it to the rest, or leave it out of the map."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    checked, place = geometry.checked, geometry.place
    if geometry.encompass or geometry.roll.tags & {"transparent", "passable", "no_exits"}:
        return
    if not checked.stands_alone or not checked.teleports_at(place):
        return
    mouths = geometry.rim & geometry.walkable & ~geometry.entrances
    if not mouths or place.branch in _WITHOUT_ROCK:
        return
    is_chosen = not geometry.entrances and gets_chosen_exits(geometry.roll, geometry.game)
    openings = open_edge(geometry.roll, geometry.game) if is_chosen else 0
    is_sure = openings.bit_count() < ALL_OPENINGS_BELOW
    joined = geometry.entrances | geometry.ways_out | (openings if is_sure else 0)
    for zone in geometry.zones(mouths & ~joined):
        if zone & joined or any(zone & start for start, _ in geometry.transporters):
            continue
        # A shore is no pocket, unless it is the vault's only way in.
        is_only_way = not geometry.entrances and not mouths & ~zone and zone & ~geometry.rim
        around = zone if is_only_way else geometry.board.flood(zone, geometry.flyable)
        if (around & geometry.rim).bit_count() <= _NARROW and zone & geometry.landings:
            harmless = geometry.game_marks_closets and not zone & geometry.where(GOALS)
            severity: Severity | None = "hint" if harmless else None
            yield Fault(_MESSAGE, _FIX, zone, severity=severity, matters_from=_OFTEN)


RULE = Rule("edge-pocket", "closet", "warning", __doc__, in_roll=find)
