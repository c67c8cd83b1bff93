"""Tokens to statements. After a mistake it goes on, keeping what the author plainly meant."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from levdes.core.errors import closest, did_you_mean
from levdes.dungeon.grammar import FORMS, MANUAL_SPELLINGS, WORDS, Slot, usage
from levdes.dungeon.rules import FindingList
from levdes.dungeon.tokens import Token


@dataclass(eq=False, slots=True)
class Statement:
    keyword: str
    at: Token
    fields: dict[str, Token] = field(default_factory=dict)
    whole: bool = True
    """False if a syntax error cut it short, so that fields are missing."""

    def string(self, name: str, default: str = "") -> str:
        return self.fields[name].string if name in self.fields else default

    def number(self, name: str, default: int = 0) -> int:
        return self.fields[name].number if name in self.fields else default

    def word(self, name: str, default: str = "") -> str:
        return self.fields[name].text if name in self.fields else default

    def place_of(self, name: str) -> Token:
        return self.fields.get(name, self.at)


def parse(tokens: Iterable[Token], notes: FindingList) -> list[Statement]:
    return list(_Parser(list(_without_comments(tokens, notes)), notes).statements())


def _without_comments(tokens: Iterable[Token], notes: FindingList) -> Iterator[Token]:
    """The scanner has dropped the proper comments, so these are all misplaced."""
    for token in tokens:
        if token.kind != "comment":
            yield token
        elif token.column > 1:
            message = "dgn_comp takes a comment only if its '#' is in the first column"
            notes.add("dgn-comment", token, message, "put it on a line of its own, unindented")
        else:
            message = "dgn_comp takes a comment on the last line only if a line end follows"
            notes.add("dgn-comment", token, message, "end the file with a newline")


class _Parser:
    def __init__(self, tokens: list[Token], notes: FindingList) -> None:
        self._tokens = [*tokens, *[Token("end", "", 1, 1)] * 2]
        self._index = 0
        self._notes = notes

    def statements(self) -> Iterator[Statement]:
        last: Statement | None = None
        while self._next.kind != "end" and not self._notes.has_enough_of("dgn-syntax"):
            if not self._starts_statement():
                self._report_leftover(last)
                self._skip_statement()
            elif keyword := self._keyword():
                last = self._statement(keyword)
                yield last
            else:
                self._take()
                self._skip_statement()

    @property
    def _next(self) -> Token:
        return self._tokens[self._index]

    def _take(self) -> Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def _starts_statement(self) -> bool:
        before_colon = self._tokens[self._index + 1].text == ":"
        return self._next.kind == "keyword" or (self._next.kind == "unknown" and before_colon)

    def _skip_statement(self) -> None:
        while self._next.kind != "end" and not self._starts_statement():
            self._take()

    def _keyword(self) -> str | None:
        token = self._next
        if token.kind == "keyword":
            return token.text
        if real := MANUAL_SPELLINGS.get(token.text):
            message = f"the manual page says {token.text}, but dgn_comp knows it only as {real}"
            self._notes.add("dgn-manual-only", token, message, f"write {real}")
            return real
        message = f"unknown statement '{token.text}'{did_you_mean(token.text, FORMS)}"
        self._notes.add("dgn-syntax", token, message)
        return closest(token.text, FORMS)

    def _statement(self, keyword: str) -> Statement:
        statement = Statement(keyword, self._take())
        for slot in (Slot(":", "mark", "':'", (":",)), *FORMS[keyword].slots):
            token = self._next
            if _fits(token, slot):
                statement.fields[slot.field] = self._take()
            elif not slot.optional and not self._make_up(statement, slot):
                self._report_missing(statement, slot)
                statement.whole = False
                self._skip_statement()
                break
        return statement

    def _make_up(self, statement: Statement, slot: Slot) -> bool:
        """Fills a slot from the one before it, which turns out to have been left out."""
        fields = statement.fields
        if slot.field == "variants" and "chance" in fields:
            fields["variants"] = fields.pop("chance")
            return True
        if slot.field == "anchor" and "bones" in fields and self._next.text == "+":
            anchor = fields["anchor"] = fields.pop("bones")
            message = (
                f"dgn_comp refuses a {statement.keyword} with no bones marker, "
                "although the manual page's example has one like it"
            )
            self._notes.add("dgn-manual-only", anchor, message, 'put "none" before this name')
            return True
        return False

    def _report_missing(self, statement: Statement, slot: Slot) -> None:
        token, last = self._next, self._tokens[self._index - 1]
        fix = f"the form is {usage(statement.keyword)}"
        if token.kind == "unclosed":
            self._notes.add("dgn-syntax", token, "this name has no closing quote")
        elif token.kind == "end" or (token.line > last.line and self._starts_statement()):
            after = last._replace(column=last.column + len(last.text))
            message = f"{statement.keyword} ends too soon: expected {_wanted(statement, slot)}"
            self._notes.add("dgn-syntax", after, message, fix)
        else:
            message = f"expected {_wanted(statement, slot)}, found {_shown(token)}"
            self._notes.add("dgn-syntax", token, message + _suggestion(token, slot.words), fix)

    def _report_leftover(self, last: Statement | None) -> None:
        token = self._next
        if last and token.line == self._tokens[self._index - 1].line:
            message = f"unexpected {_shown(token)} after {last.keyword}{_suggestion(token, WORDS)}"
            self._notes.add("dgn-syntax", token, message, f"the form is {usage(last.keyword)}")
        else:
            message = f"expected a statement, found {_shown(token)}{_suggestion(token, FORMS)}"
            self._notes.add("dgn-syntax", token, message)


def _fits(token: Token, slot: Slot) -> bool:
    if token.kind == "trait":
        return slot.field == "flag"
    return token.kind == slot.kind and (not slot.words or token.text in slot.words)


def _wanted(statement: Statement, slot: Slot) -> str:
    return slot.wanted or FORMS[statement.keyword].usage


def _shown(token: Token) -> str:
    return token.text[:40] if token.kind == "string" else repr(token.text[:40])


def _suggestion(token: Token, known: Iterable[str]) -> str:
    return did_you_mean(token.text, known) if token.kind == "unknown" else ""
