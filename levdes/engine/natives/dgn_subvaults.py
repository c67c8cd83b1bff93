"""SUBVAULT, and the natives with which a subvault learns of the room it has."""

from levdes.core.origin import Origin
from levdes.engine.lua.binding import native
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.natives.header_native import header_native
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.grid import BLANK
from levdes.engine.roll.subvaults import find_box, fit, merge
from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.runtime.phases import inherit_hooks
from levdes.engine.runtime.roll_map import MapAttempt
from levdes.engine.specs.transform_specs import parse_subvault

_PICKS = 100


@header_native("subvault")
def subvault(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    key, tags = parse_subvault(text.strip())
    found = find_box(draft.grid, key)
    if ctx.loading:
        draft.offered += [(tag, found and found[1]) for tag in tags.options]
    elif found:
        tag = tags.options[ctx.dice.weighted(tags.weights, "subvault", tags.options)]
        if child := _roll_to_fit(ctx, tag, found[1], origin):
            ctx.dice.line = origin.line
            merge(draft, child, *found, ctx.dice, origin)
            inherit_hooks(ctx, draft, child)
            ctx.state.used.add(child.name, child.tags)
    return key


def _roll_to_fit(ctx: RollContext, tag: str, box: SubvaultMask, origin: Origin) -> Draft | None:
    used = ctx.state.used
    candidates = _candidates(ctx, tag)
    if not candidates:
        _no_candidate(ctx, tag)
        return None
    names = [summary.name for summary in candidates]
    weights = [summary.weight(ctx.state.place, ctx.game) for summary in candidates]
    for _ in range(_PICKS):
        ctx.state.used, ctx.dice.line = used.copy(), origin.line
        summary = candidates[ctx.dice.weighted(weights, "subvault", names)]
        found = ctx.maps.source(summary.name)
        if "dummy" in summary.tags or not found:
            raise LuaError(f"the dummy {summary.name} cannot be a subvault", None, "no-subvault")
        if found[1].broken:
            message = f"subvault {summary.name} is broken: {found[1].broken.message}"
            raise LuaError(message, None, "subvault-broken")
        attempt = MapAttempt(ctx, summary, found, box)
        if _run_nested(ctx, attempt) and fit(attempt.draft, box, ctx.dice):
            return attempt.draft
    message = f"no map tagged '{tag}' could be fitted into {box.width}x{box.height} cells"
    raise LuaError(message, None, "subvault-too-big")


def _candidates(ctx: RollContext, tag: str) -> list[Summary]:
    place, game = ctx.state.place, ctx.game
    return [
        summary
        for summary in ctx.maps.subvaults(tag)
        if (not summary.depths or summary.depths.allows(place, game))
        and ctx.state.used.allows(summary)
        and summary.weight(place, game) > 0
    ]


def _no_candidate(ctx: RollContext, tag: str) -> None:
    if ctx.maps.subvaults(tag):
        reason = f"every map tagged '{tag}' is used up, or not allowed at {ctx.state.place}"
        raise LuaError(f"{reason}; does it need allow_dup?", None, "no-subvault")
    if ctx.game.dat:
        raise LuaError(f"no map has the tag '{tag}'", None, "no-subvault", "bad-name")
    ctx.lacks(f"subvault {tag}")


def _run_nested(ctx: RollContext, attempt: MapAttempt) -> bool:
    """A map may hold itself, so long as it stops. Only the limit shows that it does not."""
    try:
        return attempt.run()
    except PastLimit as error:
        names = [draft.name for draft in ctx.drafts]
        if error.rule == "limit-exceeded" and "nested" in error.message and names[-1] in names[:-1]:
            start = len(names) - 2 - names[-2::-1].index(names[-1])
            error.message = f"subvaults form a cycle: {' > '.join(names[start:])}; {error.message}"
            error.rule = "subvault-cycle"
        raise


def _box(ctx: RollContext, draft: Draft) -> SubvaultMask:
    if len(ctx.drafts) == 1:  # each parent gives it another
        ctx.notes.asked.add(UNKNOWABLE)
    draft.asked_for_box = True
    return draft.box or SubvaultMask(0, 0, b"")


@native("dgn.is_subvault")
def is_subvault(ctx: RollContext, draft: Draft) -> bool:
    return _box(ctx, draft).width > 0


@native("dgn.subvault_size")
def subvault_size(ctx: RollContext, draft: Draft) -> tuple[int, int]:
    return _box(ctx, draft).width, _box(ctx, draft).height


@native("dgn.subvault_cell_valid")
def subvault_cell_valid(ctx: RollContext, draft: Draft, x: int, y: int) -> bool:
    box = _box(ctx, draft)
    return 0 <= x < box.width and 0 <= y < box.height and box.cells[y * box.width + x] != BLANK


@native("dgn.default_subvault_glyphs")
def default_subvault_glyphs(ctx: RollContext, draft: Draft) -> None:
    box = _box(ctx, draft)
    if box.width:
        draft.clear_map()
        starts = range(0, len(box.cells), box.width)
        draft.grid.set_rows(box.cells[start : start + box.width] for start in starts)
