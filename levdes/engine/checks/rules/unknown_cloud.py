"""A fog machine names a cloud that the game does not have.

The name is looked up only when the machine first fires, so the error reaches a player.

    MARKER: A = lua:fog_machine { cloud_type = "poisonous gas", pow_max = 4, delay = 30, size = 2 }

Use the game's name for the cloud, here `poison gas`.
"""

from collections.abc import Iterator

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_ANY = ("random", "debugging")


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.roll.markers:
        return
    known = geometry.game.names("cloud")
    for cloud, markers in geometry.named_cells("cloud_type").items():
        if known.coverage != "none" and cloud.lower() not in known.names and cloud not in _ANY:
            at = geometry.checked.locate(cloud, "MARKER") or geometry.checked.position_of(
                markers[0].origin
            )
            yield Fault(f"unknown cloud '{cloud}'{did_you_mean(cloud, known.names)}", at=at)


RULE = Rule("unknown-cloud", "bad-name", "warning", __doc__, in_roll=find)
