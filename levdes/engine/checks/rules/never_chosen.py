"""The game loads the map, but nothing can ever choose it.

A map is chosen by its PLACE, by its DEPTH, or because the builder or another map asks for one of
its tags or for its name. The usual causes are:

- no DEPTH or PLACE, and tags that nothing asks for;
- a DEPTH whose exclusions leave no level;
- a DEPTH, but also a tag that rules out choosing by depth, such as `unrand`;
- an arrival vault with no ORIENT: it is placed first, when a minivault has no floor to go on.

For example:

    TAGS: arrival

needs

    ORIENT: float

A map with `WEIGHT: 0` is taken to be switched off on purpose.
"""

from collections.abc import Iterator

from levdes.engine.checks import tags
from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.subject import Subject
from levdes.engine.checks.survey import Survey
from levdes.engine.level.rules import rules_of


def find(survey: Survey) -> Iterator[Fault]:
    subject = survey.subject
    summary, game = subject.summary, subject.game
    if summary.problems or summary.approximate or not subject.in_main_game:
        return
    if summary.weights and not any(odds.value for odds in summary.weights):
        return
    if game.era.arrival_tag in subject.tags and not any(roll.orient for roll in survey.rolls):
        if survey.built and "dummy" not in subject.tags:
            yield Fault("an arrival vault with no ORIENT is never placed", "Add ORIENT: float.")
    elif not summary.place and (why := _not_by_depth(subject)) and not _asked_for(subject):
        fix = "Give it a DEPTH, or a tag that something asks for."
        yield Fault(f"this map is never chosen: {why}, and nothing asks for its tags", fix)


def _not_by_depth(subject: Subject) -> str | None:
    depths, game = subject.summary.depths, subject.game
    if not depths:
        return "it has no DEPTH or PLACE"
    named = [each for each in depths.ranges if not each.deny]
    # A range past a branch's end, or in a branch that levdes does not know, is another matter.
    if all(each.places(game) for each in named) and not depths.places(game):
        return "its DEPTH excludes every level"
    barred = rules_of(game).not_by_depth
    for tag in sorted(subject.tags):
        if tag in barred or tag.endswith("entry") or tag.startswith("temple_"):
            return f"the tag '{tag}' rules out choosing it by DEPTH"
    return None


def _asked_for(subject: Subject) -> bool:
    game, text = subject.game, subject.roller.file.text
    own = [tag for tag in subject.tags if not tags.is_flag(tag, game)]
    if any(tags.is_selector(tag, game) or tag.startswith("chance_") for tag in subject.tags):
        return True
    # The builder asks for a lord of Pandemonium by name, and builds some tags from parts.
    lords = game.names("monster").names
    if any(tag in game.tags or tag.replace("_", " ") in lords for tag in own):
        return True
    if own and not game.dat:  # some file that is not at hand may ask
        return True
    by_tag = any(tags.is_asked_for(tag, text, game, in_part=True) for tag in own)
    return by_tag or tags.is_asked_for(subject.name, text, game, in_part=True)


RULE = Rule("never-chosen", "never-placed", "warning", __doc__, in_map=find)
