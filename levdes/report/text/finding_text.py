"""Findings as a compiler prints them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.engine.syntax.decoding import read_source, with_newlines
from levdes.report.text.fault_picture import draw
from levdes.report.words import rate_of, replay_command

_STYLES = {"error": "1;31", "warning": "1;33", "hint": "1;36", "bold": "1", "faint": "2"}
_WIDEST_SOURCE = 110


def _text_on_disk(file: str) -> str:
    try:
        return read_source(file).text if Path(file).is_file() else ""
    except (InputError, OSError, ValueError):
        return ""


class TextReport:
    """Formats findings, quoting `sources` (text by file name) or else the files on disk."""

    def __init__(
        self, sources: Mapping[str, str], replay_flags: Sequence[str] = (), *, colour: bool = False
    ) -> None:
        self._sources = sources
        self._lines: dict[str, list[str]] = {}
        self._replay_flags = replay_flags
        self._colour = colour

    def format(self, finding: Finding) -> str:
        margin = " " * max(len(str(finding.line)), 4)
        bar = self._paint(f"{margin} |", "faint")
        lines = [self._headline(finding), *self._quote(finding, bar)]
        if finding.picture and finding.cells:
            rows = draw(finding.picture, finding.cells, lambda s: self._paint(s, finding.severity))
            lines += [f"{bar}{row}" for row in rows]
        lines += [
            f"{margin} {self._paint(f'= {label}:', 'faint')} {printable(note)}"
            for label, note in self._notes(finding)
            if note
        ]
        return "\n".join(lines)

    def _headline(self, finding: Finding) -> str:
        where = printable(f"{finding.file}:{finding.line}:{finding.column}:")
        return " ".join(
            [
                self._paint(where, "bold"),
                self._paint(f"{finding.severity}:", finding.severity),
                printable(finding.message),
                self._paint(f"[{finding.rule}]", "faint"),
            ]
        )

    def _quote(self, finding: Finding, bar: str) -> list[str]:
        source = self._source_line(finding.file, finding.line)
        if not source.strip():
            return []
        start = max(finding.column - _WIDEST_SOURCE + 30, 0) if source[_WIDEST_SOURCE:] else 0
        indent = " " * (finding.column - start)
        number = self._paint(f"{finding.line:4} |", "faint")
        return [
            f"{number} {printable(source[start : start + _WIDEST_SOURCE])}",
            f"{bar}{indent}{self._paint('^', finding.severity)}",
        ]

    def _notes(self, finding: Finding) -> list[tuple[str, str | None]]:
        where = finding.map
        if where and finding.place:
            where += f" at {finding.place}"
        return [
            ("map", where),
            ("rate", rate_of(finding)),
            ("fix", finding.fix),
            ("replay", replay_command(finding, self._replay_flags)),
        ]

    def _source_line(self, file: str, line: int) -> str:
        if file not in self._lines:
            text = self._sources[file] if file in self._sources else _text_on_disk(file)
            self._lines[file] = with_newlines(text).split("\n")
        lines = self._lines[file]
        return lines[line - 1] if 0 < line <= len(lines) else ""

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text
