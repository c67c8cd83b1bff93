"""What the app asks of a worker. Light to import: the app sends one before Textual has loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller


@dataclass(frozen=True, slots=True)
class Buffer:
    """The text being edited, and the game to read it with."""

    text: str
    path: Path | None = None
    game: str | None = None
    era: str | None = None
    encoding: str = "utf-8"
    bom: bool = False
    lone_cr: bool = False
    """The file's lines end in CR alone, though those of `text` never do."""

    @property
    def name(self) -> str:
        """What findings call its file."""
        return str(self.path or "untitled.des")

    def roller(self) -> "Roller":
        """Only in a worker."""
        from levdes.service.workspace import open_roller

        text = self.text.replace("\n", "\r") if self.lone_cr else self.text
        return open_roller(
            text, self.path, self.game, self.era, encoding=self.encoding, bom=self.bom
        )


@dataclass(frozen=True, slots=True)
class ChosenMap:
    """One map of a buffer, at one place."""

    buffer: Buffer
    name: str
    place: str

    def open(self) -> tuple["Roller", "Place"]:
        roller = self.buffer.roller()
        return roller, roller.game.place(self.place)


@dataclass(frozen=True, slots=True)
class Request:
    buffer: Buffer
    line: int
    """The map that holds this line is wanted."""
    fallback: str
    """The name of the map to show if the line is in none."""
    seed: str
    place: str | None
    whole_level: bool = False


@dataclass(frozen=True, slots=True)
class Start:
    """What the command line asked for."""

    path: Path | None = None
    line: int = 1
    seed: str = "1"
    place: str | None = None
    game: str | None = None
    era: str | None = None
    walk: bool = False
    files: tuple[Path, ...] = ()
    """Those of the folder that was given, whose maps can all be found."""
    browse: bool = False
    """Whether to open with the list of maps."""
