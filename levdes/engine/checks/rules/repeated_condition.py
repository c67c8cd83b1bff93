"""An `elseif` repeats an earlier condition of the same `if`, so its branch never runs.

    : if you.in_branch("Coc") then
    MONS: ice statue
    : elseif you.in_branch("Coc") then
    MONS: obsidian statue
    : end

The same goes for `you.depth() < 9` after `you.depth() < 19`. Correct the condition. One that
throws dice may fairly be repeated.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from levdes.engine.checks.facts.lua_text import tokens
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_STEADY_CALL = re.compile(r"you\..*|.*is_validating|crawl\.game_started|and|or|not|\W+")
Condition = tuple[str, ...]


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    source = map_rolls.checked.source
    for phase in dict.fromkeys(piece.phase for piece in source.lua()):
        yield from _repeats(iter(tokens(tuple(source.lua(phase)))))


def _repeats(words: Iterator[tuple[str, int]]) -> Iterator[Fault]:
    blocks: list[dict[Condition, int]] = []
    for word, line in words:
        if word in ("if", "do", "function"):
            blocks.append({})
        elif word == "end" and blocks:
            blocks.pop()
        if word in ("if", "elseif") and blocks:
            condition = tuple(iter(lambda: next(words, ("then", 0))[0], "then"))
            earlier = [at for other, at in blocks[-1].items() if _covers(other, condition)]
            if earlier and _is_steady(condition):
                message = f"the condition on line {earlier[0]} covers this, so it never runs"
                yield Fault(message, "Correct the condition, or delete the branch.", at=(line, 1))
            blocks[-1].setdefault(condition, line)


def _covers(first: Condition, second: Condition) -> bool:
    """Whether the first holds wherever the second does: it is the same, or has a looser bound."""
    if first == second:
        return True
    bounds = "".join(first[-1:]), "".join(second[-1:])
    if first[:-1] != second[:-1] or not all(map(str.isdecimal, bounds)):
        return False
    comparison = "".join(first[-2:-1]).removesuffix("=")
    looser = "<" if int(bounds[0]) > int(bounds[1]) else ">"
    return comparison == looser and not {"and", "or", "not"}.intersection(first)


def _is_steady(condition: Condition) -> bool:
    """Whether it calls only functions that give the same answer twice."""
    called = (name for name, after in pairwise(condition) if after in "({")
    return all(map(_STEADY_CALL.fullmatch, called))


RULE = Rule("repeated-condition", "logic", "warning", __doc__, in_map=find)
