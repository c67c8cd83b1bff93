"""One finished roll of a vault: plain data that can cross to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from levdes.core.bitboard import Board, Cell, board
from levdes.core.findings import Finding
from levdes.core.origin import Origin
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.questions import Asked
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec

OUTSIDE = "unseen"
"""The terrain of a cell that is not part of the vault."""


# These two and `Step` are never changed, but a frozen class takes three times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Monster:
    x: int
    y: int
    spec: MonsterSpec
    origin: Origin
    drawn: Drawn | None = None
    """None without a checkout, and in a roll that was made without spawning."""
    followers: tuple["Monster", ...] | None = None
    """None if not drawn. One for whom the vault had no room stands outside it."""

    @property
    def kind(self) -> str | None:
        """Its type, where that is known."""
        if self.drawn:
            return self.drawn.kind or None
        return None if self.spec.random else self.spec.name

    @property
    def xp(self) -> int | None:
        return self.drawn.xp if self.drawn else None

    @property
    def is_absent(self) -> bool:
        """Whether the game's draw for its cell placed nothing."""
        return self.drawn is not None and not self.drawn.kind

    @property
    def label(self) -> str:
        """What it turned out to be."""
        if self.drawn and self.drawn.kind and self.spec.is_left_to_the_game:
            return self.drawn.label + " band" * self.spec.band
        return self.spec.label


@dataclass(slots=True, unsafe_hash=True)
class Item:
    x: int
    y: int
    spec: ItemSpec
    origin: Origin


@dataclass(frozen=True, slots=True)
class Marker:
    x: int
    y: int
    text: str
    """What the author wrote after the key."""
    origin: Origin
    properties: Mapping[str, Any]
    """Its plain Lua fields and `props`, such as `dst` or `transporter_name`."""
    triggers: bool
    """Whether it can act during play, rather than only hold properties."""
    handle: int | None
    """Finds the live Lua object, for as long as the game that rolled it lasts."""


@dataclass(slots=True, unsafe_hash=True)
class Step:
    """One header or native that the map ran, and the glyphs that it left."""

    action: str
    """The native's name, such as `subst` or `kmons`; `map` for the rows as written."""
    argument: str
    key: bytes
    """The glyphs that it applies to."""
    origin: Origin
    width: int
    glyphs: bytes


@dataclass(frozen=True, slots=True)
class Subvault:
    name: str
    file: str
    tags: frozenset[str]
    cells: frozenset[Cell]
    origin: Origin

    def bits(self, parent: Board) -> int:
        return _known_bits(parent, self.cells)


# A subvault has hundreds of cells, and mostly the same ones from roll to roll.
_known_bits = lru_cache(maxsize=64)(Board.bits)


@dataclass(slots=True, kw_only=True)
class Roll:
    """A vault as written, neither rotated nor mirrored. Grids are flat, row after row."""

    name: str
    file: str
    seed: str
    place: str
    error: Finding | None = None
    """Why the game would not build this. The rest is then a best effort, and may be empty."""
    problems: tuple[Finding, ...] = ()
    """All that went wrong or looked doubtful, `error` included."""
    approximate: tuple[str, ...] = ()
    attempts: int = 1
    vetoed: bool = False
    orient: str = ""
    """Empty for a minivault."""
    tags: frozenset[str] = frozenset()
    request: tuple[str, ...] | None = None
    """The tags that it was supposedly chosen by, if its Lua asked for them."""
    asked: tuple[Asked, ...] = ()
    """What it asked about the game that it is in, and the answers."""
    width: int = 0
    height: int = 0
    glyphs: bytes = b""
    palette: tuple[str, ...] = (OUTSIDE,)
    """The feature names that `ground` counts through."""
    ground: bytes = b""
    features: Mapping[Cell, FeatureSpec] = field(default_factory=dict)
    """What KFEAT chose for its cells: traps, shops with their stock, altars."""
    monsters: tuple[Monster, ...] = ()
    random_monsters: Weighted[MonsterSpec] | None = None
    """What the map gives as its level's list, for a branch that has none."""
    items: tuple[Item, ...] = ()
    markers: tuple[Marker, ...] = ()
    properties: Mapping[str, int] = field(default_factory=dict)
    """KPROP flags, and tags of the same names, as bitboards."""
    masks: Mapping[str, int] = field(default_factory=dict)
    """KMASK flags as bitboards. A cleared flag is `!opaque`."""
    colours: Mapping[Cell, str] = field(default_factory=dict)
    tiles: Mapping[Cell, Mapping[str, str]] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    """What the map says of its level, by native: `lfloorcol`, `set_border_fill_type`."""
    feature_names: Mapping[str, str] = field(default_factory=dict)
    """Features that the map renames."""
    subvaults: tuple[Subvault, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def assumed(self) -> list[Asked]:
        """The answers in which its game differs from the usual one."""
        return [each for each in self.asked if each.reason != "usual"]

    @property
    def board(self) -> Board:
        return board(self.width, self.height)

    @property
    def everyone(self) -> list[Monster]:
        """The monsters that the game would make: those of the map, and their followers."""
        present = [monster for monster in self.monsters if not monster.is_absent]
        return present + [each for monster in present for each in monster.followers or ()]

    @property
    def monsters_inside(self) -> list[Monster]:
        """As `everyone`, less the followers who stand outside the vault."""
        return [m for m in self.everyone if self.feature_around(m.x, m.y) != OUTSIDE]

    @property
    def rows(self) -> list[str]:
        text, width = self.glyphs.decode("latin-1"), self.width
        return [text[y * width : (y + 1) * width] for y in range(self.height)]

    @property
    def terrain(self) -> list[list[str]]:
        names, width = [self.palette[index] for index in self.ground], self.width
        return [names[y * width : (y + 1) * width] for y in range(self.height)]

    def glyph_at(self, x: int, y: int) -> str:
        return chr(self.glyphs[y * self.width + x])

    def feature_at(self, x: int, y: int) -> str:
        return self.palette[self.ground[y * self.width + x]]

    def feature_around(self, x: int, y: int) -> str:
        """For a cell that may lie off the grid."""
        return self.feature_at(x, y) if 0 <= x < self.width and 0 <= y < self.height else OUTSIDE
