"""What a roll means to the game, whichever glyphs and lines made it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levdes.core.bitboard import Board, Cell, selector
from levdes.core.dice import Choice
from levdes.core.findings import shortened
from levdes.engine.changes import spec_labels
from levdes.engine.changes.change import Aspect
from levdes.engine.roll.result import OUTSIDE, Item, Marker, Monster, Roll
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec

FRAME = Board(96, 96)
"""Both versions are laid on this, so that a cell has one bit although the map's size changed."""
_OF_THE_LEVEL: dict[str, Aspect] = {
    "lflags": "markers",
    "bflags": "markers",
    "set_border_fill_type": "terrain",
    "order": "placement",
}


class Fact(NamedTuple):
    what: Aspect
    label: str


@dataclass(slots=True)
class RollFacts:
    counts: dict[Fact, int] = field(default_factory=lambda: defaultdict(int))
    cells: dict[Fact, int] = field(default_factory=lambda: defaultdict(int))
    """Bitboards on `FRAME`."""
    expected: dict[Fact, float] = field(default_factory=lambda: defaultdict(float))
    """As `counts`, but each cell that draws from a list adds the odds of all its alternatives."""
    offered: dict[Fact, int] = field(default_factory=lambda: defaultdict(int))
    """The cells whose lists hold it."""
    monsters: dict[Fact, MonsterSpec] = field(default_factory=dict, compare=False)


def is_from_a_list(choice: Choice) -> bool:
    """Whether it picks one cell's monster, item, feature or look, and so decides nothing else."""
    if not (choice.cell and choice.options and choice.weights):
        return False
    if choice.kind == "feature":
        return all(isinstance(each, FeatureSpec) and each.feature for each in choice.options)
    return choice.kind in ("monster", "item", "other")


def facts_of(
    roll: Roll, choices: Sequence[Choice], corner: Cell, tags: frozenset[str]
) -> RollFacts:
    """`corner` is where the map lies on the frame. `tags` are those that it has in every roll."""
    return _Reader(roll, corner).read(choices, tags)


