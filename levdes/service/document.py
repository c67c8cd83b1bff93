"""The text of a vault file, saved or not, and the game to read it with."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from levdes.core.overlay import FileOverlay
    from levdes.engine.syntax.des_file import DesFile


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    path: Path | None = None
    game: str | None = None
    """A folder or `none`, as `--game` takes it. By default the game is found from the file."""
    era: str | None = None
    encoding: str = "utf-8"
    bom: bool = False
    lone_cr: bool = False
    """The file's lines end in CR alone, though those of `text` do not."""
    version: str = ""
    """Tells apart the texts of one file that are open at once, such as its last commit's."""
    written_path: str = ""
    """The path as the user wrote it, which `Path` may have tidied."""
    assume: tuple[str, ...] = ()
    """How the game differs from the usual one: each is `NAME=VALUE`, as `--assume` takes it."""
    overlay: FileOverlay | None = None
    """The other files of this version, where they differ from those on disk."""

    @property
    def name(self) -> str:
        """What findings call its file."""
        return self.written_path or str(self.path or "untitled.des")

    def parse(self) -> DesFile:
        from levdes.engine.syntax.parser import parse

        text = self.text.replace("\n", "\r") if self.lone_cr else self.text
        return parse(text, self.name, encoding=self.encoding, bom=self.bom)
