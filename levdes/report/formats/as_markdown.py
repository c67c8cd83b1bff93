"""The report of `diff` as Markdown, to paste into a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.report.output_format import OutputFormat, OutputStyle

if TYPE_CHECKING:
    from levdes.service.diff_result import DiffResult, MapDiff

MOST_BYTES = 60_000
"""GitHub takes 65,536 characters in a comment. This leaves room for a few words of one's own."""
_WIDEST = 110
_LONGEST_PHRASE = 600


def _diff(result: DiffResult, style: OutputStyle) -> str:
    from levdes.report import diff_words as words

    top = ["## What this change does to the vaults", words.summary_of(result)]
    top += [*(f"> {note}" for note in result.notes)]
    for title, findings in ("New", result.new_findings), ("Fixed", result.fixed_findings):
        lines = list(map(_finding, findings))
        top += [f"### {title} findings", _fitted(lines, MOST_BYTES // 4, "\n")] if lines else []
    head = "\n\n".join(top)
    maps = sorted(result.maps, key=lambda diff: not diff.comparison.changes)
    sections = ["\n".join(_section(diff)) for diff in maps]
    room = MOST_BYTES - _size(head) - _size("\n\n".join(sections)) - 200
    # Words come first. Pictures get the room that is left.
    for index, picture in enumerate(map(_picture, maps)):
        if _size(picture) <= room:
            sections[index] += picture
            room -= _size(picture)
    return f"{head}\n\n{_fitted(sections, MOST_BYTES - _size(head) - 2, chr(10) * 2)}".rstrip()


def _section(diff: MapDiff) -> Iterator[str]:
    from levdes.report import diff_words as words

    yield f"### {_code(diff.name)}"
    yield f"{_code(f'{diff.file}:{diff.line}')}: {_code(words.status_of(diff))}\n"
    for change in diff.comparison.changes:
        yield f"- **{change.what}** {_code(words.said(change))}"
    if caveats := " ".join(words.caveats_of(diff)):
        yield f"\n{caveats if re.fullmatch('[A-Za-z0-9 ,.:]*', caveats) else _code(caveats)}"


def _picture(diff: MapDiff) -> str:
    from levdes.report.text.diff_text import side_by_side

    rows = "\n".join(side_by_side(diff, _WIDEST, colour=False))
    fence = "`" * max(_most_ticks(rows) + 1, 3)
    block = f"{fence}text\n{rows}\n{fence}"
    return f"\n\n<details><summary>Picture</summary>\n\n{block}\n\n</details>" if rows else ""


def _finding(finding: Finding) -> str:
    from levdes.report.diff_words import finding_line

    return f"- {_code(f'{finding.file}:{finding.line}')} {_code(finding_line(finding))}"


def _code(text: str) -> str:
    """Only in a code span does GitHub leave links, @names and #numbers as text."""
    text = printable(text)[:_LONGEST_PHRASE]
    ticks = "`" * (_most_ticks(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text.strip() else f"`{text}`"


def _most_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _fitted(parts: list[str], room: int, separator: str) -> str:
    """As many as fit, and a line on the rest."""
    for index, part in enumerate(parts):
        room -= _size(part + separator)
        if room < 100:
            rest = f"...and {len(parts) - index:,} more: see `levdes diff --format html`."
            return "\n\n".join(filter(None, [separator.join(parts[:index]), rest]))
    return separator.join(parts)


FORMAT = OutputFormat(name="markdown", diff=_diff)
