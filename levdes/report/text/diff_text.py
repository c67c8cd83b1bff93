"""The report of `levdes diff`, as text."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from levdes.core.printable import printable
from levdes.report import diff_words as words
from levdes.report.output_format import OutputStyle
from levdes.report.text.finding_text import TextReport
from levdes.report.text.roll_text import ANSI
from levdes.service.diff_result import DiffResult, LitRoll, MapDiff

_GAP = 3
_INDENT = " " * 13


def describe_diff(result: DiffResult, style: OutputStyle) -> Iterator[str]:
    for diff in result.maps:
        yield from _map(diff, style)
        yield ""
    report = TextReport(result.sources, style.replay_flags, colour=style.colour)
    if result.new_findings:
        yield from ["New findings:", *(f"{report.format(f)}\n" for f in result.new_findings)]
    if result.fixed_findings:
        fixed = (printable(f"  {words.finding_line(f)}") for f in result.fixed_findings)
        yield from ["Fixed:", *fixed, ""]
    yield from (printable(f"note: {note}") for note in result.notes)
    yield printable(words.summary_of(result))


def _map(diff: MapDiff, style: OutputStyle) -> Iterator[str]:
    name = f"\x1b[1m{printable(diff.name)}\x1b[0m" if style.colour else printable(diff.name)
    yield f"{printable(diff.file)}:{diff.line}: {name}: {printable(words.status_of(diff))}"
    for change in diff.comparison.changes:
        first = f"  {change.what:11}"
        text = printable(words.said(change))
        yield from wrap(text, style.width, initial_indent=first, subsequent_indent=_INDENT + "  ")
    caveats = printable(" ".join(words.caveats_of(diff)))
    yield from wrap(caveats, style.width, initial_indent="  ", subsequent_indent="  ")
    if rows := side_by_side(diff, style.width - 2, style.colour):
        yield from ["", *(f"  {row}".rstrip() for row in rows)]


def side_by_side(diff: MapDiff, width: int, colour: bool) -> list[str]:
    """Without colour, a third picture marks the cells that changed."""
    shown = words.captioned(diff)
    panels = [(caption, roll.picture.width, _rows(roll, colour)) for caption, roll in shown]
    if len(shown) == 2 and not colour:
        roll = max((roll for _, roll in shown), key=lambda roll: len(roll.cells))
        panels.append(("changed", roll.picture.width, _marks(roll)))
    lines: list[str] = []
    while panels:
        row: list[tuple[int, list[str]]] = []
        used = -_GAP
        while panels and (not row or used + _GAP + max(panels[0][1], len(panels[0][0])) <= width):
            caption, wide, rows = panels.pop(0)
            padded = max(wide, len(caption))
            row.append(
                (
                    padded,
                    [printable(caption).ljust(padded), *(r + " " * (padded - wide) for r in rows)],
                )
            )
            used += _GAP + padded
        lines += [""] if lines else []
        for parts in zip_longest(*(rows for _, rows in row)):
            cells = (part or " " * padded for part, (padded, _) in zip(parts, row, strict=True))
            lines.append((" " * _GAP).join(cells).rstrip())
    return lines


def _rows(roll: LitRoll, colour: bool) -> list[str]:
    if not colour:
        return ["".join(look.glyph for look in row) for row in roll.picture.rows]
    return [
        "".join(
            f"\x1b[0;{ANSI[look.colour]}{';7' * ((x, y) in roll.cells)}m{look.glyph}"
            for x, look in enumerate(row)
        )
        + "\x1b[0m"
        for y, row in enumerate(roll.picture.rows)
    ]


def _marks(roll: LitRoll) -> list[str]:
    return [
        "".join(
            "*" if (x, y) in roll.cells else " " if look.glyph == " " else "."
            for x, look in enumerate(row)
        )
        for y, row in enumerate(roll.picture.rows)
    ]
