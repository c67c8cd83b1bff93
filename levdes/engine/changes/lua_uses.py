"""Which Lua definitions an edit changed, and which others use them. It goes by names alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from levdes.engine.checks.facts.lua_text import KEYWORDS, Code, LuaToken, tokens

_OPENING = {"function", "do", "if", "repeat", "(", "{", "["}
_CLOSING = {"end", "until", ")", "}", "]"}
_UNFINISHED = {*"= , .. + - * / and or not local in".split()}
ANYTHING = ""
"""The name of the statements that define nothing, and so might do anything."""

Definitions = Mapping[str, tuple[str, ...]]


def definitions(code: Code) -> Definitions:
    """The words of each name that a file's Lua defines. A class has those of all its methods."""
    found: dict[str, list[str]] = defaultdict(list)
    for statement in _statements(tokens(code)):
        found[_defined_by(statement)] += statement
    return {name: tuple(words) for name, words in found.items()}


def edited_names(old: Definitions, new: Definitions) -> set[str]:
    edited = {name for name in {*old, *new} if old.get(name) != new.get(name)}
    return {*old, *new} if ANYTHING in edited else edited


def names_in(words: Iterable[str]) -> set[str]:
    """A map calls `dgn.helper` as `helper` or `e.helper`, so each part counts too.

    So does a name in quotes, which is how a trigger names its callback.
    """
    bare = (word.strip('"') for word in words)
    dotted = {word for word in bare if word.replace(".", "_").isidentifier()}
    parts = (word.split(".") for word in dotted)
    return {name for each in parts for name in (each[0], each[-1], ".".join(each[:2]))}


def with_users(edited: Mapping[str, str], defined: Iterable[Definitions]) -> dict[str, str]:
    """Adds the names that use an edited one, at any remove. Each maps to the edit behind it."""
    uses = [(name, names_in(words)) for each in defined for name, words in each.items() if name]
    reached, grew = dict(edited), True
    while grew:
        grew = False
        for name, used in uses:
            if name not in reached and (causes := used & reached.keys()):
                reached[name], grew = reached[min(causes)], True
    return reached


def _statements(words: tuple[LuaToken, ...]) -> Iterator[list[str]]:
    statement: list[str] = []
    depth = 0
    for before, token in pairwise((LuaToken("", 0), *words)):
        starts = token.line > before.line and token.text[0].isidentifier()
        starts = starts and _UNFINISHED.isdisjoint((before.text, token.text))
        if statement and not depth and (starts or token.text == "local"):
            yield statement
            statement = []
        statement.append(token.text)
        depth = max(depth + (token.text in _OPENING) - (token.text in _CLOSING), 0)
    if statement:
        yield statement


def _defined_by(statement: list[str]) -> str:
    words = [word for word in statement[:5] if word != "local"]
    if words[:1] == ["function"]:
        name = "".join(words[1:2])
    elif words[1:2] in (["="], ["["]) and words[0] not in KEYWORDS:
        name = words[0]
    else:
        return ANYTHING
    first, *rest = name.split(".")
    if first == "dgn" and rest:
        return rest[0]
    return first if first[:1].isupper() else ".".join([first, *rest[:1]])
