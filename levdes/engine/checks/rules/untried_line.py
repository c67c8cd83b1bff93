"""A header that no roll reached holds a name or a form that the game would refuse.

No roll enters a branch for a place where the map cannot appear, or one that hangs on a detail of
the game in progress. Such lines are read all the same.

    : if you.hp() > 100 then
    MONS: orc wizzard
    : end
"""

from collections.abc import Callable, Iterator
from typing import Any

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.game import Game
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.specs.features import parse_features
from levdes.engine.specs.items import parse_items
from levdes.engine.specs.monsters import parse_monsters
from levdes.engine.specs.transform_specs import parse_keyed
from levdes.engine.syntax.headers import pieces

_PARSERS: dict[str, Callable[[str, Game], Parsed[Any]]] = {
    "MONS": parse_monsters,
    "KMONS": parse_monsters,
    "ITEM": parse_items,
    "KITEM": parse_items,
    "KFEAT": parse_features,
}


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not checked.lua or not map_rolls.built:
        return
    reached = {step.origin.line for steps in map_rolls.runs for step in steps}
    problems = [*checked.summary.problems, *(p for roll in map_rolls.rolls for p in roll.problems)]
    reached.update(problem.line for problem in problems)
    for header in checked.source.headers(*_PARSERS):
        if reached.isdisjoint(range(header.line, header.last_line + 1)):
            for start, text in pieces(header):
                for offset, message in _complaints(header.keyword, text, checked.game):
                    at = header.locate(start + offset)
                    yield Fault(f"on a line that no roll reached: {message}", at=at)


def _complaints(keyword: str, text: str, game: Game) -> Iterator[tuple[int, str]]:
    start = 0
    try:
        start = parse_keyed(text.encode().decode("latin-1")).offset if keyword[0] == "K" else 0
        for name in _PARSERS[keyword](text[start:], game).unknown:
            yield start + name.offset, name.message
    except SpecError as error:
        yield start + error.offset, error.message


RULE = Rule("untried-line", "bad-name", "warning", __doc__, in_map=find)
