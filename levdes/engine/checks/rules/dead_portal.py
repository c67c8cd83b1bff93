"""A portal leads nowhere: no map can be built on its far side.

In old games a portal's marker names the tag of its destination in `dst`. In modern ones the portal
is the entrance of a branch, and some map must have that branch as its DEPTH or PLACE.

    KFEAT:  O = enter_portal_vault
    MARKER: O = lua:one_way_stair { dst = "my_cavern" }

Tag the destination `my_cavern`. Without a game folder only the file itself is searched, and the
finding is a hint.
"""

from collections.abc import Iterator

from levdes.core.topics import memoised
from levdes.engine.checks.facts.geometry import PORTAL, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.des_file import DesFile

_BUILT_BY_THE_GAME = ("Abyss", "Pan", "Lab", "Zig", "Port")


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll, roller = geometry.roll, geometry.checked.roller
    for x, y in geometry.board.cells(geometry.where(PORTAL)):
        feature = roll.feature_at(x, y)
        if geometry.game.era.portal_branches:
            fault = _lacks_branch_maps(feature, roller, roller.file)
        elif feature == "enter_portal_vault":
            marked = [m.properties for m in roll.markers if (m.x, m.y) == (x, y)]
            fault = _lacks_tagged_maps([p["dst"] for p in marked if "dst" in p], geometry)
        else:
            continue
        if fault:
            yield Fault(
                f"this portal leads nowhere: {fault}",
                "Write a destination map, or correct the portal.",
                geometry.board.bit((x, y)),
                severity=None if geometry.game.dat else "hint",
            )


@memoised(maxsize=64)
def _lacks_branch_maps(feature: str, roller: Roller, _file: DesFile) -> str | None:
    game = roller.game
    branch = next((b for b in game.branches.values() if b.entry_feature == feature), None)
    if not branch or branch.name in _BUILT_BY_THE_GAME:
        return None
    place = Place(branch.name, 1)
    # Loading all of the game's maps is slow, and the far side is usually in the same file.
    for maps in roller.catalog.own, roller.catalog.all:
        if any(s.depths.allows(place, game) or s.place.allows(place, game) for s in maps()):
            return None
    return f"no map has {branch.name} as its DEPTH or PLACE"


def _lacks_tagged_maps(destinations: list[object], geometry: RollGeometry) -> str | None:
    if not destinations:
        return None if geometry.roll.markers else "it has no marker with a dst"
    tag, catalog = str(destinations[0]).strip().replace(" ", "_"), geometry.checked.roller.catalog
    if catalog.subvaults(tag) or catalog.named(tag) or tag in ("bazaar", "ziggurat"):
        return None
    return f"no map is tagged '{tag}'"


RULE = Rule("dead-portal", "no-exit", "warning", __doc__, in_roll=find)
