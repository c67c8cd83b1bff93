"""Natives that speak to the walker or ask about them. With none, they answer as in a new game."""

import re
from typing import Any

from levdes.engine.bitboard import Cell
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.play import Play
from levdes.engine.lua.visit import Visit, Visitor
from levdes.findings import shortened

_COLOUR_TAG = re.compile(
    r"</?(w|h|input|(light|dark)?(black|blue|green|cyan|red|magenta|brown|gr[ae]y|yellow|white))>"
)
_CHANNELS = ("plain", "error", "warning", "danger", "diagnostic", "god", "sound", "timed_portal")
_ROLES = {"error": "error", "warning": "warning", "danger": "error", "diagnostic": "muted"}

declare_answers("crawl", {"more": None, "add_travel_stopper": None})
declare_answers("dgn", {"noisy": None})
declare_answers("view", {"update_monsters": None})
declare_answers("items", {"inventory": []})
# There is no shopping list, and this answer keeps tolls from offering to add to it.
declare_answers("you", {"shopping_list_has": True, "shopping_list_del": None, "stop_running": None})


def _visitor(play: Play) -> Visitor | None:
    return play.state(Visit).visitor


def _plain(text: str) -> str:
    return _COLOUR_TAG.sub("", from_bytes(text)).replace("<<", "<")


@native("crawl.msgch_num")
def channel_number(play: Play, name: str) -> int:
    return _CHANNELS.index(name) if name in _CHANNELS else 0


@native("crawl.mpr", "crawl.formatted_mpr")
def message(play: Play, text: Any, channel: Any) -> None:
    if isinstance(channel, int) and 0 <= channel < len(_CHANNELS):
        channel = _CHANNELS[channel]
    if isinstance(text, str | int | float) and not isinstance(text, bool):
        play.state(Visit).say(_plain(shortened(str(text))), _ROLES.get(str(channel), "hint"))


@native("crawl.god_speaks")
def god_speaks(play: Play, god: str, text: str) -> None:
    message(play, text, "god")


@native("crawl.tutorial_msg")
def tutorial_message(play: Play, key: str) -> None:
    message(play, f"(The tutorial's text '{key}')", "diagnostic")


@native("crawl.yesno")
def yes_or_no(play: Play, question: str) -> bool:
    return play.state(Visit).confirm(re.sub(r" *\(y/n\)$", "", _plain(question), flags=re.I))


@native("you.pos")
def position(play: Play) -> Cell:
    visitor = _visitor(play)
    return visitor.position if visitor else (0, 0)


@native("you.x_pos")
def column(play: Play) -> int:
    return position(play)[0]


@native("you.y_pos")
def row(play: Play) -> int:
    return position(play)[1]


@native("you.see_cell", "you.see_cell_no_trans", "you.see_grid", "you.see_grid_no_trans")
def sees(play: Play, x: int, y: int) -> bool:
    visitor = _visitor(play)
    return bool(visitor and visitor.sees((x, y)))


@native("you.hear_pos")
def hears(play: Play) -> bool:
    return _visitor(play) is not None


@native("you.teleport_to", "you.moveto")
def move_to(play: Play, x: int, y: int) -> bool:
    visitor = _visitor(play)
    if not visitor or not visitor.can_stand((x, y)):
        return False
    visitor.move_to((x, y))
    return True


@native("you.gold")
def gold(play: Play, amount: int | None) -> int:
    visitor = _visitor(play)
    if visitor and amount is not None:
        visitor.gold = max(amount, 0)
    return visitor.gold if visitor else 0


@native("you.num_runes")
def runes(play: Play) -> int:
    visitor = _visitor(play)
    return visitor.runes if visitor else 0


@native("you.turns")
def turns(play: Play) -> int:
    visitor = _visitor(play)
    return visitor.turn if visitor else 0


@native("you.taking_stairs")
def taking_stairs(play: Play) -> bool:
    visitor = _visitor(play)
    return bool(visitor and visitor.taking_stairs)
