"""The documents that the editor has open, and positions in them as the protocol counts."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from levdes.core.edits import TextChange
from levdes.editing.changes import Position
from levdes.engine.syntax.des_file import DesFile
from levdes.service.document import Document
from levdes.service.file_findings import FileFindings
from levdes.service.navigation import Target


@dataclass(frozen=True)
class OpenDocument:
    """One version of it. Rows and columns count characters from 0, except in protocol types."""

    uri: str
    version: int
    document: Document
    codec: PositionCodec
    findings: FileFindings = field(default_factory=FileFindings)
    """Shared by all its versions."""

    @cached_property
    def file(self) -> DesFile:
        return self.document.parse()

    @cached_property
    def lines(self) -> list[str]:
        # pygls also breaks lines at form feeds, which the protocol does not.
        return self.document.text.split("\n")

    def position(self, given: types.Position) -> Position:
        row = min(given.line, len(self.lines) - 1)
        units = 0
        for column, character in enumerate(self.lines[row]):
            if units >= given.character:
                return row, column
            units += self.codec.client_num_units(character)
        return row, len(self.lines[row])

    def point(self, row: int, column: int) -> types.Position:
        row = min(row, len(self.lines) - 1)
        return types.Position(row, self.codec.client_num_units(self.lines[row][:column]))

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self.point(*start), self.point(*end))

    def text_edit(self, change: TextChange) -> types.TextEdit:
        start, end = (
            (change.line - 1, change.column - 1),
            (change.end_line - 1, change.end_column - 1),
        )
        return types.TextEdit(self.range(start, end), change.text)


def path_of(uri: str) -> Path | None:
    """None for a buffer that is in no file yet."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def location(target: Target, codec: PositionCodec, uri: str | None = None) -> types.Location:
    start, end = (codec.client_num_units(target.line[:at]) for at in (target.start, target.end))
    span = types.Range(types.Position(target.row, start), types.Position(target.row, end))
    return types.Location(uri or from_fs_path(str(Path(target.file).absolute())) or "", span)
