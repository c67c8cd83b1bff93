"""A Pygments lexer for Dungeon Crawl vault files, published as the plugin `des`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import (
    Comment,
    Error,
    Generic,
    Keyword,
    Name,
    Number,
    Operator,
    String,
    Text,
    Whitespace,
    _TokenType,
)

from levdes.editing.outline import KEYED, KEYED_LISTS, Line, glyph_rules, sections
from levdes.engine.syntax.map_starts import map_names

TokenType = _TokenType
Tokens = tuple[tuple[TokenType, str], ...]

HEADER = Keyword.Header
# Each glyph's token is a subtype of a standard one, so that any Pygments style colours it.
WALL = Comment.Glyph.Wall
STONE = WALL.Stone
METAL = WALL.Metal
CRYSTAL = WALL.Crystal
GLASS = Name.Builtin.Glyph.Glass
FLOOR = Text.Glyph.Floor
DOOR = Keyword.Type.Glyph.Door
DEEP_WATER = Number.Glyph.DeepWater
SHALLOW_WATER = Name.Builtin.Glyph.ShallowWater
LAVA = Generic.Deleted.Glyph.Lava
TREE = Name.Function.Glyph.Tree
STAIR = Generic.Heading.Glyph.Stair
FEATURE = Name.Tag.Glyph.Feature
TRAP = Operator.Word.Glyph.Trap
MONSTER = Name.Variable.Glyph.Monster
ITEM = String.Glyph.Item
PLACEHOLDER = Generic.Subheading.Glyph.Placeholder

_BUILT_IN = {
    glyph: token
    for glyphs, token in {
        "xX": WALL,
        "c": STONE,
        "v": METAL,
        "b": CRYSTAL,
        "mno": GLASS,
        ".": FLOOR,
        "+=@": DOOR,
        "w": DEEP_WATER,
        "W": SHALLOW_WATER,
        "l": LAVA,
        "t": TREE,
        "{([})]<>": STAIR,
        "ABCGITUVY": FEATURE,
        "^": TRAP,
        "0123456789": MONSTER,
        "$%*|defghijk": ITEM,
        " ": Whitespace,
        "\t": Error,
    }.items()
    for glyph in glyphs
}
_KEYED_MEANINGS = {"KFEAT": FEATURE, "KITEM": ITEM, "KMONS": MONSTER}  # the last one wins
_TRANSFORMS = frozenset({"SUBST", "NSUBST", "SHUFFLE", "SUBVAULT", "CLEAR", "MARKER"})

_KEY = re.compile(r"(\s*)(\S[^=:]*)([=:])")
_SPEC_WORD = re.compile(
    r"(?P<space>\s+)|(?P<operator>[/,;|()!]|\\\s*$)|(?P<option>[a-z_]+:)"
    r"|(?P<number>[\d$][-\d.%$]*(?![a-z_]))|(?P<word>[^\s/,;|()!:\\]+|.)"
)
_GLYPH_WORD = re.compile(
    r"(?P<space>\s+)|(?P<operator>/|\\\s*$)|(?P<number>:\d+(?!\S)|(?<!\S)(?:\d+|\*)\s*[:=])|."
)
_SPEC_TOKENS = {
    "space": Whitespace,
    "operator": Operator,
    "option": Name.Attribute,
    "number": Number,
    "word": String,
}
# A long string or comment is the only piece of Lua that needs more than its own line.
_LUA_PIECE = re.compile(r"(?:\[(=*)\[.*?(?:\]\1\]|\Z)|[^\n])*\n?", re.DOTALL)


class DesLexer(Lexer):
    """Headers and their specs, embedded Lua, and MAP glyphs by what they stand for."""

    name = "Dungeon Crawl vault"
    aliases = ["des", "crawl-des", "levdes"]  # noqa: RUF012
    filenames = ["*.des", "*.DES"]  # noqa: RUF012
    mimetypes = ["text/x-crawl-des"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, TokenType, str]]:
        index = 0
        for section in sections(text.split("\n")):
            for token, value in _section_tokens(section.lines):
                # Every line is given a line end, which the last one does not have.
                if value := value[: len(text) - index]:
                    yield index, token, value
                    index += len(value)

    @staticmethod
    def analyse_text(text: str) -> float:
        return 0.9 if any(map_names(text)) and re.search(r"(?m)^ENDMAP", text) else 0.0


def _section_tokens(lines: Sequence[Line]) -> Iterator[tuple[TokenType, str]]:
    glyphs = _glyph_tokens(lines)
    for is_lua, run in groupby(lines, key=lambda line: line.kind == "lua"):
        if is_lua:
            yield from _lua_lines(list(run))
            continue
        in_marker_lua = False
        for line in run:
            yield from _lua(line.text) if in_marker_lua else _line_tokens(line, glyphs)
            yield Whitespace, "\n"
            in_marker_lua = line.continued and (in_marker_lua or _has_marker_lua(line))


def _glyph_tokens(lines: Sequence[Line]) -> Mapping[str, TokenType]:
    rules = glyph_rules(lines)
    placeholders = "".join(rule.glyphs for rule in rules if rule.keyword in _TRANSFORMS)
    tokens = dict.fromkeys(placeholders, PLACEHOLDER) | _BUILT_IN
    for keyword, token in _KEYED_MEANINGS.items():
        keys = "".join(rule.glyphs for rule in rules if rule.keyword == keyword)
        tokens |= dict.fromkeys(keys.replace(" ", ""), token)
    return tokens


def _line_tokens(line: Line, glyphs: Mapping[str, TokenType]) -> Iterable[tuple[TokenType, str]]:
    if line.kind == "row":
        return _glyph_runs(line.text, glyphs)
    if line.kind == "header":
        return [(HEADER, line.text[: line.start]), *_value_tokens(line, glyphs)]
    return [({"comment": Comment.Single, "other": Text}.get(line.kind, HEADER), line.text)]


def _glyph_runs(text: str, glyphs: Mapping[str, TokenType]) -> Iterator[tuple[TokenType, str]]:
    for token, run in groupby(text, key=lambda glyph: glyphs.get(glyph, Text)):
        yield token, "".join(run)


def _has_marker_lua(line: Line) -> bool:
    return line.keyword == "MARKER" and "lua:" in line.value


def _value_tokens(line: Line, glyphs: Mapping[str, TokenType]) -> Iterator[tuple[TokenType, str]]:
    if line.keyword == "NAME":
        yield Name.Class, line.value
        return
    value, prefix, code = (
        line.value.partition("lua:") if _has_marker_lua(line) else (line.value, "", "")
    )
    for number, piece in enumerate(value.split(",") if line.keyword in KEYED_LISTS else [value]):
        if number:
            yield Operator, ","
        starts_piece = number > 0 or line.start > 0
        if starts_piece and line.keyword in KEYED and (key := _KEY.match(piece)):
            yield Whitespace, key[1]
            yield from _glyph_runs(key[2], glyphs)
            yield Operator, key[3]
            piece = piece[key.end() :]
        if line.keyword in ("SUBST", "NSUBST", "SHUFFLE", "CLEAR"):
            yield from _glyph_spec(piece, glyphs)
        else:
            yield from _spec(piece)
    yield Name.Attribute, prefix
    yield from _lua(code)


def _glyph_spec(text: str, glyphs: Mapping[str, TokenType]) -> Iterator[tuple[TokenType, str]]:
    for word in _GLYPH_WORD.finditer(text):
        yield _SPEC_TOKENS[word.lastgroup] if word.lastgroup else glyphs.get(word[0], Text), word[0]


@lru_cache(maxsize=1024)
def _spec(text: str) -> Tokens:
    return tuple(
        (_SPEC_TOKENS[word.lastgroup or ""], word[0]) for word in _SPEC_WORD.finditer(text)
    )


def _lua_lines(lines: Sequence[Line]) -> Iterator[tuple[TokenType, str]]:
    """Lexes the code as one text, then puts each line's delimiters back around it."""
    code = "".join(line.value + "\n" for line in lines)
    tokens = (token for piece in _LUA_PIECE.finditer(code) for token in _lua(piece[0]))
    for line, parts in zip(lines, split_lines(tokens), strict=False):
        yield HEADER, line.text[: line.start]
        yield from parts
        yield HEADER, line.text[line.end :]
        yield Whitespace, "\n"


def split_lines(tokens: Iterable[tuple[TokenType, str]]) -> list[Tokens]:
    """The tokens of each line, without the line ends."""
    lines: list[list[tuple[TokenType, str]]] = [[]]
    for token, value in tokens:
        for number, part in enumerate(value.split("\n")):
            if number:
                lines.append([])
            if part:
                lines[-1].append((token, part))
    return [tuple(line) for line in lines]


@lru_cache(maxsize=4096)
def _lua(code: str) -> Tokens:
    if not code:
        return ()
    # Half-typed code is not an error yet, and a marker's continuation backslash never is.
    found = _lua_lexer().get_tokens_unprocessed(code)
    return tuple((Text if token is Error else token, value) for _, token, value in found)


@cache
def _lua_lexer() -> Lexer:
    """Found only when needed: it is slow to import, and many maps have no Lua."""
    return get_lexer_by_name("lua")
