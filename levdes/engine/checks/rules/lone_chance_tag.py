"""A map has a `chance_` tag but no CHANCE.

Maps that share such a tag are rolled for once, together, with the CHANCE that each must carry.

    TAGS:   chance_my_shrines
    CHANCE: 5%
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.survey import Survey


def find(survey: Survey) -> Iterator[Fault]:
    subject = survey.subject
    if subject.summary.chances or subject.summary.approximate:
        return
    for tag in sorted(subject.tags):
        if tag.startswith("chance_") and (at := subject.locate(tag, "TAGS")):
            yield Fault(f"{tag} groups maps by CHANCE, and this one has none", "Add CHANCE.", at=at)


RULE = Rule("lone-chance-tag", "style", "hint", __doc__, in_map=find)
