"""Natives that speak to the walker or ask about them. With none, they answer as in a new game."""

import re
from typing import Any

from levdes.core.bitboard import Cell
from levdes.core.findings import shortened
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import check_name, inner_cell
from levdes.engine.natives.you import ask_of_player
from levdes.engine.roll.questions import Answer
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.state.level import on_level
from levdes.engine.state.visit import Visitor

_COLOUR_TAG = re.compile(
    r"</?(w|h|input|(light|dark)?(black|blue|green|cyan|red|magenta|brown|gr[ae]y|yellow|white))>"
)
_CHANNELS = ("plain", "error", "warning", "danger", "diagnostic", "god", "sound", "timed_portal")
_ROLES = {"error": "error", "warning": "warning", "danger": "error", "diagnostic": "muted"}

declare_answers("crawl", {"more": None, "add_travel_stopper": None})
declare_answers("view", {"update_monsters": None})
# There is no shopping list, and this answer keeps tolls from offering to add to it.
declare_answers("you", {"shopping_list_has": True, "shopping_list_del": None, "stop_running": None})


def _visitor(ctx: RollContext) -> Visitor | None:
    return ctx.state.visit.visitor


def _plain(text: str) -> str:
    return _COLOUR_TAG.sub("", from_bytes(text)).replace("<<", "<")


@native("crawl.msgch_num")
def channel_number(ctx: RollContext, name: str) -> int:
    return _CHANNELS.index(name) if name in _CHANNELS else 0


@native("crawl.mpr", "crawl.formatted_mpr")
def message(ctx: RollContext, text: Any, channel: Any) -> None:
    if isinstance(channel, int) and 0 <= channel < len(_CHANNELS):
        channel = _CHANNELS[channel]
    if isinstance(text, str | int | float) and not isinstance(text, bool):
        ctx.state.visit.say(_plain(shortened(str(text))), _ROLES.get(str(channel), "hint"))
    elif not ctx.loading:  # when there is no screen yet, and the game does not look
        raise LuaError(f"a message must be a string, not {ctx.lua.values.type_of(text)}")


@native("crawl.god_speaks")
def god_speaks(ctx: RollContext, god: str, text: str) -> None:
    if not ctx.loading:
        check_name(ctx, "god", god.strip())
    message(ctx, text, "god")


@native("dgn.noisy")
def noise(ctx: RollContext, loudness: int, x: int, y: int) -> None:
    """No monster wakes."""
    inner_cell(x, y)


@native("items.inventory")
def inventory(ctx: RollContext) -> list[None]:
    ctx.notes.asked.add(UNKNOWABLE)
    return []


@native("crawl.tutorial_msg")
def tutorial_message(ctx: RollContext, key: str) -> None:
    message(ctx, f"(The tutorial's text '{key}')", "diagnostic")


@native("crawl.yesno")
def yes_or_no(ctx: RollContext, question: str) -> bool:
    return ctx.state.visit.confirm(re.sub(r" *\(y/n\)$", "", _plain(question), flags=re.I))


@native("you.pos")
def position(ctx: RollContext) -> Cell:
    visitor = _visitor(ctx)
    return visitor.position if visitor else (0, 0)


@native("you.x_pos")
def column(ctx: RollContext) -> int:
    return position(ctx)[0]


@native("you.y_pos")
def row(ctx: RollContext) -> int:
    return position(ctx)[1]


@native("you.see_cell", "you.see_cell_no_trans", "you.see_grid", "you.see_grid_no_trans")
def sees(ctx: RollContext, x: int, y: int) -> bool:
    visitor = _visitor(ctx)
    return bool(visitor and visitor.sees((x, y)))


@native("you.hear_pos")
def hears(ctx: RollContext, x: int, y: int) -> bool:
    return _visitor(ctx) is not None


@native("you.moveto")
def put_at(ctx: RollContext, x: int, y: int) -> None:
    if not on_level((x, y)):
        raise LuaError(f"the game crashes if the player is moved off the level, to ({x},{y})")
    move_to(ctx, x, y)


@native("you.teleport_to")
def move_to(ctx: RollContext, x: int, y: int) -> bool:
    visitor = _visitor(ctx)
    if not visitor or not visitor.can_stand((x, y)):
        return False
    visitor.move_to((x, y))
    return True


@native("you.gold")
def gold(ctx: RollContext, amount: int | None) -> Answer:
    visitor = _visitor(ctx)
    if visitor and amount is not None:
        visitor.gold = max(amount, 0)
    return visitor.gold if visitor else ask_of_player(ctx, "gold", (0, 10_000))


@native("you.num_runes")
def runes(ctx: RollContext) -> Answer:
    visitor = _visitor(ctx)
    return visitor.runes if visitor else ask_of_player(ctx, "num_runes", (0, 3, 15))


@native("you.turns")
def turns(ctx: RollContext) -> Answer:
    visitor = _visitor(ctx)
    return visitor.turn if visitor else ask_of_player(ctx, "turns", (0, 100_000))


@native("you.taking_stairs")
def taking_stairs(ctx: RollContext) -> bool:
    visitor = _visitor(ctx)
    return bool(visitor and visitor.taking_stairs)
