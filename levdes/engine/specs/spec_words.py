"""Pieces of a spec that remember where they stand, and the numbers in them."""

import re
from collections.abc import Collection
from typing import NamedTuple

_BLANKS = " \t\r\n"
_INTEGER = re.compile(r"\s*[+-]?\d{1,10}", re.ASCII)
_INT_MAX = 2**31 - 1


def integer(text: str) -> int | None:
    """The number that is the whole of `text`, if it fits the game's integers."""
    if _INTEGER.fullmatch(text) and abs(int(text)) <= _INT_MAX:
        return int(text)
    return None


def leading_integer(text: str) -> int:
    """The number that `text` starts with, or 0. The game often ignores what follows."""
    match = _INTEGER.match(text)
    return int(match[0]) if match else 0


class Span(NamedTuple):
    text: str
    offset: int = 0

    def trimmed(self) -> "Span":
        text = self.text.lstrip(_BLANKS)
        return Span(text.rstrip(_BLANKS), self.offset + len(self.text) - len(text))

    def after(self, length: int) -> "Span":
        return Span(self.text[length:], self.offset + length)

    def pieces(self, separator: str) -> list["Span"]:
        """The trimmed pieces between separators. The game drops empty ones."""
        found, offset = [], self.offset
        for text in self.text.split(separator):
            piece = Span(text, offset).trimmed()
            if piece.text:
                found.append(piece)
            offset += len(text) + len(separator)
        return found

    def words(self) -> "Words":
        return Words(self.trimmed())


class Words:
    """A spec from which modifiers are taken in any order, leaving a name.

    Only single spaces part words, so a double space inside a name spoils it, as in the game.
    """

    def __init__(self, span: Span) -> None:
        self._start = span.offset
        self.left: list[Span] = []
        offset = span.offset
        # A modifier with a value is also found after a tab or a line end.
        for text in re.sub(r"[\t\r\n](?=\w+:)", " ", span.text).split(" "):
            self.left.append(Span(text, offset))
            offset += len(text) + 1

    def take(self, modifier: str) -> Span | None:
        """Remove the first use of a flag (`band`) or a prefix (`hd:`), and give its value."""
        prefix = modifier.endswith(":")
        for index, word in enumerate(self.left):
            if word.text.startswith(modifier) if prefix else word.text == modifier:
                del self.left[index]
                return word.after(len(modifier)) if prefix else word
        return None

    def take_all(self, modifiers: Collection[str]) -> dict[str, Span]:
        """Remove the first use of each. A second use stays behind and spoils the name."""
        taken: dict[str, Span] = {}
        for word in list(self.left):
            head, colon, _ = word.text.partition(":")
            modifier = head + colon
            if modifier in modifiers and modifier not in taken:
                self.left.remove(word)
                taken[modifier] = word.after(len(modifier)) if colon else word
        return taken

    def take_each(self, prefix: str) -> list[Span]:
        """Remove every use of a prefix that may be repeated."""
        values = []
        while (value := self.take(prefix)) and value.text:
            values.append(value)
        return values

    def split(self, separator: str) -> list["Words"]:
        """What is left, in the parts between separators. Empty parts are dropped."""
        parts: list[list[Span]] = [[]]
        for word in self.left:
            offset = word.offset
            for index, text in enumerate(word.text.split(separator)):
                if index:
                    parts.append([])
                parts[-1].append(Span(text, offset))
                offset += len(text) + len(separator)
        found = []
        for part in parts:
            words = Words(Span("", self._start))
            words.left = part
            if words.rest.text:
                found.append(words)
        return found

    @property
    def rest(self) -> Span:
        start = next((word.offset for word in self.left if word.text), self._start)
        return Span(" ".join(word.text for word in self.left).strip(_BLANKS), start)
