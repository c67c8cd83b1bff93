"""Tells whether two findings, from two runs or two versions of a file, are the same fault."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from levdes.core.bitboard import Cell
from levdes.core.findings import Finding
from levdes.engine.syntax.des_file import DesFile, MapSource

_QUOTED = r"(?<!\w)'.+?'(?!\w)"
_QUOTED_OR_COUNT = re.compile(rf"({_QUOTED})|(?<!\w)\d[\d,.]*(?: cells?)?")
_AFTERTHOUGHT = re.compile(r"; did you mean .*| \(when .*")


@dataclass(frozen=True, slots=True)
class Identity:
    """What stays of a finding when lines move, or the dice fall differently."""

    rule: str
    gist: str
    """The message without its counts and line numbers."""
    text: str = ""
    """The line at fault, where neither the cells nor a word in the message say what is."""
    cells: frozenset[Cell] = frozenset()
    by_chance: bool = False
    drawing: str = ""
    """For a fault on cells, a digest of its map without comments."""

    def continues(self, known: "Identity") -> bool:
        """Whether this is the known fault, or what is left of it."""
        if (self.rule, self.gist, self.text) != (known.rule, known.gist, known.text):
            return False
        if not self.cells or not known.cells:
            return self.cells == known.cells
        # Another run may show a fault of chance on other cells.
        unedited = self.drawing == known.drawing
        mostly = 2 * len(self.cells & known.cells) >= len(self.cells)
        if self.by_chance and known.by_chance:
            return unedited or mostly
        if known.by_chance:
            return unedited and mostly
        return self.cells <= known.cells or (unedited and mostly)


def identity_of(finding: Finding, file: DesFile | None) -> Identity:
    message = _AFTERTHOUGHT.sub("", finding.message)
    gist = _QUOTED_OR_COUNT.sub(lambda match: match[1] or "N", message)
    if finding.cells:
        source = file.find(finding.map) if file and finding.map else None
        by_chance = finding.rate is not None and finding.rate < 1
        drawing = _digest(source) if source else ""
        return Identity(finding.rule, gist, "", frozenset(finding.cells), by_chance, drawing)
    source = file.map_at(finding.line) if file and not re.search(_QUOTED, message) else None
    text = source.line_text(finding.line) if source and finding.line != source.line else ""
    return Identity(finding.rule, gist, " ".join(text.split())[:200])


def pair_up(found: Sequence[Identity], known: Sequence[Identity]) -> dict[int, int]:
    """For each of one map's faults that is known, its index in `known`. Each is used once."""
    left: dict[tuple[str, str, str], list[int]] = {}
    for index, fault in reversed(list(enumerate(known))):
        left.setdefault((fault.rule, fault.gist, fault.text), []).append(index)
    pairs: dict[int, int] = {}
    for is_same in Identity.__eq__, _overlaps, Identity.continues:  # the best matches first
        for index, fault in enumerate(found):
            rivals = [] if index in pairs else left.get((fault.rule, fault.gist, fault.text), [])
            match = next((n for n in reversed(rivals) if is_same(fault, known[n])), None)
            if match is not None:
                pairs[index] = match
                rivals.remove(match)
    return pairs


def _overlaps(fault: Identity, known: Identity) -> bool:
    return not fault.cells.isdisjoint(known.cells) and fault.continues(known)


def _digest(source: MapSource) -> str:
    return f"{zlib.crc32(ascii(list(_meaning(source))).encode()):08x}"


def _meaning(source: MapSource) -> Iterator[str]:
    """A map's text without its name, comments, spacing and line numbers."""
    yield from (f"{h.keyword} {' '.join(h.value.split())}" for h in source.headers())
    yield from (" ".join(piece.code.split()) for piece in source.lua())
    yield from (row.glyphs.decode("latin-1") for row in source.rows)
