"""One level of the dungeon: plain data that can cross to another process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, reduce
from itertools import takewhile
from operator import or_
from typing import Literal

from levdes.core.bitboard import Board, Cell, board, selector
from levdes.core.findings import Finding
from levdes.engine.game.model.places import LEVEL_SIZE, Place
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.result import OUTSIDE, Item, Marker, Monster, Roll
from levdes.engine.specs.features import FeatureSpec

WIDTH, HEIGHT = LEVEL_SIZE
BOARD = board(WIDTH, HEIGHT)
INSIDE = BOARD.all ^ BOARD.border
"""The cells that a player can ever stand on."""

Role = Literal[
    "primary", "layout", "entrance", "chance", "minivault", "extra", "room", "child", "wizard"
]
VetoKind = Literal[
    "no-room",
    "turned-down",
    "map-error",
    "no-exit",
    "more-zones",
    "no-stairs",
    "only-traps",
    "only-hatches",
    "one-zone",
    "stair-count",
    "no-floor",
    "no-way",
    "no-way-up",
    "no-way-through",
    "transporter",
    "other",
]


class Veto(Exception):
    """Why the game would throw a level away and start again."""

    def __init__(
        self, message: str, kind: VetoKind = "other", cells: int = 0, map: str | None = None
    ) -> None:
        """The cells or the map at fault, where that is known."""
        super().__init__(message)
        self.kind, self.cells, self.map = kind, cells, map


def rectangle(left: int, top: int, width: int, height: int) -> int:
    """The cells of a rectangle that lie on the level."""
    right, bottom = min(left + width, WIDTH), min(top + height, HEIGHT)
    left, top = max(left, 0), max(top, 0)
    if right <= left or bottom <= top:
        return 0
    return _block(right - left, bottom - top) << top * WIDTH + left


@cache
def _block(width: int, height: int) -> int:
    return ((1 << WIDTH * height) - 1) // ((1 << WIDTH) - 1) * ((1 << width) - 1)


def on_level(cell: Cell) -> bool:
    return 0 <= cell[0] < WIDTH and 0 <= cell[1] < HEIGHT


def holds(bits: int, cell: Cell) -> bool:
    """Whether a set of the level's cells has this one."""
    return on_level(cell) and bool(bits >> cell[1] * WIDTH + cell[0] & 1)


