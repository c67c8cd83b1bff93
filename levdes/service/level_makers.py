"""Layouts and serial vaults: the maps that have nothing to show but the level that they make."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levdes.core.dice import Dice

if TYPE_CHECKING:
    from levdes.engine.maps.roller import Roller


def makes_a_level(roller: Roller, name: str) -> bool:
    """It may roll the map, which ends any game that the roller has begun."""
    from levdes.engine.runtime.roll_map import try_late_lua

    found = roller.catalog.source(name)
    if not found or not (source := found[1]).lua():
        return False
    if not roller.summary(name).tags.isdisjoint(("layout", "central")):
        return True
    if source.rows:
        return False
    # A map that is still being typed has no rows either, but it leaves the level alone.
    ctx = roller.new_game(Dice(0))
    ctx.state.place = roller.places(name)[0]
    roll = roller.build(name, ctx)
    if roll.glyphs or roll.error:
        return False
    try_late_lua(ctx, roll)
    return ctx.state.level is not None or "post_place" in source.text
