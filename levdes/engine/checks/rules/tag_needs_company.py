"""A tag lacks the tag that it goes with.

`decor` goes with `extra`, and `luniq` means nothing without `allow_dup`.

    TAGS: decor extra allow_dup luniq
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_NEEDS = {
    "decor": ("extra", "decoration should not take the place of a real vault"),
    "luniq": ("allow_dup", "without it the map is already limited to once a game"),
}


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    for tag, (other, reason) in _NEEDS.items():
        excused = tag == "decor" and any(t.startswith("temple_overflow") for t in checked.tags)
        if tag in checked.tags and other not in checked.tags and not excused:
            message = f"{tag} goes with {other}: {reason}"
            yield Fault(message, f"Add the tag {other}.", at=checked.locate(tag, "TAGS"))


RULE = Rule("tag-needs-company", "style", "hint", __doc__, in_map=find)
