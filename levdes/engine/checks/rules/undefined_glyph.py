"""A glyph is left on the finished map with nothing to say what it is.

The game makes it plain floor without a word. A digit with no MONS entry becomes a random monster,
and a letter from `d` to `k` with no ITEM entry places nothing.

    MAP
    x@x
    xQx
    xxx
    ENDMAP

Define it with KFEAT, KMONS or KITEM, or replace it with SUBST. A glyph that is there to carry a
colour, tile, property or marker is taken as meant. Punctuation that authors use for floor, such as
`'` and `-`, gets only a hint. So does a glyph that a SHUFFLE swaps with a defined one, to stand for
nothing.
"""

from collections.abc import Iterator
from functools import lru_cache

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.glyph_flow import DEFINITIONS, SLOTS, TRANSFORMS, shown
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.legend import ITEM_SLOTS, MONSTER_SLOTS
from levdes.engine.roll.result import Step
from levdes.engine.versions.era import Era

_FLOOR_MARKS = b"'\"`-_,;:~"


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll = geometry.roll
    odd = set(roll.glyphs.translate(None, _built_in(geometry.game.era)))
    if not odd or geometry.checked.is_layout:
        return
    for step in roll.steps:
        if step.action in DEFINITIONS or step.action in SLOTS:
            odd.difference_update(step.key)
    for glyph in sorted(odd):
        key = bytes([glyph])
        if cells := geometry.glyphs(key) & ~geometry.inlaid:
            yield from _judge(key, cells, [step for step in roll.steps if key in step.key])


@lru_cache(maxsize=4)
def _built_in(era: Era) -> bytes:
    tables = era.glyphs, era.random_monster_glyphs, era.random_item_glyphs, era.monster_glyphs
    return "".join([" ", *(glyph for table in tables for glyph in table)]).encode()


def _judge(key: bytes, cells: int, uses: list[Step]) -> Iterator[Fault]:
    if key in MONSTER_SLOTS:
        yield Fault(_message(key), "Add a MONS entry, or draw 0 for a random monster.", cells)
    elif any(step.action not in TRANSFORMS for step in uses):
        return
    elif key in ITEM_SLOTS:
        yield Fault(_message(key), "Add an ITEM entry, or replace it with SUBST.", cells)
    else:
        spare = key in _FLOOR_MARKS or any(step.action == "shuffle" for step in uses)
        fix = "Define it with KFEAT, KMONS or KITEM, or replace it with SUBST."
        yield Fault(_message(key), fix, cells, severity="hint" if spare else None)


def _message(key: bytes) -> str:
    if key in MONSTER_SLOTS:
        return f"{shown(key)} has no MONS entry, so it becomes a random monster"
    if key in ITEM_SLOTS:
        return f"{shown(key)} has no ITEM entry, so it becomes bare floor"
    return f"{shown(key)} is not defined, so it becomes floor"


def defined_at_times(map_rolls: MapRolls) -> Iterator[str]:
    """A helper may choose to put something on a glyph, and otherwise leave it floor."""
    for step in (step for steps in map_rolls.runs for step in steps):
        if step.action in DEFINITIONS and not map_rolls.checked.position_of_step(step):
            keys = (bytes([glyph]) for glyph in step.key if glyph not in MONSTER_SLOTS)
            yield from map(_message, keys)


RULE = Rule(
    "undefined-glyph", "undefined-glyph", "warning", __doc__, in_roll=find, excused=defined_at_times
)
