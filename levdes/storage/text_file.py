"""A file's text as the editor holds it, and the way back to its bytes."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from levdes.core.errors import InputError
from levdes.editing.merging import line_changes
from levdes.engine.syntax.decoding import Source, read_source, with_newlines


@dataclass(frozen=True)
class TextFile:
    source: Source

    @classmethod
    def read(cls, path: Path) -> "TextFile":
        """Raises InputError. Opening a pipe would wait for ever for its writer."""
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            raise InputError(f"{path} is a pipe or a device, and the app needs a file")
        return cls(read_source(path))

    @cached_property
    def text(self) -> str:
        """With `\\n` for each line end."""
        return with_newlines(self.source.text)

    @property
    def data(self) -> bytes:
        """Raises UnicodeEncodeError for a character that the file's encoding lacks."""
        return self.source.bom + self.source.text.encode(self.source.encoding)

    @property
    def lone_cr(self) -> bool:
        """Whether its lines end in CR alone."""
        return "\r" in self.source.text and "\n" not in self.source.text

    def plain(self) -> "TextFile":
        """As the game can read it: UTF-8 with no mark, and LF in place of a lone CR."""
        return TextFile(Source(self.text if self.lone_cr else self.source.text))

    def edited(self, text: str) -> "TextFile":
        """The file with a new text. Lines keep their own ends, and new ones get the commonest."""
        ends = re.findall(r"\r?\n" if "\n" in self.source.text else "\r", self.source.text)
        tally = Counter(ends)
        usual = tally.most_common(1)[0][0] if ends else "\n"
        if len(tally) < 2:
            return TextFile(replace(self.source, text=text.replace("\n", usual)))
        *old, _ = self.text.split("\n")
        *new, last = text.split("\n")
        kept = {row: ends[old_row] for old_row, row in _same_lines(old, new)}
        ended = "".join(line + kept.get(row, usual) for row, line in enumerate(new))
        return TextFile(replace(self.source, text=ended + last))


def _same_lines(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Pairs each old line with the new one that it is, or that was typed over it."""
    return [
        pair
        for _, old_start, old_end, start, end in line_changes(old, new)
        for pair in zip(range(old_start, old_end), range(start, end), strict=False)
    ]
