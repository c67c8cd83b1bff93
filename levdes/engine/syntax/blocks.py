"""Reads one block of a file: a map, or the text between maps.

What the game accepts is read as the game reads it, with a warning where the author plainly meant
something else. What the game refuses is an error, but is read as meant wherever that is clear.
"""

import re
from dataclasses import replace
from typing import cast

from levdes.core.errors import did_you_mean
from levdes.core.findings import Finding, Severity
from levdes.engine.syntax import headers
from levdes.engine.syntax.des_file import Header, LuaCode, Phase, Row, Statement
from levdes.engine.syntax.headers import BLANKS, KEYWORDS

_HEADER = re.compile(r"[ \t]*([A-Za-z][A-Za-z_-]*)([ \t]*):[ \t]*")
_LUA_BLOCK = re.compile(r"[ \t]*(?:(prelude|lua|validate|veto|epilogue)[ \t]*)?\{\{")
_LOOSE_MAP = re.compile(r"[ \t]*MAP[ \t\r]*(#.*)?", re.IGNORECASE)
_LOOSE_ENDMAP = re.compile(r"[ \t]*ENDMAP[ \t\r]*(#.*)?|endmap[ \t\r]*")
_PLAIN_ROW = re.compile(r" *+(?!ENDMAP|endmap)[ -~]+")
"""Nearly every row: there is nothing in it to report."""
_ROW_COMMENT = re.compile(r"[ \t]+# .*")
_NOT_IN_A_TAG = re.compile(r"[^A-Za-z0-9_ \t\r-]")
_NEEDS_A_VALUE = (headers.BY_COMMA - {"MONS", "ITEM"}) | frozenset(
    "NAME WEIGHT ORDER MARKER CLEAR KFEAT KMONS KITEM KMASK LFLOORCOL LROCKCOL".split()
)
_ORDER = re.compile(r"[+-]?(?:\.[0-9]+|[0-9]+\.?[0-9]*)")
_LONG_KEY = re.compile(r".[^=:]*[^=: \t][ \t]*[=:]")
_UNINDENT = "Write it alone on its line, in capitals, from the first column."


