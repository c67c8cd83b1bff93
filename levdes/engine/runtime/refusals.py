"""The reasons, other than errors in its text, for which the game will not load a map."""

from collections.abc import Iterator
from dataclasses import replace

from levdes.core.bitboard import selector
from levdes.core.findings import Family, Finding
from levdes.engine.game.model.places import LEVEL_SIZE, Place
from levdes.engine.roll.draft import Draft
from levdes.engine.runtime.context import RollContext
from levdes.engine.syntax.des_file import MapSource

_TWO_THIRDS = 53, 46
_INSIDE = 76, 66
_IN_THE_ABYSS = 28, 23
_SIZES = {
    "encompass": LEVEL_SIZE,
    "north": (LEVEL_SIZE[0], _TWO_THIRDS[1]),
    "south": (LEVEL_SIZE[0], _TWO_THIRDS[1]),
    "east": (_TWO_THIRDS[0], LEVEL_SIZE[1]),
    "west": (_TWO_THIRDS[0], LEVEL_SIZE[1]),
}
_NEED_NO_EXIT = frozenset(["unrand", "dummy", "no_exits"])
_FLAG_TAGS = frozenset(
    "minivault mini_float allow_dup extra no_hmirror no_vmirror no_rotate no_pool_fixup"
    " no_wall_fixup dummy transparent no_monster_gen no_item_gen no_trap_gen ruin"
    " generate_awake no_dump generate_loot overwritable water_ok unrand place_unique luniq"
    " uniq patrolling removed".split()
)
_FLAG_PREFIXES = ("luniq_", "uniq_", "ruin_", "chance_")


def refusals(ctx: RollContext, draft: Draft, source: MapSource) -> Iterator[Finding]:
    def refusal(rule: str, family: Family, message: str, fix: str | None = None) -> Finding:
        return Finding(
            file=source.file,
            line=source.line,
            rule=rule,
            family=family,
            severity="error",
            message=message,
            fix=fix,
        )

    era = ctx.game.era
    if era.deferred_transforms and source.rows and not draft.grid.cells:
        message = "the Lua skips every MAP while the game loads the file, so the map has no rows"
        yield refusal("conditional-map", "logic", message, "Put one MAP outside the if.")
    elif not era.deferred_transforms and _has_lua_between_rows(source):
        message = "the game joins all of a map's MAP blocks, whatever the Lua between them says"
        finding = refusal("conditional-map", "logic", message, "Use two maps, or SUBST.")
        yield replace(finding, severity="warning")
    if fault := _size_fault(draft, era.checks_exit_at_load):
        yield refusal("map-too-big", "syntax", fault)
    if era.checks_placeable_at_load and (fault := _temple_fault(ctx, draft)):
        yield refusal("temple-altars", "never-placed", fault)
    if era.checks_exit_at_load and _needs_exit(draft) and not _has_exit(ctx, draft):
        fix = "Open an edge, with @ or a door; or add the tag no_exits if that is meant."
        if any(meaning.feature for meaning in draft.legend.meanings.values()):
            fix += " The game judges this by the glyphs alone, and ignores KFEAT."
        yield refusal("no-possible-exit", "no-exit", "the map has no possible exit", fix)
    if era.checks_placeable_at_load and not _is_placeable(ctx, draft):
        message = "nothing can select this map: it has no DEPTH, no PLACE and no selecting tag"
        yield refusal("not-placeable", "never-placed", message, "Add a line such as DEPTH: D:2-8")


def _has_lua_between_rows(source: MapSource) -> bool:
    rows = source.rows
    return bool(rows) and any(rows[0].line < lua.line < rows[-1].line for lua in source.lua("main"))


def _size_fault(draft: Draft, modern: bool) -> str | None:
    size = draft.grid.width, draft.grid.height
    limit, kind = _SIZES.get(draft.orient, _TWO_THIRDS), f"with ORIENT: {draft.orient}"
    if not draft.orient:
        kind = "with no ORIENT"
    if "overwrite_floor_cell" in draft.tags:
        limit, kind = (1, 1), "tagged overwrite_floor_cell"
        if size == (0, 0):
            return "a map tagged overwrite_floor_cell needs its one cell"
    elif modern and not draft.tags.isdisjoint(("abyss", "abyss_rune")):
        if draft.orient == "encompass":
            return "a map for the Abyss cannot have ORIENT: encompass"
        limit, kind = _IN_THE_ABYSS, "for the Abyss"
    elif modern and "minivault" in draft.tags and draft.orient in _SIZES:
        limit, kind = (min(limit[0], _INSIDE[0]), min(limit[1], _INSIDE[1])), "tagged minivault"
    if size[0] <= limit[0] and size[1] <= limit[1]:
        return None
    return f"the map is {size[0]}x{size[1]}, and a map {kind} is at most {limit[0]}x{limit[1]}"


def _temple_fault(ctx: RollContext, draft: Draft) -> str | None:
    altars = draft.grid.cells.count(b"B")
    generic = [tag for tag in draft.tags if tag.startswith("temple_overflow_generic_")]
    if generic and f"temple_overflow_generic_{altars}" not in generic:
        return f"the map has {altars} B, so it needs the tag temple_overflow_generic_{altars}"
    overflow = any(tag.startswith("temple_overflow_") for tag in draft.tags)
    if generic or (not overflow and draft.place.allows(Place("Temple", 1), ctx.game)):
        if not altars:
            return "a temple needs at least one B for its altars"
        if (meaning := draft.legend.meanings.get(ord("B"))) and meaning.feature:
            return "in a temple, KFEAT may not change what B means"
        # Without a checkout it is not known which gods stay out of temples.
        gods = len(ctx.game.names("temple_god").names or ctx.game.names("god").names)
        if altars > gods and "counts altars" in ctx.game.spec_traits.habits:
            return f"the map has {altars} B, and there are gods for at most {gods}"
    return None


def _needs_exit(draft: Draft) -> bool:
    exempt = draft.orient == "encompass" or not draft.tags.isdisjoint(_NEED_NO_EXIT)
    return bool(draft.grid.cells) and not exempt


def _has_exit(ctx: RollContext, draft: Draft) -> bool:
    """The game asks this of a copy of the map, and the copy has lost its KFEATs."""
    grid, game = draft.grid, ctx.game
    board = grid.board
    blank = board.select(grid.cells, selector(b" "))
    edge = (board.border | board.grow_orthogonally(blank)) & ~blank
    for glyph in sorted(set(grid.cells) - {ord(" ")}):
        cells = board.select(grid.cells, selector(bytes([glyph])))
        feature = game.feature(game.era.terrain_of(chr(glyph)))
        is_open = not feature.solid or feature.kind == "door"
        if feature.kind.startswith("stair_") or (is_open and cells & edge):
            return True
    return False


def _is_placeable(ctx: RollContext, draft: Draft) -> bool:
    prefixes = _FLAG_PREFIXES + ("buniq_",) * ("branch-unique tags" in ctx.game.spec_traits.habits)
    selecting = (t for t in draft.tags - _FLAG_TAGS if not t.startswith(prefixes))
    return bool(draft.depths or draft.place or any(selecting))
