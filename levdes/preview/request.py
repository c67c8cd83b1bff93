"""What the app asks of a worker. Light to import: the app sends one before Textual has loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from levdes.service.document import Document
from levdes.service.workspace import Workspace

if TYPE_CHECKING:
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller

Cause = Literal["edit", "game", "user"]
"""What changed: the text, the game's files, or else what the user wants to see."""


@dataclass(frozen=True, slots=True)
class ChosenMap:
    """One map of a buffer, at one place."""

    buffer: Document
    name: str
    place: str

    def open(self, workspace: Workspace) -> tuple["Roller", "Place"]:
        roller = workspace.open(self.buffer)
        return roller, roller.game.place(self.place)


@dataclass(frozen=True, slots=True)
class Request:
    buffer: Document
    line: int
    """The map that holds this line is wanted."""
    fallback: str
    """The name of the map to show if the line is in none."""
    seed: str
    place: str | None
    whole_level: bool = False
    drawn: bool = True
    """False shows random monsters as 0, 9 and 8."""
    cause: Cause = "user"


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
    assume: tuple[str, ...] = ()
    column: int = 1
