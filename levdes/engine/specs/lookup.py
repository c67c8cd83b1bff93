"""Looks names up in the game during one parse, and collects those that it lacks."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from levdes.core.errors import closest
from levdes.engine.game.game import Game
from levdes.engine.specs.base import DEFAULT_WEIGHT, Parsed, SpecError, UnknownName
from levdes.engine.specs.spec_words import Span, Words, integer
from levdes.engine.versions.spec_traits import Section

T = TypeVar("T")

_WEIGHTS = ("weight:", "w:")
_MOST_SUGGESTIONS = 20
"""For one spec. Each costs a search of the game's names."""


class Lookup:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.traits = game.spec_traits
        self.unknown: list[UnknownName] = []

    def parsed(self, value: T) -> Parsed[T]:
        return Parsed(value, tuple(self.unknown))

    def names(self, kind: str) -> frozenset[str]:
        return self.game.names(kind).names

    def has_list(self, kind: str) -> bool:
        return bool(self.names(kind))

    def has_full_list(self, kind: str) -> bool:
        return self.game.names(kind).coverage == "full"

    def says(self, section: Section, phrase: str) -> bool:
        """Whether this game's parser gives a phrase a meaning."""
        return phrase in self.traits.phrases[section]

    def has_habit(self, habit: str) -> bool:
        return habit in self.traits.habits

    def takes(self, section: Section, modifier: str) -> bool:
        return modifier in self.traits.modifiers[section]

    def report(self, kind: str, written: Span, known: Collection[str], certain: bool) -> None:
        suggestion, ending = None, f" {written.text}"
        if len(self.unknown) < _MOST_SUGGESTIONS:
            longer = [name for name in known if name.endswith(ending)]
            suggestion = longer[0] if len(longer) == 1 else closest(written.text, known)
        self.unknown.append(UnknownName(kind, written.text, written.offset, certain, suggestion))

    def doubt(self, written: Span, fault: str) -> None:
        """Report what the game takes without a word, but not as the author meant it."""
        self.unknown.append(UnknownName("value", written.text, written.offset, False, fault=fault))

    def doubt_numbers(self, given: Mapping[str, Span], numeric: Collection[str]) -> None:
        for modifier, span in given.items():
            if modifier in numeric and integer(span.text) is None:
                wanted = "a whole number" if span.text else "its number with no space between"
                self.doubt(span, f"the game ignores '{modifier}{span.text}': it takes {wanted}")

    def take_weight(self, words: Words) -> tuple[int | None, int]:
        """The weight that is given, if any, and its offset."""
        for prefix in _WEIGHTS:
            if value := words.take(prefix):
                self.doubt_numbers({prefix: value}, _WEIGHTS)
                if (weight := integer(value.text)) is not None:
                    return weight, value.offset
        return None, 0

    def take_positive_weight(self, words: Words) -> int:
        """For the specs in which a weight of 0 does not mean never."""
        weight, offset = self.take_weight(words)
        if weight is not None and weight <= 0:
            fault = f"the game reads a weight of {weight} here as {DEFAULT_WEIGHT}"
            self.doubt(Span(str(weight), offset), fault)
        return weight if weight and weight > 0 else DEFAULT_WEIGHT

    def check(self, kind: str, written: Span, name: str | None = None) -> None:
        """Report a name that the game's list lacks. `name` is what the game makes of the text."""
        if self.has_list(kind) and (written.text if name is None else name) not in self.names(kind):
            self.report(kind, written, self.names(kind), self.has_full_list(kind))

    def report_monster(self, written: Span) -> None:
        """For a name that has been tried in every form. Some that the list has are refused too."""
        if self.has_list("monster"):
            known = self.names("monster") - {written.text.lower()}
            self.report("monster", written, known, self.has_full_list("monster"))

    def check_spaced(self, kind: str, written: Span) -> str:
        """Check a name in which underscores stand for spaces, and give it in the game's form."""
        name = written.text.replace("_", " ").strip().lower()
        if self.has_list(kind) and name not in self.names(kind):
            known = [other.replace(" ", "_") for other in self.names(kind)]
            self.report(kind, written, known, self.has_full_list(kind))
        return name

    def check_among(self, kind: str, written: Span, known: Collection[str]) -> None:
        """Check a name against a list of our own, which a fork may have added to."""
        if written.text not in known:
            self.report(kind, written, known, certain=False)

    def blame_modifier(self, section: Section, words: Iterable[Span]) -> bool:
        """Report the word of a bad name that was meant as a modifier, if there is one."""
        known = self.traits.modifiers[section].union(_WEIGHTS)
        for word in words:
            if not re.search(r"\w[:_]", word.text):
                continue
            head, colon, _ = word.text.partition(":")
            if colon or closest(head, (other for other in known if "_" in other)):
                written = Span(head + colon, word.offset)
                certain = self.traits.exact or self.has_full_list(section)
                if written.text in known:
                    message = f"'{written.text}' is given twice, or has no meaning here"
                    raise SpecError(message, word.offset)
                self.report(f"{section} modifier", written, known, certain)
                return True
        return False
