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

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import GOALS, Scene
from levdes.engine.level.exits import ALL_OPENINGS_BELOW, gets_chosen_exits, open_edge
from levdes.findings import Severity

_NARROW = 3
_OFTEN = 0.25
_WITHOUT_ROCK = ("Shoals", "Swamp", "Vaults")
"""The first two are open country, and the last sets each room on floor."""
_MESSAGE = "nothing joins {cells} on the edge to the level, so rock there would seal them in"
_FIX = "Put an @ on the pocket, join it to the rest, or leave it out of the map."


def find(scene: Scene) -> Iterator[Fault]:
    subject, place = scene.subject, scene.place
    if scene.encompass or scene.roll.tags & {"transparent", "passable", "no_exits"}:
        return
    if not subject.stands_alone or not subject.teleports_at(place):
        return
    mouths = scene.rim & scene.walkable & ~scene.entrances
    if not mouths or place.branch in _WITHOUT_ROCK:
        return
    is_chosen = not scene.entrances and gets_chosen_exits(scene.roll, scene.game)
    openings = open_edge(scene.roll, scene.game) if is_chosen else 0
    is_sure = openings.bit_count() < ALL_OPENINGS_BELOW
    joined = scene.entrances | scene.ways_out | (openings if is_sure else 0)
    for zone in scene.zones(mouths & ~joined):
        if zone & joined or any(zone & start for start, _ in scene.transporters):
            continue
        # A shore is no pocket, unless it is the vault's only way in.
        is_only_way = not scene.entrances and not mouths & ~zone and zone & ~scene.rim
        around = zone if is_only_way else scene.board.flood(zone, scene.flyable)
        if (around & scene.rim).bit_count() <= _NARROW and zone & scene.landings:
            harmless = scene.game_marks_closets and not zone & scene.where(GOALS)
            severity: Severity | None = "hint" if harmless else None
            yield Fault(_MESSAGE, _FIX, zone, severity=severity, matters_from=_OFTEN)


RULE = Rule("edge-pocket", "closet", "warning", __doc__, in_roll=find)
