"""What a map's glyphs stand for: its MONS and ITEM slots, and its K headers."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from levdes.core.dice import ChoiceKind, Dice
from levdes.core.origin import Origin
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec

T = TypeVar("T")

MONSTER_SLOTS = b"1234567"
ITEM_SLOTS = b"defghijk"


class Entry(NamedTuple, Generic[T]):
    """Alternatives, and the line that listed them."""

    choices: Weighted[T]
    origin: Origin

    def draw(self, dice: Dice, kind: ChoiceKind, cell: tuple[int, int] | None = None) -> T:
        options = self.choices.options
        if len(options) == 1:
            return options[0]
        dice.line = self.origin.line
        return options[dice.weighted(self.choices.weights, kind, options, cell)]

    def draw_each(self, dice: Dice, kind: ChoiceKind, cells: list[tuple[int, int]]) -> list[T]:
        options = self.choices.options
        if len(options) == 1:
            return [options[0]] * len(cells)
        if dice.watched:
            return [self.draw(dice, kind, cell) for cell in cells]
        return [options[index] for index in dice.weighted_many(self.choices.weights, len(cells))]

    def settled(self, dice: Dice, kind: ChoiceKind, fixed: bool) -> "Entry[T]":
        """With `fixed`, or the spec's own say-so, one choice serves every cell."""
        if not (fixed or self.choices.fixed):
            return self
        return Entry(Weighted((self.draw(dice, kind),), (1,)), self.origin)


@dataclass(slots=True)
class Meaning:
    """What KFEAT, KMONS, KITEM and KMASK say of one glyph."""

    feature: Entry[FeatureSpec] | None = None
    monsters: tuple[Entry[MonsterSpec], ...] = ()
    """The first that gives a monster is placed."""
    items: tuple[Entry[ItemSpec], ...] = ()
    """All are placed."""
    masks: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Legend:
    meanings: dict[int, Meaning] = field(default_factory=dict)
    monster_slots: list[Entry[MonsterSpec]] = field(default_factory=list)
    item_slots: list[Entry[ItemSpec]] = field(default_factory=list)

    def meaning(self, glyph: int) -> Meaning:
        """For defining a glyph."""
        return self.meanings.get(glyph) or self.meanings.setdefault(glyph, Meaning())
