"""SUBVAULT, and the natives with which a subvault learns of the room it has."""

from levdes.engine.lua.binding import native
from levdes.engine.lua.building import Attempt
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.headers import header_native
from levdes.engine.lua.play import Play
from levdes.engine.lua.running import inherit_hooks
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.grid import BLANK
from levdes.engine.roll.result import Origin
from levdes.engine.roll.subvaults import find_box, fit, merge
from levdes.engine.roll.summary import Box, Summary
from levdes.engine.specs.transforms import parse_subvault

_PICKS = 100


@header_native("subvault")
def subvault(play: Play, draft: Draft, text: str, origin: Origin) -> bytes:
    key, tags = parse_subvault(text.strip())
    found = find_box(draft.grid, key)
    if play.loading:
        draft.offered += [(tag, found and found[1]) for tag in tags.options]
    elif found:
        tag = tags.options[play.dice.weighted(tags.weights, "subvault", tags.options)]
        if child := _roll_to_fit(play, tag, found[1], origin):
            play.dice.line = origin.line
            merge(draft, child, *found, play.dice, origin)
            inherit_hooks(play, draft, child)
            play.used.add(child.name, child.tags)
    return key


def _roll_to_fit(play: Play, tag: str, box: Box, origin: Origin) -> Draft | None:
    used = play.used
    candidates = _candidates(play, tag)
    if not candidates:
        _no_candidate(play, tag)
        return None
    names = [summary.name for summary in candidates]
    weights = [summary.weight(play.place, play.game) for summary in candidates]
    for _ in range(_PICKS):
        play.used, play.dice.line = used.copy(), origin.line
        summary = candidates[play.dice.weighted(weights, "subvault", names)]
        found = play.maps.source(summary.name)
        if "dummy" in summary.tags or not found:
            raise LuaError(f"the dummy {summary.name} cannot be a subvault", None, "no-subvault")
        if found[1].broken:
            message = f"subvault {summary.name} is broken: {found[1].broken.message}"
            raise LuaError(message, None, "subvault-broken")
        attempt = Attempt(play, summary, found, box)
        if _run_nested(play, attempt) and fit(attempt.draft, box, play.dice):
            return attempt.draft
    message = f"no map tagged '{tag}' could be fitted into {box.width}x{box.height} cells"
    raise LuaError(message, None, "subvault-too-big")


def _candidates(play: Play, tag: str) -> list[Summary]:
    place, game = play.place, play.game
    return [
        summary
        for summary in play.maps.subvaults(tag)
        if (not summary.depths or summary.depths.allows(place, game))
        and play.used.allows(summary)
        and summary.weight(place, game) > 0
    ]


def _no_candidate(play: Play, tag: str) -> None:
    if play.maps.subvaults(tag):
        reason = f"every map tagged '{tag}' is used up, or not allowed at {play.place}"
        raise LuaError(f"{reason}; does it need allow_dup?", None, "no-subvault")
    if play.game.dat:
        raise LuaError(f"no map has the tag '{tag}'", None, "no-subvault", "bad-name")
    play.lacks(f"subvault {tag}")


def _run_nested(play: Play, attempt: Attempt) -> bool:
    """A map may hold itself, so long as it stops. Only the limit shows that it does not."""
    try:
        return attempt.run()
    except PastLimit as error:
        names = [draft.name for draft in play.drafts]
        if error.rule == "limit-exceeded" and "nested" in error.message and names[-1] in names[:-1]:
            start = len(names) - 2 - names[-2::-1].index(names[-1])
            error.message = f"subvaults form a cycle: {' > '.join(names[start:])}; {error.message}"
            error.rule = "subvault-cycle"
        raise


def _box(draft: Draft) -> Box:
    draft.asked_for_box = True
    return draft.box or Box(0, 0, b"")


@native("dgn.is_subvault")
def is_subvault(play: Play, draft: Draft) -> bool:
    return _box(draft).width > 0


@native("dgn.subvault_size")
def subvault_size(play: Play, draft: Draft) -> tuple[int, int]:
    return _box(draft).width, _box(draft).height


@native("dgn.subvault_cell_valid")
def subvault_cell_valid(play: Play, draft: Draft, x: int, y: int) -> bool:
    box = _box(draft)
    return 0 <= x < box.width and 0 <= y < box.height and box.cells[y * box.width + x] != BLANK


@native("dgn.default_subvault_glyphs")
def default_subvault_glyphs(play: Play, draft: Draft) -> None:
    box = _box(draft)
    if box.width:
        draft.clear_map()
        starts = range(0, len(box.cells), box.width)
        draft.grid.set_rows(box.cells[start : start + box.width] for start in starts)
