"""What a map can hold, as plain data: the record that `find` and the figures of peers share.

A profile names monsters as the map does. XP and random draws are worked out from it when wanted,
so that it outlasts changes to the game's monsters.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from levdes.engine.specs.monsters import MonsterSpec


class PlaceProfile(NamedTuple):
    """A map at the places where it rolls alike."""

    places: Sequence[str]
    rolls: int
    """The fair rolls that its figures rest on; 0 if every roll failed."""
    approximate: bool
    things: Mapping[str, Sequence[float]]
    """By `sort:name`, the share of rolls that have any, and the mean number."""
    monsters: Mapping[str, Sequence[float]]
    """The same, by packed spec."""
    loot: float
    good_loot: float


Profile = Sequence[PlaceProfile]


def packed(spec: MonsterSpec) -> str:
    """What decides a monster's kind, band and XP. Only a slime's size is read from its text."""
    text = spec.text if spec.name == "slime creature" else ""
    altered = spec.hit_dice, spec.hit_points, spec.spells[:1], dict(spec.modifiers).get("exp:")
    return json.dumps([spec.name, spec.base, spec.band, spec.place, text, *altered])


@cache
def unpacked(fields: str) -> MonsterSpec:
    name, base, band, place, text, hit_dice, hit_points, spells, xp = json.loads(fields)
    return MonsterSpec(
        text,
        name,
        base=base,
        band=band,
        place=place,
        hit_dice=hit_dice,
        hit_points=hit_points,
        spells=tuple(map(tuple, spells)),
        modifiers=(("exp:", xp),) if xp else (),
    )
