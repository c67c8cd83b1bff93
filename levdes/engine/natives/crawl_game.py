"""Natives about the game as a whole, most of which matter only to a running one."""

from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.runtime.context import RollContext

declare_answers(
    "crawl",
    {
        **dict.fromkeys(
            "mark_milestone take_note set_max_runes mark_game_won dpr stderr delay redraw_screen"
            " redraw_view redraw_stats flush_prev_message flush_input mesclr clear_messages"
            " tutorial_hint tutorial_hunger setopt playsound".split()
        ),
        **dict.fromkeys(("unavailable_god", "is_tiles", "is_webtiles"), False),
        "millis": 0,
        "seen_hups": 0,
    },
)
declare_answers(
    "dgn",
    {
        "max_bounds": (80, 70),
        "max_monsters": 700,
        "is_descent": False,
        "zot_orb_type": "orb of fire",
        "load_des_file": None,
        "item_property_remove": None,  # it lets a corpse rot, and nothing rots here
    },
)
declare_answers("travel", {"find_deepest_explored": 0})
declare_answers("items", {"pickable": True, "excluded_from_set": False})


@native("colour.add_colour")
def add_colour(ctx: RollContext, name: str) -> None:
    ctx.lua.colours.add(name)


@native("crawl.game_started")
def game_started(ctx: RollContext) -> bool:
    return not ctx.loading


@native("crawl.get_command")
def key_of(ctx: RollContext, command: str | None) -> str | None:
    """Keys are the player's to choose, so the command's name stands for its key."""
    return command
