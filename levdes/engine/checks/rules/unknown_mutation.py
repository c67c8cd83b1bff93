"""Lua asks about a mutation that the game does not have.

The game raises an error, but often only for the few characters that get as far as the question.

    : if you.mutation("no armour") == 1 and you.mutation("no wepons") == 1 then

Use the name in the game's `mutation-data.h`. This needs a checkout.
"""

import re
from collections.abc import Iterator

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.game_words import strings_in
from levdes.engine.checks.facts.lua_text import Code, code_of, matches
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.game import Game
from levdes.engine.maps.roller import Roller

_ASKED = re.compile(r' you\.(?:mutation|get_base_mutation_level) \( "([^"]*)" [,)]')


def in_map(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    problems = [*checked.summary.problems, *(p for roll in map_rolls.rolls for p in roll.problems)]
    failed = {problem.line for problem in problems if problem.rule == "unknown-name"}
    faults = _find(code_of(checked.source), checked.game)
    return (fault for fault in faults if fault.at and fault.at[0] not in failed)


def in_file(roller: Roller) -> Iterator[Fault]:
    return _find(roller.file.prelude, roller.game)


def _find(code: Code, game: Game) -> Iterator[Fault]:
    for match, line in matches(_ASKED, code):
        known = {name.lower() for name in strings_in(game, "mutation-data.h")}
        if known and match[1].lower() not in known:
            message = f"unknown mutation '{match[1]}'{did_you_mean(match[1], known)}"
            yield Fault(message, at=(line, 1))


RULE = Rule("unknown-mutation", "bad-name", "warning", __doc__, in_map=in_map, in_file=in_file)
