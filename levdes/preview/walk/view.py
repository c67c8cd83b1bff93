"""All that the walk screen shows after a key."""

from dataclasses import dataclass
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.pictures.picture import Picture
from levdes.preview.notes import Note
from levdes.walk.console import Prompt
from levdes.walk.preferences import Stand


class Page(NamedTuple):
    title: str
    lines: list[Note]


class SourceLine(NamedTuple):
    file: str
    line: int
    column: int


class Frame(NamedTuple):
    """The part of a level that is worth the room on the screen."""

    columns: range
    rows: range

    def crop(self, picture: Picture) -> Picture:
        return Picture(
            tuple(picture.rows[y][self.columns.start : self.columns.stop] for y in self.rows)
        )

    def inward(self, cell: Cell) -> Cell:
        return cell[0] - self.columns.start, cell[1] - self.rows.start

    def outward(self, cell: Cell) -> Cell:
        return cell[0] + self.columns.start, cell[1] + self.rows.start


@dataclass(frozen=True, slots=True)
class WalkResult:
    """What the editor needs when the walk ends."""

    source: SourceLine | None
    """The glyph under the cursor or the @, if a map of the open file wrote that cell."""
    stand: Stand
    seed: str


@dataclass(frozen=True, slots=True)
class WalkView:
    picture: Picture
    """Of the whole level."""
    frame: Frame
    player: Cell
    cursor: Cell | None
    focus: Cell
    """The cell to keep on the screen."""
    status: Note
    panel: list[Note]
    """Empty where the map is to have the whole width."""
    messages: list[Note]
    """The latest last. With a cursor they describe its cell instead, the most important first."""
    prompt: Prompt | None
    page: Page | None
    result: WalkResult
