"""Makes mutants: one real map, its file's Lua, and one slip of the kind that authors make."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.parser import read_file

_WORD = re.compile(r"[A-Za-z_]{2,}")
_PIECE = re.compile(r"\S+")
_NUMBER = re.compile(r"\d+")
_SHARE_IN_ROWS = 0.1
"""Most lines of a vault are rows, in which few slips are errors."""


@dataclass(frozen=True)
class Mutant:
    name: str
    original: str
    """The name of the map that it was made from."""
    slip: str
    text: str
    sound_text: str
    """The same file without the slip."""


class Mutator:
    def __init__(self, des_folder: Path, seed: str) -> None:
        self._dice = random.Random(seed)
        files = [read_file(path) for path in sorted(des_folder.rglob("*.des"))]
        # A layout builds a whole level, which takes as long as hundreds of vaults.
        self._maps = [
            (file, source)
            for file in files
            for source in file.maps
            if not any("layout" in header.value.split() for header in source.headers("TAGS"))
        ]
        self._words: dict[str, list[str]] = defaultdict(list)
        for _, source in self._maps:
            for header in source.headers():
                self._words[header.keyword] += _PIECE.findall(header.value)

    def mutants(self, count: int) -> Iterator[Mutant]:
        for number in range(count):
            yield self._mutant(f"mutant_{number}", *self._dice.choice(self._maps))

    def _mutant(self, name: str, file: DesFile, source: MapSource) -> Mutant:
        lines = source.text.split("\n")[1:]
        rows = {row.line - source.line - 1 for row in source.rows}
        said = [
            n for n, line in enumerate(lines) if n not in rows and line.strip()[:1] not in ("", "#")
        ]
        changed = lines
        while changed == lines:
            in_rows = rows and self._dice.random() < _SHARE_IN_ROWS
            at = self._dice.choice(sorted(rows) if in_rows else said)
            kind, slip = self._dice.choice(list(self._slips().items()))
            changed = [*lines[:at], *slip(lines[at], lines[at + 1 :])]
        above = f"{_above(file, source)}NAME: {name}\n"
        after = "" if kind in ("drop a line", "swap two lines") else f" -> {changed[at]!r}"
        slip_text = f"{kind}: {lines[at]!r}{after}"
        return Mutant(
            name, source.name, slip_text, above + "\n".join(changed), above + "\n".join(lines)
        )

    def _slips(self) -> dict[str, Callable[[str, list[str]], list[str]]]:
        """Each takes a line and those below it, and gives them back changed."""

        def in_line(change: Callable[[str], str]) -> Callable[[str, list[str]], list[str]]:
            return lambda line, below: [change(line), *below]

        return {
            "drop a line": lambda _, below: below,
            "swap two lines": lambda line, below: [*below[:1], line, *below[1:]],
            "drop a word": in_line(lambda line: self._change(_PIECE, line, lambda _: "")),
            "drop a character": in_line(lambda line: self._change(r"\S", line, lambda _: "")),
            "swap two words": in_line(self._swap_words),
            "misspell": in_line(lambda line: self._change(_WORD, line, self._misspell)),
            "change a number": in_line(lambda line: self._change(_NUMBER, line, self._renumber)),
            "borrow a word": in_line(self._borrow),
        }

    def _change(self, pattern: re.Pattern[str] | str, line: str, new: Callable[[str], str]) -> str:
        found = list(re.finditer(pattern, line))
        if not found:
            return line
        match = self._dice.choice(found)
        return line[: match.start()] + new(match[0]) + line[match.end() :]

    def _swap_words(self, line: str) -> str:
        words = list(_PIECE.finditer(line))
        if len(words) < 2:
            return line
        at = self._dice.randrange(len(words) - 1)
        first, second = words[at], words[at + 1]
        between = line[first.end() : second.start()]
        return line[: first.start()] + second[0] + between + first[0] + line[second.end() :]

    def _misspell(self, word: str) -> str:
        at = self._dice.randrange(len(word) - 1)
        pair = word[at : at + 2]
        letter = self._dice.choice(string.ascii_lowercase)
        slips = [pair[::-1], pair[0] + pair, pair[0] + letter, pair[0].swapcase() + pair[1]]
        return word[:at] + self._dice.choice(slips) + word[at + 2 :]

    def _renumber(self, digits: str) -> str:
        number = int(digits)
        return str(self._dice.choice([0, -number, number + 1, number * 10, 999, number + 0.5]))

    def _borrow(self, line: str) -> str:
        """Puts in a word that some other vault has in the same header, so mostly a real name."""
        keyword, colon, value = line.partition(":")
        if not self._words.get(keyword):
            return line
        word = self._dice.choice(self._words[keyword])
        put = self._dice.choice([lambda _: word, lambda old: f"{old} {word}"])
        return keyword + colon + self._change(_PIECE, value, put)


def _above(file: DesFile, source: MapSource) -> str:
    """What a map needs from the rest of its file."""
    lua = "".join(f"{{{{\n{piece.code}\n}}}}\n" for piece in file.prelude)
    depth = source.default_depth
    return lua + (f"default-depth: {depth.value}\n" if depth else "")
