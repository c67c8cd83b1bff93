"""Puts one map into the level: roll it, find it room, dig its exits, run its hook."""

from collections.abc import Sequence
from dataclasses import replace

from levdes.core.bitboard import Cell, selector
from levdes.core.findings import Finding
from levdes.engine.level.exits import choose_exits
from levdes.engine.level.layouts.corridors import connect_exit
from levdes.engine.level.picking import level_of
from levdes.engine.level.position import find_spot
from levdes.engine.level.ruins import ruin_vault
from levdes.engine.level.write_vault import Placement, is_overwritable, write_vault
from levdes.engine.roll.result import Roll
from levdes.engine.roll.selection import tag_value
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.phases import run_late
from levdes.engine.runtime.roll_map import build
from levdes.engine.state.level import PlacedVault, Role, Veto

_NO_ROOM = ("Failed to place map", "there is no room for the map")


class BrokenMap(Veto):
    """A veto that is the fault of one map's Lua or specs, and that the author can mend."""

    def __init__(self, name: str, problem: Finding) -> None:
        super().__init__(f"{name}, line {problem.line}: {problem.message}", "map-error", map=name)
        self.name, self.problem = name, problem


def roll_map(ctx: RollContext, name: str) -> Roll | None:
    """Nothing if the map turns itself down. A map with an error vetoes the level."""
    roll = build(ctx, name)
    if roll.error and roll.error.severity == "error":
        raise BrokenMap(name, roll.error)
    return None if roll.error else roll


def layout_after(tags: frozenset[str], orient: str, layout: str) -> str:
    """The type of a level's layout, once such a map is in it."""
    if orient != "encompass":
        return layout
    if is_overwritable(tags):
        return tag_value(tags, "layout_type_") or layout or "custom"
    return "encompass"


def place(
    ctx: RollContext, name: str, role: Role, at: Cell | None, collide: bool, with_exits: bool
) -> PlacedVault | None:
    """All the steps at once."""
    roll = roll_map(ctx, name)
    vault = set_down(ctx, roll, role, at, collide, with_exits) if roll else None
    if vault:
        settle(ctx, vault)
    return vault


def set_down(
    ctx: RollContext,
    roll: Roll,
    role: Role,
    at: Cell | None = None,
    collide: bool = True,
    with_exits: bool = True,
) -> PlacedVault | None:
    """Place a roll in a level that has its layout. Nothing, and no change, if it finds no room."""
    spot = find_spot(level_of(ctx), ctx.game, roll, ctx.dice, at, collide)
    if not spot:
        return None
    vault = write(ctx, roll, spot, role, with_exits)
    require_connected(ctx, vault, connect(ctx, vault) or role == "wizard")
    return vault


def write(
    ctx: RollContext, roll: Roll, spot: Placement, role: Role, with_exits: bool = True
) -> PlacedVault:
    level = level_of(ctx)
    needs_exits = with_exits and "overwrite_floor_cell" not in roll.tags
    exits = choose_exits(roll, ctx.game, ctx.dice) if needs_exits else 0
    fill = roll.settings.get("set_border_fill_type")
    if fill and roll.orient == "encompass" and not level.mask("vault"):
        level.fill(level.cells_of("rock_wall"), fill)
    level.layout = layout_after(roll.tags, roll.orient, level.layout)
    vault = write_vault(level, ctx.game, roll, spot, role, exits)
    ruin_vault(level, ctx.game, vault, ctx.dice)
    return vault


def supply(ctx: RollContext, vault: PlacedVault, altars: Sequence[str], stair: str | None) -> None:
    """Fill in the glyphs whose meaning is up to the builder, unless the map gave them one."""
    level, roll = level_of(ctx), vault.roll

    def plain(glyph: bytes) -> list[Cell]:
        cells = roll.board.cells(roll.board.select(roll.glyphs, selector(glyph)))
        return [vault.to_level(cell) for cell in cells if cell not in roll.features]

    for cell, altar in zip(plain(b"B") if altars else (), altars, strict=False):
        if ctx.game.feature(level.feature_at(*cell)).kind == "altar":
            level.set_feature(cell, altar)
    if stair and "O" in ctx.game.era.random_item_glyphs:
        for cell in plain(b"O"):
            level.set_feature(cell, stair)
            level.items.pop(cell, None)


def connect(ctx: RollContext, vault: PlacedVault) -> bool:
    """Dig from each exit to the nearest ground outside the vaults. False if none got through."""
    level, game = level_of(ctx), ctx.game
    if not vault.exits or not level.cells_of("floor") & ~level.mask("vault"):
        return True
    dug = [connect_exit(level, game, cell, ctx.dice) for cell in vault.exits]
    return any(dug)


def require_connected(ctx: RollContext, vault: PlacedVault, connected: bool) -> None:
    if (
        not connected
        and ctx.game.builder_traits.exits_must_connect
        and ctx.state.place.branch != "Abyss"
    ):
        raise Veto(
            f"no exit of {vault.name} could be joined to the level", "no-exit", map=vault.name
        )


def settle(ctx: RollContext, vault: PlacedVault) -> None:
    """Use a placed map up, and run its `post_place` hook."""
    ctx.state.used.add(vault.name, vault.roll.tags)
    if problem := run_later(ctx, vault.name, "post_place"):
        if any(words in problem.message for words in _NO_ROOM):
            raise Veto(
                f"{vault.name} found no room for a map that it needs", "no-room", map=vault.name
            )
        raise BrokenMap(vault.name, problem)


def run_later(ctx: RollContext, name: str, part: str) -> Finding | None:
    """Run a hook or the epilogue. No error counts that may rest on something levdes lacks."""
    draft, level = ctx.state.built.get(name), level_of(ctx)
    if not draft:
        return None
    ctx = ctx.with_own_notes()
    problems, lacked = ctx.notes.problems, ctx.notes.approximate
    if failure := run_late(ctx, draft, part):
        problems.append(failure)
    level.approximate += [what for what in lacked if what not in level.approximate]
    errors = (p for p in problems if p.severity == "error")
    found = next((p for p in errors if not lacked or p.rule == "limit-exceeded"), None)
    return found and replace(found, map=name, place=str(ctx.state.place))