class Block:
    """Reads its lines when made; the results are its attributes."""

    def __init__(self, text: str, first_line: int, file: str, encoding: str, last: bool) -> None:
        self._lines = text.split("\n")
        self._ends_line = self._lines[-1] == ""
        if self._ends_line:
            self._lines.pop()
        self._first, self._file, self._encoding, self._last = first_line, file, encoding, last
        self._at = 0
        self._annotated = False
        self._last_blank = self._last_endmap = -1
        for index, line in enumerate(self._lines):
            if not line.strip(BLANKS):
                self._last_blank = index
            elif "endmap" in line.lower() and _LOOSE_ENDMAP.fullmatch(line):
                self._last_endmap = index
        self.last_line = first_line + max(len(self._lines) - 1, 0)
        self.statements: list[Statement] = []
        self.rows: list[Row] = []
        self.findings: list[Finding] = []
        self.broken: Finding | None = None
        while self._at < len(self._lines):
            self._read_statement()
        self._settle_comments()
        for statement in self.statements:
            if isinstance(statement, Header):
                self._check_value(statement)
        self._check_last_line()

    @property
    def _line(self) -> int:
        """The number of the line last taken."""
        return self._first + self._at - 1

    @property
    def _is_in_a_map(self) -> bool:
        return any(isinstance(s, Header) and s.keyword == "NAME" for s in self.statements[:1])

    def _take(self) -> str:
        self._at += 1
        return self._lines[self._at - 1]

    def _report(
        self,
        rule: str,
        message: str,
        fix: str | None = None,
        *,
        at: tuple[int, int] | None = None,
        severity: Severity = "error",
        breaks: bool = False,
    ) -> None:
        line, column = at or (self._line, 1)
        finding = Finding(
            file=self._file,
            line=line,
            column=column,
            rule=rule,
            family="syntax",
            severity=severity,
            message=message,
            fix=fix,
        )
        self.findings.append(finding)
        if breaks and not self.broken:
            self.broken = finding

    def _read_statement(self) -> None:
        text = self._take()
        bare = text.strip(BLANKS)
        if not bare or bare[0] == "#":
            return
        if bare[0] == ":":
            self.statements.append(LuaCode("main", bare[1:], self._line))
        elif match := _HEADER.match(text):
            self._read_header(text, match)
        elif match := _LUA_BLOCK.match(text):
            phase = "main" if match[1] in (None, "lua") else match[1]
            self._read_lua_block(cast(Phase, phase), text[match.end() :])
        elif match := _LOOSE_MAP.fullmatch(text):
            if text.rstrip(BLANKS) != "MAP":
                self._annotated |= bool(match[1])
                self._report("map-keyword", "the game does not recognise this MAP", _UNINDENT)
            self._read_rows()
        else:
            self._report_stray(bare)

    def _report_stray(self, bare: str) -> None:
        previous = self.statements[-1] if self.statements else None
        if bare == "ENDMAP":
            fix = "Add MAP above the map's first row."
        elif bare.split()[:1] and bare.split()[0] in KEYWORDS:
            fix = f"Put a colon after {bare.split()[0]}."
        elif isinstance(previous, LuaCode):
            fix = "A Lua line starts with a colon, and a block ends at any line that ends in }}."
        else:
            fix = "To continue a header, end the line before with a backslash."
        # One slip, such as a missing MAP, strands every line after it.
        if not (self.broken and self.broken.rule == "stray-text"):
            message = f"'{bare[:40]}' is not a header, Lua or a comment"
            self._report("stray-text", message, fix, breaks=True)

    def _read_header(self, text: str, match: re.Match[str]) -> None:
        written, line = match[1], self._line
        at = (line, match.start(1) + 1)
        keyword = "default-depth" if written.lower() == "default-depth" else written.upper()
        value, continuations = text[match.end() :].rstrip(BLANKS), []
        while self._continues(keyword, value) and self._at < len(self._lines):
            value = value.removesuffix("\\") + (" " if keyword in headers.BY_WORD else "")
            more = self._take()
            continuations.append((len(value), len(more) - len(more.lstrip(BLANKS)) + 1))
            value += more.strip(BLANKS)
        is_known = keyword in KEYWORDS or keyword in headers.RENAMED or keyword == "default-depth"
        # Only the game can say whether a word in capitals is a header of a fork's own.
        if not is_known and not (self._is_in_a_map and written == keyword and not match[2]):
            message = f"there is no header {written}{did_you_mean(written, KEYWORDS)}"
            self._report("unknown-header", message, at=at, breaks=True)
            return
        if written != keyword or match[2]:
            message = f"the game does not recognise '{written}{match[2]}:'"
            self._report("header-spelling", message, f"Write {keyword}: exactly so.", at=at)
        value = value.rstrip(BLANKS)
        self.statements.append(Header(keyword, value, line, match.end() + 1, tuple(continuations)))

    @staticmethod
    def _continues(keyword: str, value: str) -> bool:
        # Numbers are read as tokens, so their lists run on after a comma.
        return value.endswith("\\") or (keyword in headers.NUMERIC and value.endswith(","))

    def _read_lua_block(self, phase: Phase, text: str) -> None:
        line, code = self._line, []
        while not text.rstrip(BLANKS).endswith("}}"):
            code.append(text)
            if self._at == len(self._lines):
                # The end of the file closes a block as well as }} does.
                is_lua = self._last and not any(map(_LOOSE_MAP.fullmatch, code))
                self._report(
                    "unclosed-lua",
                    "this Lua block is never closed",
                    "End it with }} as the last thing on a line.",
                    at=(line, 1),
                    severity="warning" if is_lua else "error",
                    breaks=not is_lua,
                )
                if is_lua:
                    self.statements.append(LuaCode(phase, "\n".join(code), line))
                return
            text = self._take()
        code.append(text.rstrip(BLANKS)[:-2])
        self.statements.append(LuaCode(phase, "\n".join(code), line))

    def _read_rows(self) -> None:
        opening = self._line
        while self._at < len(self._lines):
            text = self._take()
            if text.rstrip(BLANKS) == "ENDMAP":
                return
            if _PLAIN_ROW.fullmatch(text) and not self._annotated:
                self.rows.append(Row(text.rstrip(" ").encode(), self._line))
            elif not text.strip(BLANKS):
                if self._last_endmap < self._at:
                    message = "the map ends without ENDMAP"
                    self._report("missing-endmap", message, "Add ENDMAP under its last row.")
                    return
                message = "the game refuses a blank line inside a map"
                self._report("blank-row", message, "Delete it, or use a glyph that CLEAR removes.")
            elif _LOOSE_ENDMAP.fullmatch(text) and self._ends_map():
                return
            else:
                self._add_row(text)
        if self.rows and _LOOSE_ENDMAP.fullmatch(self._lines[-1]):
            return
        swallowed = "" if self._last else ", so the game reads the next map as more of its rows"
        self._report(
            "missing-endmap",
            f"this MAP has no ENDMAP{swallowed}",
            "Add ENDMAP under its last row.",
            at=(opening, 1),
            severity="warning",
        )

    def _ends_map(self) -> bool:
        """Reports a near miss at ENDMAP. It stays a row unless the game would then choke."""
        refused = self._last_blank >= self._at or self._annotated
        self._report(
            "endmap-as-row",
            "the game reads this as one more row, not as the end of the map",
            _UNINDENT,
            severity="error" if refused else "warning",
        )
        return refused

    def _add_row(self, text: str) -> None:
        if self._annotated:
            text = _ROW_COMMENT.sub("", text)
        row, tab, lost = text.partition("\t")
        if lost.strip(BLANKS):
            self._report(
                "tab-in-map",
                "the game ends a row at a tab, and loses the rest" + ("" if row else " of it"),
                "Use spaces.",
                at=(self._line, len(row) + len(tab)),
                severity="warning",
            )
        glyphs = row.rstrip(BLANKS).encode(self._encoding, "replace")
        if not row.isascii():
            column, odd = next((i, c) for i, c in enumerate(row, 1) if not c.isascii())
            cells = len(odd.encode(self._encoding, "replace"))
            self._report(
                "non-ascii-glyph",
                f"'{odd}' is not ASCII: the game makes {cells} cell{'s' * (cells > 1)} of it",
                "Use an ASCII glyph.",
                at=(self._line, column),
                severity="warning",
            )
        if row:
            self.rows.append(Row(glyphs, self._line))

    def _settle_comments(self) -> None:
        """Reports comments after headers, and drops them all if the game refuses any."""
        found = [
            (index, header, start)
            for index, header in enumerate(self.statements)
            if isinstance(header, Header) and (start := headers.comment_start(header)) is not None
        ]
        refused = self._annotated or not all(headers.swallows_comment(h) for _, h, _ in found)
        for index, header, start in found:
            swallowed = headers.swallows_comment(header)
            outcome = "reads this one as part of" if swallowed else "refuses one after"
            self._report(
                "trailing-comment",
                f"a comment needs a line of its own: the game {outcome} {header.keyword}",
                "Move the comment to the line above.",
                at=header.locate(header.value.index("#", start)),
                severity="warning" if swallowed else "error",
            )
            if refused:
                self.statements[index] = replace(header, value=header.value[:start])

    def _check_value(self, header: Header) -> None:
        keyword = header.keyword
        if not header.value and keyword in _NEEDS_A_VALUE:
            self._report_value(header, 0, f"{keyword} needs a value")
        elif keyword in headers.BY_WORD:
            if odd := _NOT_IN_A_TAG.search(header.value):
                message = f"'{odd[0]}' cannot be in a tag: use letters, digits, _ and -, and spaces"
                self._report_value(header, odd.start(), message + " between tags")
        elif keyword == "ORDER" and not _ORDER.fullmatch(header.value):
            self._report_value(header, 0, "ORDER takes one number")
        elif keyword == "MARKER" and _LONG_KEY.match(header.value):
            self._report_value(header, 1, "a MARKER's key is one glyph: give each its own line")
        elif keyword == "ITEM" and len(header.value) == 1:
            message = f"the game drops '{header.value}', since it is only one character"
            fix = f"Write {header.value} w:10."
            self._report("bad-header-value", message, fix, at=header.locate(0), severity="warning")
        elif keyword in headers.BY_COMMA:
            for offset, _ in header.continuations:
                if header.value.startswith(",", offset):
                    message = "a continued line cannot start with a comma: move it up a line"
                    self._report_value(header, offset, message)
            for offset, piece in headers.pieces(header):
                if len(piece) < 2:
                    fault = f"'{piece}' is too short an entry" if piece else "an entry is missing"
                    self._report_value(header, offset, f"{fault} in this {keyword} list")
                    break

    def _report_value(self, header: Header, offset: int, message: str) -> None:
        self._report("bad-header-value", message, at=header.locate(offset), breaks=True)

    def _check_last_line(self) -> None:
        header = self.statements[-1] if self.statements else None
        if self._ends_line or not isinstance(header, Header) or header.last_line != self.last_line:
            return
        if header.keyword not in headers.BY_COMMA | headers.BY_WORD | headers.NUMERIC:
            self._report(
                "no-final-newline",
                f"the game loses this {header.keyword}, because the file's last line has no end",
                "Add a newline at the end of the file.",
                at=(header.line, 1),
                severity="warning",
            )
