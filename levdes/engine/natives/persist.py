"""The fields of `dgn.persist` that an earlier map, such as a portal's entrance, would have set.

Their values are told from the text of the files that name them.
"""

import re
from typing import NamedTuple

from levdes.core.topics import memoised
from levdes.engine.lua.binding import native
from levdes.engine.natives.asking import ask
from levdes.engine.roll.questions import Answer, Question
from levdes.engine.runtime.context import RollContext
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.file_text import whole_text

_LITERAL = r"""(?:["']([\w :]+)["']|([0-9]{1,9})\b)"""
_ALONE = r"(?!\s*(?:\.\.|[-+*/]|or\b|and\b))"


class _Values(NamedTuple):
    tried: list[Answer]
    stale: list[Answer]
    """Those that are compared with, though nothing seems to set them. No finding rests on one."""


@native("levdes.left_behind")
def left_behind(ctx: RollContext, key: str) -> Answer:
    """The value of a field that nothing has set, for the first map of a game."""
    settled, name = ctx.state.assumed.unset_fields, f"persist.{key}"
    if ctx.loading or key in settled or not key.isidentifier():
        return None
    given = ctx.state.player.assumption(name)
    if not ctx.drafts or (ctx.state.built and not given):
        return None
    settled.add(key)
    draft, origin, lua = ctx.drafts[-1], ctx.origin(), f"dgn.persist.{key}"
    found, field = ctx.maps.source(draft.name), rf"dgn\.persist\.{key}\b"
    if not found:
        return None
    file, is_set = found[0], re.compile(rf"{field}\s*=[^=]").search
    setters = [] if is_set(code_of(file)) else ctx.maps.mentioning(lua)
    # These may be all of the game's files, which are too many to strip of comments.
    setters = [each for each in setters if is_set(whole_text(each)) and is_set(code_of(each))]
    every, stale = _values((file, *setters), field)
    if not ctx.game.dat and not is_set(code_of(file)) and not every:
        every, stale = stale, []  # the file that sets it may be one of the game's
    # A map that is tagged for some of the values is never asked for with the others.
    values = [v for v in every if any(tag.endswith(f"_{v}") for tag in draft.tags)] or every
    if is_set(found[1].text):  # a note that it makes for itself
        values = [None]
    elif origin.file != file.path or _may_be_unset(file, origin.line, field):
        values = [None, *values]
    elif not values and not given and is_set(code_of(file)):
        ctx.lacks(lua)
    return ask(ctx, Question(name, lua, values or [None], [*every, *stale], closed=False), "game")


def _may_be_unset(file: DesFile, number: int, field: str) -> bool:
    """Whether the line that first reads a field is ready for it to be nil."""
    lines = _lines_of(file)
    line = "".join(lines[number - 1 : number])
    copy = re.search(rf"(\w+)\s*=\s*{field}\s*$", line)
    if copy and re.search(_as_condition(rf"\b{copy[1]}\b"), " ".join(lines[number : number + 3])):
        return True
    return not re.search(field, line) or bool(re.search(_as_condition(field), line))


def _as_condition(field: str) -> str:
    """A use that asks only whether the field is set."""
    return rf"{field}[\s)]*(?:then\b|and\b|or\b|[=~]=\s*nil)|(?:not|return)\s+{field}\s*(?:$|[)}}])"


@memoised(maxsize=8)
def code_of(file: DesFile) -> str:
    return re.sub(r"(?m)^[ \t]*#.*|--.*", "", whole_text(file))


@memoised(maxsize=8)
def _lines_of(file: DesFile) -> list[str]:
    return code_of(file).split("\n")


@memoised(maxsize=64)
def _values(files: tuple[DesFile, ...], field: str) -> _Values:
    """The words or numbers that files give a field or compare it with; true for a flag."""
    code = "\n".join(map(code_of, files))
    comparison = rf"{field}\s*[=~]=\s*{_LITERAL}"
    compared = _literals(comparison, code)
    assigned, is_all = _assigned(code, field)
    if not compared and not any(isinstance(value, str) for value in assigned):
        return _Values(_as_flag(code, field), [])
    # First come those that no comparison singles out, as none does an unset field.
    named = list(dict.fromkeys([*(each for each in assigned if each not in compared), *compared]))
    # A value that is worked out is most often spelt somewhere, if only as the end of a tag.
    elsewhere = re.sub(comparison, "", code)

    def can_be_set(value: Answer) -> bool:
        if is_all or value in assigned:
            return value in assigned
        return isinstance(value, int) or bool(re.search(rf"(?<![^\W_]){value}\b", elsewhere))

    tried = list(filter(can_be_set, named))
    return _Values(tried, [value for value in named if value not in tried])


def _literals(pattern: str, code: str) -> list[Answer]:
    return [word or int(number) for word, number in re.findall(pattern, code)]


def _assigned(code: str, field: str) -> tuple[list[Answer], bool]:
    """The values that a file sets a field to, and whether it sets it to nothing else."""
    values: list[Answer] = []
    sources = re.findall(rf"{field}\s*=(?!=)\s*(.*)", code)
    is_all = bool(sources)
    for source in sources:
        called = re.fullmatch(r"(\w+)\([^()]*\)\s*", source)
        body = called and re.search(rf"(?ms)^function {called[1]}\(.*?^end\b", code)
        for result in re.findall(r"\breturn\b\s*(.*)", body[0]) if body else [source]:
            found = _literals(rf"^{_LITERAL}{_ALONE}", result)
            values += found
            is_all &= bool(found) or result.startswith("nil")
    return values, is_all


def _as_flag(code: str, field: str) -> list[Answer]:
    if re.search(rf"{field}\s*[=~]=\s*(?:true|false)\b", code):
        return [True, False]
    given = re.findall(rf"{field}\s*=[^=]", code)
    tested = re.findall(_as_condition(field), code, re.MULTILINE)
    has_default = re.search(rf"=\s*{field}\s+or\b", code)
    is_flag = given and len(given) + len(tested) == len(re.findall(field, code))
    return [True] if is_flag and not has_default else []