class _Reader:
    def __init__(self, roll: Roll, corner: Cell) -> None:
        self._roll, self._corner, self._facts = roll, corner, RollFacts()

    def read(self, choices: Sequence[Choice], tags: frozenset[str]) -> RollFacts:
        roll, facts = self._roll, self._facts
        self._read_terrain()
        things: list[Monster | Item] = [*roll.monsters, *roll.items]
        for thing in things:
            for fact in self._of_spec(thing.spec):
                self._add(fact, [(thing.x, thing.y)])
        self._read_looks()
        self._read_markers()
        for name, value in roll.settings.items():
            facts.counts[Fact(_OF_THE_LEVEL.get(name, "looks"), f"{name.upper()} {value}")] = 1
        for spec in roll.random_monsters.options if roll.random_monsters else ():
            label = f"{spec_labels.monster_label(spec)} among the level's random monsters"
            facts.counts[Fact("monsters", label)] = 1
        for tag in roll.tags - tags:
            facts.counts[Fact("placement", f"the tag {tag}")] = 1
        facts.expected.update(facts.counts)
        self._read_lists([c for c in choices if c.attempt == choices[-1].attempt])
        return facts

    def _read_terrain(self) -> None:
        roll, ground = self._roll, self._framed(self._roll.ground)
        by_label: dict[str, list[Cell]] = defaultdict(list)
        for cell, spec in roll.features.items():
            if label := spec_labels.feature_label(spec):
                by_label[label].append(cell)
            for label in spec_labels.stock_labels(spec.shop) if spec.shop else ():
                self._add(Fact("loot", label), [cell])
        told = 0
        for label, cells in by_label.items():
            told |= self._add(Fact("terrain", label), cells)
        for index in set(roll.ground):
            name, bits = roll.palette[index], FRAME.select(ground, selector(bytes([index]))) & ~told
            if name.startswith("altar_"):
                named = self._bits(cell for cell, spec in roll.features.items() if spec.feature)
                self._add_bits(Fact("terrain", "random altar"), bits & ~named)
                bits &= named
            if name != OUTSIDE:
                self._add_bits(Fact("terrain", name.replace("_", " ")), bits)
        if b"@" in roll.glyphs:
            entrances = FRAME.select(self._framed(roll.glyphs), selector(b"@"))
            self._add_bits(Fact("terrain", "entrance (@)"), entrances)

    def _read_looks(self) -> None:
        roll, by_label = self._roll, defaultdict[str, list[Cell]](list)
        for cell, colour in roll.colours.items():
            by_label[f"COLOUR {colour}"].append(cell)
        for cell, layers in roll.tiles.items():
            for layer, tile in layers.items():
                by_label[f"{layer.upper()} {tile}"].append(cell)
        for label, cells in by_label.items():
            self._add(Fact("looks", label), cells)
        for feature, name in roll.feature_names.items():
            self._facts.counts[Fact("looks", f"the name '{name}' for {feature}")] = 1

    def _read_markers(self) -> None:
        roll, size = self._roll, self._roll.width * self._roll.height
        for header, flags in ("KPROP", roll.properties), ("KMASK", roll.masks):
            # One that a tag gives to the whole map is reported as that tag.
            for name in flags.keys() - roll.tags:
                digits = f"{flags[name]:0{size}b}"[::-1].encode()
                bits = FRAME.select(self._framed(digits), selector(b"1"))
                self._add_bits(Fact("markers", f"{header} {name}"), bits)
        for marker in roll.markers:
            self._add(Fact("markers", _marker_label(marker)), [(marker.x, marker.y)])

    def _read_lists(self, choices: list[Choice]) -> None:
        facts, lists = self._facts, defaultdict[tuple[int, str], list[Choice]](list)
        for choice in filter(is_from_a_list, choices):
            lists[id(choice.options), self._layer_of(choice)].append(choice)
        for (_, layer), alike in lists.items():
            options, weights = alike[0].options or (), alike[0].weights or ()
            bits = self._bits(choice.cell for choice in alike if choice.cell)
            taken, share = Counter(choice.taken for choice in alike), len(alike) / sum(weights)
            for index, option in enumerate(options):
                for fact in self._of_option(option, layer):
                    facts.expected[fact] += weights[index] * share - taken[index]
                    facts.offered[fact] |= bits

    def _layer_of(self, choice: Choice) -> str:
        """For a choice among looks, the header that it was for; none if a later one covers it."""
        if choice.kind != "other" or not (choice.cell and choice.options):
            return ""
        value, layers = choice.options[choice.taken], self._roll.tiles.get(choice.cell, {})
        if tiled := [layer for layer, tile in layers.items() if tile == value]:
            return tiled[0].upper()
        return "COLOUR" if self._roll.colours.get(choice.cell, "none") == value else ""

    def _of_option(self, option: object, layer: str) -> list[Fact]:
        if isinstance(option, MonsterSpec | ItemSpec):
            return self._of_spec(option)
        if isinstance(option, FeatureSpec):
            label = spec_labels.feature_label(option) or option.feature.replace("_", " ")
            return [Fact("terrain", label)]
        is_look = layer and (layer, option) != ("COLOUR", "none")
        return [Fact("looks", f"{layer} {option}")] if is_look else []

    def _of_spec(self, spec: MonsterSpec | ItemSpec) -> list[Fact]:
        if spec.nothing:
            return []
        if isinstance(spec, MonsterSpec):
            fact = Fact("monsters", spec_labels.monster_label(spec))
            self._facts.monsters[fact] = spec
        else:
            fact = Fact("loot", spec_labels.item_label(spec))
        look = spec_labels.own_look(spec)
        return [fact, Fact("looks", look)] if look else [fact]

    def _add(self, fact: Fact, cells: Sequence[Cell]) -> int:
        bits = self._bits(cells)
        self._facts.counts[fact] += len(cells)
        self._facts.cells[fact] |= bits
        return bits

    def _add_bits(self, fact: Fact, bits: int) -> None:
        if bits:
            self._facts.counts[fact] += bits.bit_count()
            self._facts.cells[fact] |= bits

    def _bits(self, cells: Iterable[Cell]) -> int:
        left, top = self._corner
        return FRAME.bits((x + left, y + top) for x, y in cells if x + left < FRAME.width)

    def _framed(self, grid: bytes) -> bytes:
        (left, top), width, wide = self._corner, self._roll.width, FRAME.width
        rows = (b"\0" * left + grid[at : at + width] for at in range(0, len(grid), width or 1))
        return b"\0" * wide * top + b"".join([row[:wide].ljust(wide, b"\0") for row in rows])


def _marker_label(marker: Marker) -> str:
    if marker.handle is None:
        return f"MARKER {' '.join(marker.text.split())}"
    said = {
        key: str(v).lower() if isinstance(v, bool) else v for key, v in marker.properties.items()
    }
    fields = ", ".join(f"{key}={value}" for key, value in said.items())
    return shortened(f"{'trigger' if marker.triggers else 'marker'} {{{fields}}}")