@dataclass(frozen=True, slots=True)
class PlacedVault:
    """A roll, and where it went."""

    roll: Roll
    left: int
    top: int
    orientation: Orientation
    role: Role
    cells: int
    """The level's cells that it wrote."""
    exits: tuple[Cell, ...] = ()

    @property
    def name(self) -> str:
        return self.roll.name

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in the level."""
        return self.orientation.size(self.roll.width, self.roll.height)

    def to_level(self, cell: Cell) -> Cell:
        """Where a cell of the map as written went."""
        x, y = self.orientation.apply(cell, self.roll.width, self.roll.height)
        return self.left + x, self.top + y

    def to_roll(self, cell: Cell) -> Cell:
        """The cell of the map as written that a cell of the level came from."""
        inside = cell[0] - self.left, cell[1] - self.top
        return self.orientation.undo(inside, self.roll.width, self.roll.height)


@dataclass(slots=True)
class Level:
    """Grids are flat, row after row; sets of cells are bitboards of `BOARD`.

    Monsters, items and markers carry the level's coordinates.
    """

    place: Place
    seed: str = ""
    palette: list[str] = field(default_factory=lambda: ["rock_wall"])
    """The feature names that `ground` counts through."""
    ground: bytearray = field(default_factory=lambda: bytearray(WIDTH * HEIGHT))
    features: dict[Cell, FeatureSpec] = field(default_factory=dict)
    """What KFEAT chose for its cells: traps, shops with their stock, altars."""
    monsters: dict[Cell, Monster] = field(default_factory=dict)
    items: dict[Cell, tuple[Item, ...]] = field(default_factory=dict)
    markers: dict[Cell, tuple[Marker, ...]] = field(default_factory=dict)
    properties: dict[str, int] = field(default_factory=dict)
    """KPROP flags."""
    masks: dict[str, int] = field(default_factory=dict)
    """KMASK flags. `vault` has every vault's cells, `opaque` those that zones treat as wall."""
    colours: dict[Cell, str] = field(default_factory=dict)
    tiles: dict[Cell, Mapping[str, str]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    """What its maps say of the level, by native: `lfloorcol`, `lflags`."""
    feature_names: dict[str, str] = field(default_factory=dict)
    transporters: dict[Cell, Cell] = field(default_factory=dict)
    """Where each transporter leads."""
    vaults: list[PlacedVault] = field(default_factory=list)
    layout: str = ""
    """The type that `layout_*` tags are matched against, such as `city` or `encompass`."""
    heights: list[int] | None = None
    """Of each cell, where the layout is drawn from a height map, as the Shoals are."""
    focus: str | None = None
    """The map that the level was built around, if it was."""
    veto: str | None = None
    """Why the game would refuse this level. It is then the last of the failed tries."""
    vetoes: list[str] = field(default_factory=list)
    """The reason for each try that was thrown away before this one."""
    notes: list[str] = field(default_factory=list)
    """What the builder did that an author may not expect, in plain words."""
    problems: list[Finding] = field(default_factory=list)
    """Errors raised by its maps, their hooks and their epilogues."""
    approximate: list[str] = field(default_factory=list)

    @property
    def board(self) -> Board:
        return BOARD

    @property
    def flags(self) -> set[str]:
        """The LFLAGS and BFLAGS in force."""
        text = " ".join(self.settings.get(name, "") for name in ("lflags", "bflags"))
        return {flag for flag in text.replace(",", " ").split() if not flag.startswith("!")}

    def feature_at(self, x: int, y: int) -> str:
        return self.palette[self.ground[y * WIDTH + x]] if on_level((x, y)) else OUTSIDE

    def set_feature(self, cell: Cell, name: str) -> None:
        self.ground[cell[1] * WIDTH + cell[0]] = self.code(name)
        self.features.pop(cell, None)

    def fill(self, cells: int, name: str) -> None:
        """Give one feature to a set of cells."""
        if cells:
            self.paint(cells, bytes([self.code(name)]) * (WIDTH * HEIGHT))

    def paint(self, cells: int, ground: bytes) -> None:
        """Take these cells from another grid that counts through this level's palette."""
        # One byte for each cell, 0xff where it is to change: no Python loop over the cells.
        digits = format(cells, f"0{WIDTH * HEIGHT}b").encode().translate(_DIGIT_TO_MASK)
        mask = int.from_bytes(digits, "big")
        old, new = int.from_bytes(self.ground, "little"), int.from_bytes(ground, "little")
        self.ground[:] = (old & ~mask | new & mask).to_bytes(WIDTH * HEIGHT, "little")
        for cell in [cell for cell in self.features if holds(cells, cell)]:
            del self.features[cell]

    def add_transporter(self, source: Cell, landing: Cell) -> None:
        self.transporters[source] = landing
        self.set_feature(source, "transporter")
        if landing not in self.transporters:
            self.set_feature(landing, "transporter_landing")

    def code(self, name: str) -> int:
        """The byte that stands for a feature in `ground`."""
        if name not in self.palette:
            if len(self.palette) == 256:
                raise Veto("the level has more than 256 kinds of terrain")
            self.palette.append(name)
        return self.palette.index(name)

    def where(self, test: Callable[[str], bool]) -> int:
        """The cells whose feature's name passes a test."""
        codes = bytes(code for code, name in enumerate(self.palette) if test(name))
        return BOARD.select(self.ground, selector(codes)) if codes else 0

    def cells_of(self, *names: str) -> int:
        palette, ground, found = self.palette, self.ground, 0
        for name in names:
            if name not in palette or (index := ground.find(code := palette.index(name))) < 0:
                continue
            # Most that are asked for, such as one kind of stair, are on a single cell.
            is_alone = ground.rfind(code) == index
            found |= 1 << index if is_alone else BOARD.select(ground, selector(bytes([code])))
        return found

    def mask(self, name: str) -> int:
        return self.masks.get(name, 0)

    def flags_at(self, cell: Cell) -> list[str]:
        """The KPROP and KMASK flags of one cell."""
        flags = (*self.properties.items(), *self.masks.items())
        return [name for name, cells in flags if holds(cells, cell)]

    def vault_at(self, cell: Cell) -> PlacedVault | None:
        """The vault that wrote a cell last."""
        return next((vault for vault in reversed(self.vaults) if holds(vault.cells, cell)), None)

    def vault(self, name: str | None) -> PlacedVault | None:
        """The latest placement of a map, by itself or as a subvault."""
        for vault in reversed(self.vaults):
            if name == vault.name or any(name == sub.name for sub in vault.roll.subvaults):
                return vault
        return None

    def footprint(self, name: str | None) -> int:
        """The cells of a map's latest placement, by itself or as a subvault.

        A serial vault has those of the maps that it places, and a layout has none.
        """
        vault = self.vault(name)
        if not vault or (vault.name == name and vault.role == "layout"):
            return 0
        if vault.name == name:
            later = self.vaults[self.vaults.index(vault) + 1 :]
            children = takewhile(lambda each: each.role == "child", later)
            return vault.cells or reduce(or_, (child.cells for child in children), 0)
        subvaults = (sub for sub in vault.roll.subvaults if sub.name == name)
        return BOARD.bits(vault.to_level(cell) for sub in subvaults for cell in sub.cells)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @property
    def terrain(self) -> list[list[str]]:
        names = [self.palette[code] for code in self.ground]
        return [names[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]

    def copy(self) -> "Level":
        """A level that can change while this one stays. What the containers hold is immutable."""
        values = (getattr(self, part.name) for part in fields(self))
        return Level(*(v.copy() if isinstance(v, list | dict | bytearray) else v for v in values))  # type: ignore[arg-type]

    def restore(self, earlier: "Level") -> None:
        """Go back to a `copy`, which is used up."""
        for part in fields(self):
            setattr(self, part.name, getattr(earlier, part.name))


_DIGIT_TO_MASK = bytes.maketrans(b"01", b"\x00\xff")
