"""A trigger names a function, monster, item or feature that the game does not have.

The name is looked up only when the trigger fires, so the error reaches a player.

    : local function ambush(x, y)
    :   dgn.create_monster(x, y, "orc wizzard")
    : end

Only a name that is written out in the call is read, not one that Lua puts together.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.game_words import is_defined
from levdes.engine.checks.facts.lua_text import Code, code_of, matches
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.game import Game
from levdes.engine.maps.roller import Roller
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.specs.items import parse_items
from levdes.engine.specs.monsters import parse_monsters
from levdes.engine.syntax.file_text import found_in

_PARSERS: dict[str, Callable[[str, Game], Parsed[Any]]] = {
    "create_monster": parse_monsters,
    "create_item": parse_items,
}
_KINDS = {"terrain_changed": "feature", "place_cloud": "cloud"}
_CALL = re.compile(rf' dgn\.({"|".join(_PARSERS | _KINDS)}) \( [^,"]+, [^,"]+, "([^"\\]+)" [,)]')
_FUNCTION = re.compile(r' func = "([\w.]+)" (?!\.\.)')


def in_map(map_rolls: MapRolls) -> Iterator[Fault]:
    failed = {problem.line for roll in map_rolls.rolls for problem in roll.problems}
    faults = _find(code_of(map_rolls.checked.source), map_rolls.checked.roller)
    return (fault for fault in faults if fault.at and fault.at[0] not in failed)


def in_file(roller: Roller) -> Iterator[Fault]:
    return _find(roller.file.prelude, roller)


def _find(code: Code, roller: Roller) -> Iterator[Fault]:
    for match, line in matches(_CALL, code):
        for message in _complaints(match[1], match[2], roller.game):
            yield Fault(message, at=(line, 1))
    for match, line in matches(_FUNCTION, code):
        own = found_in(roller.file, r"function +([\w.]+)|([\w.]+) *= *function")
        known = {before or after for before, after in own}
        if match[1] not in known and not is_defined(roller.game, match[1]):
            advice = did_you_mean(match[1], known)
            if advice or roller.game.dat:
                yield Fault(f"nothing defines the function '{match[1]}'{advice}", at=(line, 1))


def _complaints(native: str, text: str, game: Game) -> Iterator[str]:
    if kind := _KINDS.get(native):
        known = game.names(kind)
        if known.coverage == "full" and text.lower() not in known.names:
            yield f"unknown {kind} '{text}'{did_you_mean(text, known.names)}"
        return
    try:
        yield from (name.message for name in _PARSERS[native](text, game).unknown)
    except SpecError as error:
        yield error.message


RULE = Rule("broken-trigger", "bad-name", "warning", __doc__, in_map=in_map, in_file=in_file)
