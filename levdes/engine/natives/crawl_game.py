"""Natives about the game as a whole, most of which matter only to a running one."""

from typing import Any

from levdes.engine.game.answers import answers_of
from levdes.engine.game.model.places import LEVEL_SIZE
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import check_among, check_name
from levdes.engine.natives.asking import ask, is_the_one
from levdes.engine.roll.questions import Answer, Question
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.specs.items import parse_item_slot
from levdes.engine.versions.native_traits import native_traits

_RUNE_KINDS = 19
_MORTAL_GODS = ("jiyva", "ignis")
_GENERATORS = ("gameplay", "ui", "system_specific", "subgenerator")

declare_answers(
    "crawl",
    dict.fromkeys(
        "mark_game_won dpr redraw_screen redraw_view redraw_stats flush_prev_message flush_input"
        " mesclr clear_messages tutorial_hunger setopt".split()
    ),
)
declare_answers("dgn", {"max_bounds": LEVEL_SIZE, "max_monsters": 700})


@native("crawl.take_note", "crawl.stderr", "crawl.tutorial_hint", "crawl.playsound")
@native("dgn.load_des_file")
def ignore_text(ctx: RollContext, text: str) -> None:
    """levdes keeps no notes, and loads every file anyway."""


@native("crawl.mark_milestone")
def mark_milestone(ctx: RollContext, kind: str, text: str, origin: str | None) -> None:
    if origin is None and native_traits(ctx.game.release).milestones_have_origins:
        raise LuaError("mark_milestone takes a type, a text and an origin, which may be empty")


@native("crawl.delay")
def delay(ctx: RollContext, milliseconds: int) -> None:
    """Nobody is kept waiting."""


@native("crawl.set_max_runes")
def set_max_runes(ctx: RollContext, count: int) -> None:
    if not 0 <= count <= _RUNE_KINDS:
        raise LuaError(f"a game cannot have {count} runes")


@native("crawl.millis", "crawl.seen_hups", "travel.find_deepest_explored")
def nothing_yet(ctx: RollContext) -> int:
    ctx.notes.asked.add(UNKNOWABLE)
    return 0


def _declare_mode(name: str) -> None:
    @native(name)
    def reply(ctx: RollContext) -> Answer:
        return ask(ctx, Question(name.partition(".")[2], f"{name}()", (False, True)))


for _name in ("crawl.is_tiles", "crawl.is_webtiles", "dgn.is_descent"):
    _declare_mode(_name)


@native("crawl.unavailable_god")
def is_unavailable(ctx: RollContext, god: str) -> Answer:
    """Two gods can die, and one is kept only for old saves."""
    check_name(ctx, "god", god := god.strip())
    if god.lower() not in _MORTAL_GODS:
        return god.lower() == "pakellas"
    lua = f'crawl.unavailable_god("{god}")'
    return ask(ctx, Question(f"unavailable_god.{god.title()}", lua, (False, True)))


@native("dgn.zot_orb_type")
def zot_orb(ctx: RollContext) -> Answer:
    if ctx.loading:
        return "program bug"
    orbs = answers_of(ctx.game).zot_orbs
    return ask(ctx, Question("zot_orb_type", "dgn.zot_orb_type()", orbs), "game")


@native("items.pickable")
def is_pickable(ctx: RollContext, spec: str) -> bool:
    name = ctx.parse(parse_item_slot, spec).options[0].name.lower()
    for members in answers_of(ctx.game).item_sets.values():
        own = next((member for member in members if f" {name}".endswith(f" {member}")), None)
        if own and not ctx.loading:
            rivals = [_pickable(member) for member in members if member != own]
            return is_the_one(ctx, _pickable(own), rivals)
    return True


def _pickable(item: str) -> Question:
    return Question(f"pickable.{item}", f'items.pickable("{item}")', (True, False))


@native("items.excluded_from_set")
def is_excluded(ctx: RollContext, spec: str) -> bool:
    return not is_pickable(ctx, spec)


@native("items.item_for_set")
def item_for_set(ctx: RollContext, name: str) -> str:
    sets = answers_of(ctx.game).item_sets
    check_among(ctx, "item set", name, sets, certain=bool(ctx.game.source))
    members = sets.get(name.lower(), ["nothing"])
    return next((item for item in members if is_pickable(ctx, item)), members[0])


@native("colour.add_colour")
def add_colour(ctx: RollContext, name: str, function: Any) -> None:
    if ctx.lua.values.type_of(function) != "function":
        raise LuaError("add_colour takes a name, and a function that gives the colour of a cell")
    ctx.lua.colours.add(name)


@native("crawl.game_started")
def game_started(ctx: RollContext) -> bool:
    return not ctx.loading


@native("crawl.get_command")
def key_of(ctx: RollContext, *command: str) -> str | None:
    """Keys are the player's to choose, so the command's name stands for its key."""
    return command[0] if command else None


@native("levdes.check_generator")
def check_generator(ctx: RollContext, name: str) -> None:
    """For `crawl.rng_wrap`."""
    titles = answers_of(ctx.game).branch_titles
    check_among(ctx, "random generator", name, [*_GENERATORS, *titles] if titles else [])


@native("crawl.version")
def version(ctx: RollContext, *form: str) -> None:
    if form and form[0].lower() not in ("long", "short", "major"):
        raise LuaError("crawl.version takes 'long', 'short' or 'major'")
    ctx.lacks("crawl.version")


@native("you.gain_bane", "you.xl_to_remove_bane")
def bane(ctx: RollContext, name: str) -> None:
    check_among(ctx, "bane", name, answers_of(ctx.game).banes)
    ctx.lacks("banes")
