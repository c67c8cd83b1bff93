"""Gives each line its theme roles, lexing only the maps that are on the screen."""

from functools import cache, lru_cache

from pygments.lexer import Lexer
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

from levdes import lexer as des
from levdes.editing.outline import section_span
from levdes.widgets.editor.document import Lines
from levdes.widgets.editor.painting import Runs

_LONGEST_LEXED = 200_000
"""Characters with no NAME among them. Past this, colours would hold up typing."""

_ROLES = {
    Comment: "syntax.comment",
    Error: "syntax.error",
    Keyword: "syntax.keyword",
    Name.Attribute: "syntax.tag",
    Name.Builtin: "syntax.function",
    Name.Class: "syntax.name",
    Name.Constant: "syntax.tag",
    Name.Function: "syntax.function",
    Number: "syntax.number",
    Operator: "syntax.operator",
    Operator.Word: "syntax.keyword",
    String: "syntax.string",
    des.HEADER: "syntax.header",
    des.WALL: "glyph.wall",
    des.STONE: "glyph.wall.stone",
    des.METAL: "glyph.wall.metal",
    des.CRYSTAL: "glyph.wall.crystal",
    des.GLASS: "glyph.wall.glass",
    des.FLOOR: "glyph.floor",
    des.DOOR: "glyph.door",
    des.DEEP_WATER: "glyph.water",
    des.SHALLOW_WATER: "glyph.water.shallow",
    des.LAVA: "glyph.lava",
    des.TREE: "glyph.tree",
    des.STAIR: "glyph.stair",
    des.FEATURE: "glyph.feature",
    des.TRAP: "glyph.trap",
    des.MONSTER: "glyph.monster",
    des.ITEM: "glyph.item",
    des.PLACEHOLDER: "glyph.custom",
}


class Highlighter:
    def __init__(self, document: Lines, lexer: Lexer) -> None:
        self._document, self._lexer = document, lexer
        self._edits = document.edits
        self._runs: dict[int, Runs] = {}

    def runs(self, row: int) -> Runs:
        if self._edits != self._document.edits:
            self._edits = self._document.edits
            self._runs.clear()
        if row not in self._runs:
            span = section_span(self._document.lines, row)
            text = "\n".join(self._document.lines[span.start : span.stop])
            self._runs.update(zip(span, _lex(self._lexer, text), strict=False))
        return self._runs[row]


@lru_cache(maxsize=64)
def _lex(lexer: Lexer, text: str) -> list[Runs]:
    if len(text) > _LONGEST_LEXED:
        return [(("", line),) for line in text.split("\n")]
    # Not get_tokens, which drops blank lines at the start and rewrites carriage returns.
    tokens = ((token, value) for _, token, value in lexer.get_tokens_unprocessed(text + "\n"))
    return [
        tuple((_role(token), value) for token, value in line) for line in des.split_lines(tokens)
    ]


@cache
def _role(token: des.TokenType) -> str:
    return _ROLES.get(token) or (_role(token.parent) if token.parent else "")
