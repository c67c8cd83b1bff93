"""The Python side of `grid_copies.lua`. Indices count cells from 1, row after row."""

from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import Table, native
from levdes.engine.natives.feature_numbers import feature_name, feature_number
from levdes.engine.roll.draft import Draft
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import HEIGHT, WIDTH


@native("levdes.copy_map")
def copy_map(ctx: RollContext, draft: Draft) -> tuple[str, int, int, bool]:
    """The last says whether changes may wait. A traced roll needs the line of each."""
    may_wait = not ctx.detail.steps or ctx.state.builder.laying_out
    return draft.grid.cells.decode("latin-1"), draft.grid.width, draft.grid.height, may_wait


@native("levdes.change_map")
def change_map(ctx: RollContext, draft: Draft, glyphs: Table) -> None:
    cells = draft.grid.cells
    for index, glyph in glyphs.items():
        cells[index - 1] = ord(glyph)


@native("levdes.copy_level")
def copy_level(ctx: RollContext) -> tuple[str, list[int], str] | None:
    """Its ground, the feature number of each byte in that, and a 1 for each cell of a vault.

    Only for a layout. At any other time a change may have effects that cannot wait.
    """
    if not ctx.state.builder.laying_out:
        return None
    level = level_of(ctx)
    numbers = [feature_number(ctx, name) for name in level.palette]
    vaults = format(level.mask("vault"), f"0{WIDTH * HEIGHT}b")[::-1]
    return level.ground.decode("latin-1"), numbers, vaults


@native("levdes.change_level")
def change_level(ctx: RollContext, features: Table, vaults: Table) -> None:
    level = level_of(ctx)
    numbers = sorted(set(features.values()))
    codes = {number: level.code(feature_name(ctx, number)) for number in numbers}
    for index, number in features.items():
        level.ground[index - 1] = codes[number]
    for x, y in list(level.features):
        if y * WIDTH + x + 1 in features:
            del level.features[x, y]
    if vaults:
        level.masks["vault"] = level.mask("vault") | sum(1 << index - 1 for index in vaults)
