"""A tag lacks the tag that it goes with.

`decor` goes with `extra`, and `luniq` means nothing without `allow_dup`.

    TAGS: decor extra allow_dup luniq
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.survey import Survey

_NEEDS = {
    "decor": ("extra", "decoration should not take the place of a real vault"),
    "luniq": ("allow_dup", "without it the map is already limited to once a game"),
}


def find(survey: Survey) -> Iterator[Fault]:
    subject = survey.subject
    for tag, (other, reason) in _NEEDS.items():
        excused = tag == "decor" and any(t.startswith("temple_overflow") for t in subject.tags)
        if tag in subject.tags and other not in subject.tags and not excused:
            message = f"{tag} goes with {other}: {reason}"
            yield Fault(message, f"Add the tag {other}.", at=subject.locate(tag, "TAGS"))


RULE = Rule("tag-needs-company", "style", "hint", __doc__, in_map=find)
