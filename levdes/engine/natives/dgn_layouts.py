"""The natives by which a layout map has the C++ draw the whole level.

Each imports its drawing when it is called, since few maps need any.
"""

from typing import Any

from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import native
from levdes.engine.natives.dgn_grid import known_feature
from levdes.engine.runtime.context import RollContext


@native("dgn.layout_basic")
def layout_basic(ctx: RollContext) -> None:
    from levdes.engine.level.layouts.basic import draw_basic

    draw_basic(level_of(ctx), ctx.game, ctx.dice)


@native("dgn.layout_bigger_room")
def layout_bigger_room(ctx: RollContext) -> None:
    from levdes.engine.level.layouts.basic import draw_bigger_room

    draw_bigger_room(level_of(ctx), ctx.game, ctx.dice)


@native("dgn.layout_chaotic_city")
def layout_chaotic_city(ctx: RollContext, map: Any, wall: Any) -> None:
    from levdes.engine.level.layouts.city import draw_city

    only_wall = None if wall is None else known_feature(ctx, wall)
    draw_city(level_of(ctx), ctx.game, ctx.dice, only_wall)


@native("dgn.layout_shoals")
def layout_shoals(ctx: RollContext) -> None:
    from levdes.engine.level.layouts.shoals import draw_shoals

    draw_shoals(level_of(ctx), ctx.game, ctx.dice)


@native("dgn.layout_swamp")
def layout_swamp(ctx: RollContext) -> None:
    from levdes.engine.level.layouts.swamp import draw_swamp

    draw_swamp(level_of(ctx), ctx.game, ctx.dice)
