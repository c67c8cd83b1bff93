"""What the builder would have told a map that is rolled alone."""

import re
from itertools import combinations, islice

from levdes.engine.lua.binding import native
from levdes.engine.natives.asking import ask_anew
from levdes.engine.natives.persist import code_of
from levdes.engine.roll.questions import Question
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE

_MOST_GROUPS = 12
_SIZED = re.compile(r"(temple_altars_|temple_overflow_generic_|temple_overflow_)([0-9]{1,3})")
_OVERFLOW = "temple_overflow_"


@native("dgn.map_parameters")
def map_parameters(ctx: RollContext) -> list[str]:
    ctx.notes.asked.add(UNKNOWABLE)
    if ctx.parameters or ctx.loading or not ctx.drafts:
        return list(ctx.parameters)
    draft, assumed = ctx.drafts[0], ctx.state.assumed.parameters
    if draft.name not in assumed:
        found = ctx.maps.source(draft.name)
        code = code_of(found[0]) if found else ""
        # Lua passes on the tag that it picks a map by, and such a map may also come unasked.
        others = [tag for tag in sorted(draft.tags) if f'== "{tag}"' in code]
        temples = _requests(draft.tags)
        options = [None, *others, *temples] if others or not temples else [*temples]
        name = "temple" if temples else "map_parameters"
        given = ask_anew(ctx, Question(name, "dgn.map_parameters()[1]", options), "game")
        assumed[draft.name] = [str(given)] if given else []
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
        code = code_of(found[0]) if found else ""
        tags = [tag for tag in sorted(draft.tags) if f'"{tag}"' in code] or [""]
        question = Question("level_type_tag", "you.level_type_tag()", tags)
        assumed[draft.name] = str(ask_anew(ctx, question, "game"))
    return assumed[draft.name]
