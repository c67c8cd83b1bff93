"""What the builder, or an earlier map, would have told a map that is rolled alone.

Each is a choice among the values that a real game could give, so `check` tries them all.
"""

import re
from functools import lru_cache
from itertools import combinations, islice

from levdes.engine.lua.binding import native
from levdes.engine.runtime.context import RollContext
from levdes.engine.syntax.des_file import DesFile

_MOST_GROUPS = 12
_SIZED = re.compile(r"(temple_altars_|temple_overflow_generic_|temple_overflow_)([0-9]{1,3})")
_LITERAL = r"""(?:["']([\w :]+)["']|([0-9]{1,9})\b)"""
_OVERFLOW = "temple_overflow_"


@native("dgn.map_parameters")
def map_parameters(ctx: RollContext) -> list[str]:
    ctx.notes.asked.add("dgn.map_parameters")
    if ctx.parameters or ctx.loading or not ctx.drafts:
        return list(ctx.parameters)
    draft, assumed = ctx.drafts[0], ctx.state.assumed.parameters
    if draft.name not in assumed:
        found = ctx.maps.source(draft.name)
        code = _code_of(found[0]) if found else ""
        # Lua passes on the tag that it picks a map by, and such a map may also come unasked.
        others = [[tag] for tag in sorted(draft.tags) if f'== "{tag}"' in code]
        temples = [[request] for request in _requests(draft.tags)]
        ctx.dice.line = ctx.origin().line
        options = [[], *others, *temples] if others or not temples else temples
        assumed[draft.name] = ctx.dice.assume(options)
    return assumed[draft.name]


def _requests(tags: set[str]) -> list[str]:
    """The builder tells a temple which tags it was chosen by. The biggest comes first."""
    sized = [(int(found[2]), found[1], tag) for tag in tags if (found := _SIZED.fullmatch(tag))]
    gods = sorted(tag for tag in tags if tag.startswith(_OVERFLOW) and not _SIZED.fullmatch(tag))
    requests = []
    for size, kind, tag in sorted(sized, reverse=True):
        groups = combinations(gods, size if kind == _OVERFLOW and gods else 0)
        requests += [" ".join((tag, *group)) for group in islice(groups, _MOST_GROUPS)]
    return requests or gods


@native("you.level_type_tag")
def portal_tag(ctx: RollContext) -> str:
    """An old portal led to a tag, and one map may serve several."""
    assumed = ctx.state.assumed.portal_tags
    if ctx.loading or not ctx.drafts:
        return ""
    draft = ctx.drafts[0]
    if draft.name not in assumed:
        found = ctx.maps.source(draft.name)
        code = _code_of(found[0]) if found else ""
        ctx.dice.line = ctx.origin().line
        assumed[draft.name] = ctx.dice.assume(
            [tag for tag in sorted(draft.tags) if f'"{tag}"' in code] or [""]
        )
    return assumed[draft.name]


@native("levdes.left_behind")
def left_behind(ctx: RollContext, key: str) -> str | int | None:
    """The value of a field of `dgn.persist` that nothing has set, for the first map of a game."""
    settled = ctx.state.assumed.unset_fields
    if ctx.loading or ctx.state.built or not ctx.drafts or key in settled or not key.isidentifier():
        return None
    settled.add(key)
    draft, origin = ctx.drafts[-1], ctx.origin()
    found, field = ctx.maps.source(draft.name), rf"dgn\.persist\.{key}\b"
    if not found or re.search(rf"{field}\s*=[^=]", found[1].text):
        return None
    file, ctx.dice.line = found[0], origin.line
    lines = _code_of(file).split("\n") if origin.file == file.path else []
    line = "".join(lines[origin.line - 1 : origin.line])
    values = _values(file, field)
    # A map that is tagged for some of the values is never asked for with the others.
    values = [v for v in values if any(tag.endswith(f"_{v}") for tag in draft.tags)] or values
    copy = re.search(rf"(\w+)\s*=\s*{field}\s*$", line)
    tests_copy = copy and re.search(
        _as_condition(rf"\b{copy[1]}\b"), " ".join(lines[origin.line :][:3])
    )
    if tests_copy or not re.search(field, line) or re.search(_as_condition(field), line):
        return ctx.dice.assume([None, *values])
    if not values and re.search(rf"{field}\s*=[^=]", _code_of(file)):
        ctx.lacks(f"dgn.persist.{key}")
    return ctx.dice.assume(values or [None])


def _as_condition(field: str) -> str:
    """A use that asks only whether the field is set."""
    return rf"{field}[\s)]*(?:then\b|and\b|or\b|[=~]=\s*nil)|(?:not|return)\s+{field}\s*(?:$|[)}}])"


@lru_cache(maxsize=8)
def _code_of(file: DesFile) -> str:
    return re.sub(r"(?m)^[ \t]*#.*|--.*", "", file.text)


@lru_cache(maxsize=64)
def _values(file: DesFile, field: str) -> list[str | int]:
    """The words or numbers that a file gives a field or compares it with; true for a flag."""
    code = _code_of(file)
    compared = re.findall(rf"{field}\s*[=~]=\s*{_LITERAL}", code)
    assigned = re.findall(rf"{field}\s*=\s*{_LITERAL}(?!\s*(?:\.\.|[-+*/]))", code)
    # First come those that no comparison singles out, as none does an unset field.
    named = [each for each in assigned if each not in compared] + compared
    if compared or any(word for word, _ in assigned):
        return list(dict.fromkeys(word or int(number) for word, number in named))
    if re.search(rf"{field}\s*[=~]=\s*(?:true|false)\b", code):
        return [True, False]
    given = re.findall(rf"{field}\s*=[^=]", code)
    tested = re.findall(_as_condition(field), code, re.MULTILINE)
    has_default = re.search(rf"=\s*{field}\s+or\b", code)
    is_flag = given and len(given) + len(tested) == len(re.findall(field, code))
    return [True] if is_flag and not has_default else []
