"""The findings of a check as plain data, to be read back when their map may have moved."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

from levdes.core.edits import Edit, TextChange
from levdes.core.findings import Finding
from levdes.core.topics import Topic
from levdes.engine.checks.map_report import MapReport
from levdes.engine.syntax.text_digests import MapDigest

_LINE_IN_WORDS = re.compile(r"\blines? (\d{1,9})|:(\d{1,9}):")
_NAMING_OWN_LINES = ("redefined-glyph", "repeated-condition")
"""Their messages give a line of the same map, and quote no text that could look like one."""


def pack_report(report: MapReport, source: MapDigest) -> list[Any]:
    row = _plain(report) | {"findings": pack_findings(report.findings)}
    return [source.line, source.last_line, row]


def unpack_report(stored: list[Any], source: MapDigest) -> MapReport:
    """Findings inside the map move with it."""
    first, last, row = stored

    def shift(finding: dict[str, Any]) -> int:
        is_inside = finding["file"] == row["file"] and first <= finding["line"] <= last
        return source.line - first if is_inside else 0

    found = (_finding(each, shift(each)) for each in row["findings"])
    return MapReport(**row | {"findings": tuple(sorted(found, key=lambda f: f.line))})


def fixed_lines(report: MapReport, source: MapDigest) -> Iterator[Topic]:
    """A topic for each line that a report gives, and that cannot be moved with its map."""
    others = (finding for finding in report.findings if finding.rule not in _NAMING_OWN_LINES)
    words = [*report.approximate, *(f"{f.message} {f.fix}" for f in others)]
    yield from (("line", a or b) for text in words for a, b in _LINE_IN_WORDS.findall(text))
    for finding in report.findings:
        changes = finding.edit.changes if finding.edit else ()
        lines = [finding.line, *(line for c in changes for line in (c.line, c.end_line))]
        is_inside = all(source.line <= line <= source.last_line for line in lines)
        if finding.file == report.file and not is_inside:
            yield from (("line", str(line)) for line in lines)


def pack_findings(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [
        _plain(f) | {"edit": f.edit and [f.edit.title, list(map(list, f.edit.changes))]}
        for f in findings
    ]


def unpack_findings(rows: Iterable[dict[str, Any]]) -> tuple[Finding, ...]:
    return tuple(_finding(row, 0) for row in rows)


def _plain(value: MapReport | Finding) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _finding(row: dict[str, Any], shift: int) -> Finding:
    title, changes = row["edit"] or ("", ())
    moved = tuple(TextChange(a + shift, x, b + shift, y, text) for a, x, b, y, text in changes)
    lines = {"line": row["line"] + shift, "end_line": row["end_line"] and row["end_line"] + shift}
    changed: dict[str, Any] = lines | {"edit": row["edit"] and Edit(title, moved)}
    if row["rule"] in _NAMING_OWN_LINES:
        changed["message"] = re.sub(
            r"(?<=line )\d+", lambda n: str(int(n[0]) + shift), row["message"]
        )
    return Finding(**row | changed)
