"""What could be typed at the cursor."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from levdes.editing.lua_helpers import fields_of, open_call
from levdes.editing.outline import KEYED, Line
from levdes.editing.vocabulary import Vocabulary, functions_in, tags_in

_MONSTERS = ("monster", "monster word", "monster modifier")
_ITEMS = ("item", "item word", "item modifier")
_KINDS = {
    **dict.fromkeys(("MONS", "KMONS"), _MONSTERS),
    **dict.fromkeys(("ITEM", "KITEM"), _ITEMS),
    **dict.fromkeys(("TAGS", "FLAGS", "SUBVAULT"), ("tag",)),
    **dict.fromkeys(("DEPTH", "PLACE", "default-depth", "CHANCE", "WEIGHT"), ("branch",)),
    **dict.fromkeys(("COLOUR", "LFLOORCOL", "LROCKCOL"), ("colour",)),
    **dict.fromkeys(("TILE", "FTILE", "RTILE", "LFLOORTILE", "LROCKTILE"), ("tile",)),
    "KFEAT": ("feature", "trap", "shop"),
    "KMASK": ("mask",),
    "KPROP": ("property",),
    "ORIENT": ("orient",),
}
_OPTION_KINDS = {
    "ego": "ego",
    "unrand": "unrand",
    "col": "colour",
    "place": "branch",
    "tile": "tile",
}
_OPTION = re.compile(rf"\b({'|'.join(_OPTION_KINDS)}):(\w*)$")
_PHRASE = re.compile(r"[\w' -]*$")
_LUA_NAME = re.compile(r"(?:[A-Za-z_][\w.]*)?$")
_VALUE_COLUMN = 8
_LONGEST_NAME = 60


class Completion(NamedTuple):
    """Any of `words` can take the place of the text from column `start` to the cursor."""

    start: int
    words: list[str]


def complete(
    line: Line, column: int, vocabulary: Vocabulary, text: str = "", above: Sequence[Line] = ()
) -> Completion:
    """`text` is the open file, whose own tags and functions are offered too. `above` are the
    lines of the same map before this one, in which a call may have begun.
    """
    before = line.text[:column]
    if line.kind == "other" and re.fullmatch(r"[\w-]*", before):
        headers = _starting(before, vocabulary.words("header"))
        return Completion(0, [_padded(header) for header in headers])
    if column >= line.start:
        code = lua_before(line, column, above)
        if code or line.kind == "lua" or (line.keyword == "MARKER" and "lua:" in before):
            return _fields(code, column, vocabulary, text) or _lua(before, vocabulary, text)
        if line.kind == "header":
            return _value(line, before, vocabulary, text)
    return Completion(column, [])


def lua_before(line: Line, column: int, above: Sequence[Line]) -> str:
    """The Lua that leads up to the cursor, from the start of its block or its MARKER."""
    parts = [line.text[line.start : column]]
    for earlier in reversed(above):
        if earlier.keyword != line.keyword or not (earlier.continued or line.kind == "lua"):
            break
        parts.append(earlier.value)
    code = "\n".join(reversed(parts))
    return code if line.kind == "lua" else code.partition("lua:")[2] * (line.keyword == "MARKER")


def _fields(code: str, column: int, vocabulary: Vocabulary, text: str) -> Completion | None:
    """Those of the table that a helper such as `timed_marker` takes."""
    typed = _tail(_LUA_NAME, code)
    call = open_call(code[: len(code) - len(typed)])
    if not call or not call.wants_field:
        return None
    fields = set(fields_of(call.name, vocabulary.helpers_with(text))) - call.given
    words = [f"{field} = " for field in _starting(typed, fields)]
    return Completion(column - len(typed), words) if words else None


def _padded(header: str) -> str:
    return f"{header} ".ljust(_VALUE_COLUMN) if header.endswith(":") else header


def _tail(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text[-_LONGEST_NAME:])
    return match[0] if match else ""


def _lua(before: str, vocabulary: Vocabulary, text: str) -> Completion:
    typed = _tail(_LUA_NAME, before)
    # By custom a shared function calls the map that it is given `e`.
    name = typed.removeprefix("e.")
    words = [*vocabulary.words("lua word"), *vocabulary.words("function"), *functions_in(text)]
    return Completion(len(before) - len(name), _starting(name, words) if typed else [])


def _value(line: Line, before: str, vocabulary: Vocabulary, text: str) -> Completion:
    value = before[line.start :]
    if line.keyword in KEYED and line.start and not re.match(r"\s*\S[^=:]*[=:]", value):
        return Completion(len(before), [])
    if option := _OPTION.search(value):
        words = vocabulary.words(_OPTION_KINDS[option[1]])
        return Completion(len(before) - len(option[2]), _matching(option[2], words))
    kinds = _KINDS.get(line.keyword, ())
    if ";" in re.split("[/,]", value)[-1]:  # a monster's equipment, or a shop's stock
        kinds = _ITEMS
    words = [word for kind in kinds for word in vocabulary.words(kind)]
    phrase = _tail(_PHRASE, value)
    if kinds == ("tag",):
        phrase = phrase.rpartition(" ")[2]
        words += [tag for tag in tags_in(text) if tag != phrase]
    return _longest_phrase(phrase.lstrip(), len(before), words)


def _longest_phrase(phrase: str, column: int, words: list[str]) -> Completion:
    """Names have blanks in them, so it drops leading words only until something fits."""
    while not (found := _matching(phrase, words)) and " " in phrase:
        phrase = phrase.partition(" ")[2]
    return Completion(column - len(phrase), found)


def _starting(typed: str, words: Iterable[str]) -> list[str]:
    start = typed.lower()
    return sorted({word for word in words if word.lower().startswith(start)}, key=_short_first)


def _matching(typed: str, words: list[str]) -> list[str]:
    """Names that start so, then names with a later word that does."""
    first = _starting(typed, words)
    inner = (f" {typed.lower()}", f"_{typed.lower()}")
    later = {word for word in words if inner[0] in word or inner[1] in word} if typed else set()
    return first + sorted(later.difference(first), key=_short_first)


def _short_first(word: str) -> tuple[int, str]:
    return word.count(" ") + word.count("_"), word.lower()
