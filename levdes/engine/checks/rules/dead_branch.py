"""A header stands in a Lua branch that nothing leads to.

The branch may be for a place that the map's DEPTH rules out, or for a number that the dice cannot
give.

    DEPTH: D:2-5
    : if you.depth() > 8 then
    MONS: ogre
    : end

Correct the condition or the DEPTH, or delete the branch. It is reported only where every place and
every side of the map's dice has been tried, and the map asks nothing else about the game.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.glyph_flow import AT_THE_END, TRANSFORMS
from levdes.engine.checks.facts.lua_text import KEYWORDS, code_of, tokens
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.syntax.des_file import Header

_LEAVE_A_STEP = frozenset(action.upper() for action in (*AT_THE_END, *TRANSFORMS))
_DECIDES = ("if", "elseif", "then", "while", "for", "and", "or", "=")
_TRIED = re.compile(
    r"you\.(?:depth|absdepth|depth_fraction|branch|in_branch|where|at_branch_bottom)"
    r"|dgn\.(?:br_depth|br_entrance|level_name)"
    r"|crawl\.(?:coinflip|one_chance_in|x_chance_in_y|random2|random_range)"
)


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not (checked.lua and map_rolls.exhaustive and len(map_rolls.built) == len(map_rolls.rolls)):
        return
    if not _asks_only_what_was_tried(checked):
        return
    reached = {step.origin.line for steps in map_rolls.runs for step in steps}
    is_dead = False
    for header in checked.source.statements:
        if isinstance(header, Header) and header.keyword in _LEAVE_A_STEP and header.value.strip():
            was_dead, is_dead = (
                is_dead,
                reached.isdisjoint(range(header.line, header.last_line + 1)),
            )
            if is_dead and not was_dead:
                message = f"this {header.keyword} never runs, wherever the map appears"
                fix = "Correct the condition above it or the DEPTH, or delete the branch."
                yield Fault(message, fix, at=(header.line, 1))


def _asks_only_what_was_tried(checked: CheckedMap) -> bool:
    """Judged by the lines that test or keep a value. Any other only acts on the map."""
    words = tokens(code_of(checked.source))
    deciding = {line for text, line in words if text in _DECIDES}
    asked = {
        word.text
        for word, after in pairwise(words)
        if word.line in deciding and word.text[0].isalpha() and word.text not in KEYWORDS
        if after.text == "(" or "." in word.text
    }
    knows_places = checked.states_its_places or not any(name[:4] == "you." for name in asked)
    return knows_places and all(map(_TRIED.fullmatch, asked))


RULE = Rule("dead-branch", "logic", "warning", __doc__, in_map=find)
