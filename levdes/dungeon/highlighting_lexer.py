"""A Pygments lexer for NetHack dungeon descriptions."""

from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String, Whitespace

from levdes.dungeon.grammar import FORMS, MANUAL_SPELLINGS, WORDS

_STATEMENTS = [*FORMS, *MANUAL_SPELLINGS]


class DungeonLexer(RegexLexer):
    name = "NetHack dungeon description"
    aliases: ClassVar[list[str]] = ["nethack-dungeon"]
    filenames: ClassVar[list[str]] = ["dungeon.def"]

    # No token runs over a line end, so the editor can colour each line by itself.
    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"^#.*", Comment.Single),
            (r"^%\w+|^\^[?!:.#].*", Comment.Preproc),
            (r"\n|[^\S\n]+", Whitespace),
            (
                r'(DUNGEON)([ \t]*:)([ \t]*)("[^"\n]*")',
                bygroups(Keyword.Header, Operator, Whitespace, Name.Class),  # type: ignore[no-untyped-call]
            ),
            (words(_STATEMENTS, suffix=r"(?![A-Z])"), Keyword.Header),
            (words(WORDS), Keyword.Constant),
            (r'"[^"\n]*"', String.Double),
            (r"[-0-9]+", Number.Integer),
            (r"[:(),@+]", Operator),
            (r'["#].*|\w+', Error),
        ]
    }
