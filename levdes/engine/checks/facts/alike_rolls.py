"""Most rolls of a map differ only in what stands on the ground. Those share their geometry."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from levdes.engine.game.game import Game
from levdes.engine.roll.result import OUTSIDE, Roll

T = TypeVar("T")

Facts = dict[object, Any]

TELEPORT_BANS = ("no_tele_into", "no_rtele_into")
_EXITS = b"@+="
_ONLY_EXITS = bytes(glyph if glyph in _EXITS else 0 for glyph in range(256))


def ground_of(roll: Roll, game: Game) -> Hashable:
    """All that a `shared` fact may rest on. One wall is as good as another, and so is one altar."""
    table, names = _plain_palette(roll.palette, game)
    exits, width = roll.glyphs.translate(_ONLY_EXITS), roll.width
    features = [
        (cell, spec.mimic, spec.trap, spec.glyph)
        for cell, spec in roll.features.items()
        if spec.mimic or spec.trap or spec.glyph or exits[cell[1] * width + cell[0]]
    ]
    return (
        *(roll.ground.translate(table), names, width, exits, roll.orient, roll.tags),
        *(tuple(features), tuple(roll.masks.items()), *map(roll.properties.get, TELEPORT_BANS)),
        tuple([(m.x, m.y, m.triggers, *m.properties.items()) for m in roll.markers]),
    )


@lru_cache(maxsize=512)
def _plain_palette(palette: tuple[str, ...], game: Game) -> tuple[bytes, str]:
    def plain(name: str) -> str:
        feature = game.feature(name)
        if name != OUTSIDE and feature.solid and not feature.walkable:
            return "any wall"
        return "any altar" if feature.kind == "altar" else name

    names = sorted(set(map(plain, palette[:256])))
    return bytes(names.index(plain(name)) for name in palette[:256]).ljust(256), "|".join(names)


class Sharer(Protocol):
    facts: Facts


class shared(Generic[T]):
    """As `cached_property`, for all the rolls that have the same `facts`."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, owner: Sharer, _: type | None = None) -> T:
        facts, name = owner.facts, self._name
        value: T = facts[name] if name in facts else facts.setdefault(name, self._work_out(owner))
        setattr(owner, name, value)
        return value
