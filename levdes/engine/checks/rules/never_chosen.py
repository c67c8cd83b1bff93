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

from levdes.engine.checks.facts import tag_meanings
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    summary, game = checked.summary, checked.game
    if summary.problems or summary.approximate or not checked.in_main_game:
        return
    if summary.weights and not any(odds.value for odds in summary.weights):
        return
    if game.era.arrival_tag in checked.tags and not any(roll.orient for roll in map_rolls.rolls):
        if map_rolls.built and "dummy" not in checked.tags:
            yield Fault("an arrival vault with no ORIENT is never placed", "Add ORIENT: float.")
    elif not summary.place and (why := _not_by_depth(checked)) and not _asked_for(checked):
        fix = "Give it a DEPTH, or a tag that something asks for."
        yield Fault(f"this map is never chosen: {why}, and nothing asks for its tags", fix)


def _not_by_depth(checked: CheckedMap) -> str | None:
    depths, game = checked.summary.depths, checked.game
    if not depths:
        return "it has no DEPTH or PLACE"
    named = [each for each in depths.ranges if not each.deny]
    # A range past a branch's end, or in a branch that levdes does not know, is another matter.
    if all(each.places(game) for each in named) and not depths.places(game):
        return "its DEPTH excludes every level"
    barred = game.builder_traits.not_by_depth
    for tag in sorted(checked.tags):
        if tag in barred or tag.endswith("entry") or tag.startswith("temple_"):
            return f"the tag '{tag}' rules out choosing it by DEPTH"
    return None


def _asked_for(checked: CheckedMap) -> bool:
    game, file = checked.game, checked.roller.file
    own = [tag for tag in checked.tags if not tag_meanings.is_flag(tag, game)]
    if any(
        tag_meanings.is_selector(game, tag) or tag.startswith("chance_") for tag in checked.tags
    ):
        return True
    # The builder asks for a lord of Pandemonium by name, and builds some tags from parts.
    lords = game.names("monster").names
    if any(tag_meanings.is_known(game, tag) or tag.replace("_", " ") in lords for tag in own):
        return True
    if own and not game.dat:  # some file that is not at hand may ask
        return True
    by_tag = any(tag_meanings.is_asked_for(tag, file, game, in_part=True) for tag in own)
    return by_tag or tag_meanings.is_asked_for(checked.name, file, game, in_part=True)


RULE = Rule("never-chosen", "never-placed", "warning", __doc__, in_map=find)
