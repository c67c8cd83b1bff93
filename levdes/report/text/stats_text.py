"""The text form of a map's statistics: a picture, with a table of what varies."""

import math
import string
from collections import Counter

from levdes.core.bitboard import Cell
from levdes.core.printable import printable
from levdes.engine.maps.tally import Stats
from levdes.engine.threat.figures import Threat
from levdes.report.text.threat_text import threat_in_plain_text
from levdes.report.words import approximation, assumption_lines, counted

_LABELS = string.ascii_uppercase + string.ascii_lowercase + string.digits
_WIDTH = 79
_ALIKE = 4
"""Standard errors within which two cells are taken to have the same odds."""


def describe_stats(stats: Stats, has_game: bool, threat: Threat | None) -> list[str]:
    failed = f", {stats.failed:,} failed ({stats.failed / stats.rolls:.1%})" if stats.failed else ""
    lines = [f"{stats.name}   {stats.place}   {counted(stats.rolls, 'roll')}{failed}"]
    lines += [f"  {times:,} x {message}" for message, times in stats.errors.most_common(5)]
    if stats.glyphs:
        groups = _groups(stats)
        lines += ["", *_pictures(stats, groups), *_table(stats, groups)]
    for title, totals in (
        ("monsters", stats.threat.monster_specs),
        ("items", stats.threat.item_specs),
        ("items of equipment", stats.threat.equipment),
    ):
        if totals:
            lines += ["", f"{sum(totals.values()) / stats.built:8.2f}  {title} in a roll"]
            lines += [f"{mean:8.2f}    {name}" for name, mean in stats.means(totals).items()]
    if threat and (stats.monsters or stats.items or threat.worst or threat.peers):
        lines += ["", *threat_in_plain_text(threat)]
    lines += assumption_lines(stats.assumed.values())
    if stats.approximate:
        lines.append(approximation(stats.approximate, has_game))
    return [printable(line).rstrip() for line in lines]


def _groups(stats: Stats) -> list[list[Cell]]:
    """The cells that vary, with those of like odds together."""
    groups: list[list[Cell]] = []
    for cell in sorted(stats.glyphs, key=lambda cell: cell[::-1]):
        counts = stats.glyphs[cell]
        if len(counts) > 1:
            alike = (g for g in groups if _are_alike(counts, stats.glyphs[g[0]], stats.built))
            if group := next(alike, None):
                group.append(cell)
            else:
                groups.append([cell])
    return groups


def _are_alike(first: Counter[str], second: Counter[str], rolls: int) -> bool:
    def differ(glyph: str) -> bool:
        share = (first[glyph] + second[glyph]) / (2 * rolls)
        error = math.sqrt(2 * rolls * share * (1 - share))
        return abs(first[glyph] - second[glyph]) > _ALIKE * error

    return not any(map(differ, first.keys() | second.keys()))


def _label(index: int) -> str:
    return _LABELS[index] if index < len(_LABELS) else "?"


def _pictures(stats: Stats, groups: list[list[Cell]]) -> list[str]:
    """The commonest glyphs and, beside or under them, the label of each cell that varies."""
    width, height = (1 + max(axis) for axis in zip(*stats.glyphs, strict=True))
    usual = {
        cell: max(sorted(counts), key=counts.__getitem__) for cell, counts in stats.glyphs.items()
    }
    labels = {cell: " " if glyph == " " else "." for cell, glyph in usual.items()}
    labels |= {cell: _label(index) for index, group in enumerate(groups) for cell in group}

    def draw(title: str, glyphs: dict[Cell, str]) -> list[str]:
        rows = ("".join(glyphs.get((x, y), " ") for x in range(width)) for y in range(height))
        return [f"  {row}" for row in (title, *rows)]

    left, right = draw("commonest" if groups else "always", usual), draw("varies", labels)
    column = max(map(len, left)) + 2
    if not groups:
        return left
    if 2 * column > _WIDTH:
        return [*left, "", *right]
    return [first.ljust(column) + second for first, second in zip(left, right, strict=True)]


def _table(stats: Stats, groups: list[list[Cell]]) -> list[str]:
    lines = [""] if groups else []
    for index, group in enumerate(groups):
        counts = sum((stats.glyphs[cell] for cell in group), Counter[str]())
        ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
        odds = (f"{_name(glyph)} {_percent(times / counts.total())}" for glyph, times in ranked)
        lines.append(f"  {_label(index)}  {counted(len(group), 'cell'):>10}   {'   '.join(odds)}")
    return lines


def _name(glyph: str) -> str:
    return "blank" if glyph == " " else glyph


def _percent(share: float) -> str:
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.2%}"
