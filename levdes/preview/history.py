"""How a roll's cells came to be, read from the steps that the map ran."""

from collections.abc import Iterator
from dataclasses import dataclass

from levdes.core.bitboard import Cell, board, selector
from levdes.core.origin import Origin
from levdes.engine.roll.result import Item, Marker, Monster, Roll, Step
from levdes.pictures.game_view import shown

_ON_FINAL_GLYPH = frozenset(["kfeat", "kmons", "kitem", "kmask", "mons", "item"])
"""These apply to a glyph as it is at the end, wherever they stand among the transforms."""
_REDEFINING = frozenset(["kfeat", "kmons", "kitem"])
"""These cancel a glyph's built-in meaning, and any earlier one of their own kind."""
_TRANSFORMS = frozenset(["subst", "nsubst", "shuffle", "clear", "subvault"])
_NOT_ZERO = bytes(range(1, 256))


@dataclass(frozen=True, slots=True)
class Reason:
    origin: Origin
    rule: str
    """As the author wrote it: `SUBST: ? = w.`."""
    outcome: str = ""


def rule_text(step: Step) -> str:
    if step.action == "lua_marker":
        return f"MARKER: {step.argument} = lua:…"
    return f"{step.action.upper()}: {step.argument}" if step.argument else f"Lua: {step.action}"


def stages(roll: Roll) -> list[Step]:
    """The rows as written, and then each step that can change a glyph."""
    found: list[Step] = []
    for step in roll.steps:
        if found and step.action == found[-1].action == "map":
            found[-1] = step
        elif step.glyphs and (
            not found or step.action in _TRANSFORMS or step.glyphs != found[-1].glyphs
        ):
            found.append(step)
    return found


def changed_cells(before: Step, after: Step) -> list[Cell]:
    if before.glyphs == after.glyphs:
        return []
    if (before.width, len(before.glyphs)) == (after.width, len(after.glyphs)):
        difference = int.from_bytes(before.glyphs) ^ int.from_bytes(after.glyphs)
        return _holding(difference.to_bytes(len(after.glyphs)), after.width, _NOT_ZERO)
    cells = ((index % after.width, index // after.width) for index in range(len(after.glyphs)))
    return [cell for cell in cells if _glyph(before, cell) != _glyph(after, cell)]


def cells_touched_by(roll: Roll, line: int) -> set[Cell]:
    """The cells that one line of the roll's own file applies to."""
    origin = Origin(roll.file, line)
    cells = {(thing.x, thing.y) for thing in _things(roll) if thing.origin == origin}
    for before, step in _with_earlier(roll):
        if step.origin != origin or step.action == "map":
            continue
        if step.action in _ON_FINAL_GLYPH:
            cells.update(set(_holding(roll.glyphs, roll.width, step.key)) - _merged_cells(roll))
        else:
            cells.update(_holding(before.glyphs, before.width, step.key))
            cells.update(changed_cells(before, step))
    return cells


def reasons(roll: Roll, cell: Cell, row_line: int | None) -> list[Reason]:
    """Why a cell is what it is, in the order in which it was decided."""
    found = list(_glyph_story(roll, cell, row_line))
    meaning = [] if cell in _merged_cells(roll) else _definitions(roll, roll.glyph_at(*cell))
    for thing in _things(roll):
        if (thing.x, thing.y) == cell and not isinstance(thing, Marker):
            _credit(meaning, roll, thing)
    return found + meaning


def _definitions(roll: Roll, glyph: str) -> list[Reason]:
    key = glyph.encode("latin-1")
    steps = [step for step in roll.steps if step.action in _ON_FINAL_GLYPH and key in step.key]
    in_force = {step.action: step for step in steps if step.action in _REDEFINING}

    def overridden(step: Step) -> bool:
        if step.action in ("mons", "item"):
            return bool(in_force)
        return in_force.get(step.action, step) is not step

    return [Reason(step.origin, rule_text(step), "overridden" * overridden(step)) for step in steps]


def _glyph_story(roll: Roll, cell: Cell, row_line: int | None) -> Iterator[Reason]:
    if written := next((step for step in stages(roll) if step.action == "map"), None):
        origin = Origin(roll.file, row_line) if row_line else written.origin
        yield Reason(origin, f"MAP has '{shown(_glyph(written, cell))}'")
    for before, step in _with_earlier(roll):
        old, new = _glyph(before, cell), _glyph(step, cell)
        if step.action == "map" or step.action in _ON_FINAL_GLYPH:
            continue
        if old != new:
            yield Reason(step.origin, rule_text(step), f"'{shown(new)}'{_source(roll, step, cell)}")
        elif old.encode("latin-1") in step.key:
            stays = f"stays '{shown(old)}'" if step.action in _TRANSFORMS else ""
            yield Reason(step.origin, rule_text(step), stays + _source(roll, step, cell))


def _source(roll: Roll, step: Step, cell: Cell) -> str:
    merged = (sub for sub in roll.subvaults if sub.origin == step.origin and cell in sub.cells)
    return next((f" from {subvault.name}" for subvault in merged), "")


def _credit(found: list[Reason], roll: Roll, thing: Monster | Item) -> None:
    """Names a monster or an item beside the line that made it."""
    label = thing.spec.label
    for index in reversed(range(len(found))):
        reason = found[index]
        if reason.origin == thing.origin:
            outcome = f"{reason.outcome}, {label}" if reason.outcome else label
            found[index] = Reason(reason.origin, reason.rule, outcome)
            return
    found.append(Reason(thing.origin, f"glyph '{shown(roll.glyph_at(thing.x, thing.y))}'", label))


def _things(roll: Roll) -> tuple[Monster | Item | Marker, ...]:
    return (*roll.monsters, *roll.items, *roll.markers)


def _merged_cells(roll: Roll) -> set[Cell]:
    return {cell for subvault in roll.subvaults for cell in subvault.cells}


def _with_earlier(roll: Roll) -> Iterator[tuple[Step, Step]]:
    return zip(roll.steps[:1] + roll.steps, roll.steps, strict=False)


def _glyph(step: Step, cell: Cell) -> str:
    """Lua can resize a map, so a cell may not exist yet."""
    x, y = cell
    index = y * step.width + x
    return chr(step.glyphs[index]) if x < step.width and index < len(step.glyphs) else " "


def _holding(glyphs: bytes, width: int, key: bytes) -> list[Cell]:
    if not width:
        return []
    grid = board(width, len(glyphs) // width)
    return grid.cells(grid.select(glyphs, selector(key)))
