"""A map has a `chance_` tag but no CHANCE.

Maps that share such a tag are rolled for once, together, with the CHANCE that each must carry.

    TAGS:   chance_my_shrines
    CHANCE: 5%
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if checked.summary.chances or checked.summary.approximate:
        return
    for tag in sorted(checked.tags):
        if tag.startswith("chance_") and (at := checked.locate(tag, "TAGS")):
            yield Fault(f"{tag} groups maps by CHANCE, and this one has none", "Add CHANCE.", at=at)


RULE = Rule("lone-chance-tag", "style", "hint", __doc__, in_map=find)
