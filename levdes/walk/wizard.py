"""The commands that follow `&`.

A key that today's game has means what it means there. Ours have keys that it leaves free.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.errors import InputError, did_you_mean
from levdes.engine.game.model.places import Place
from levdes.engine.natives.table import native_names
from levdes.engine.state.level import BOARD, INSIDE, holds
from levdes.engine.state.terrain_sets import cells_where
from levdes.walk import looking, moves, wizard_maps
from levdes.walk.state import Walk

_HIGHEST_LEVEL = 27


class Command(NamedTuple):
    key: str
    run: Callable[[Walk], object]
    help: str

    @property
    def label(self) -> str:
        """As the game's manuals write it."""
        letter = self.key.removeprefix("ctrl+")
        return f"&{letter}" if letter == self.key else f"&^{letter.upper()}"


def command(walk: Walk) -> None:
    key = walk.console.ask_key("Wizard command (? lists them):")
    if key == "*":  # as in the game, for terminals that keep some Ctrl keys to themselves
        key = f"ctrl+{walk.console.ask_key('Wizard command, with Ctrl:').lower()}"
    if found := next((each for each in COMMANDS if each.key == key), None):
        found.run(walk)
    elif key not in (" ", "enter"):
        walk.say("There is no such wizard command. &? lists them.", "muted")


def toggle_sight(walk: Walk) -> None:
    walk.options.line_of_sight = on = not walk.options.line_of_sight
    walk.say("You see only what a player would." if on else "You see the whole level.")


def read_magic_mapping(walk: Walk) -> None:
    for flag in ("no_magic_map", "not_mappable"):
        if walk.has_flag(flag):
            raise InputError(f"Magic mapping fails here ({flag}). &{{ overrides that.")
    for cell in _showing_cells(walk):
        walk.floor.map(cell, walk.game)
    walk.say("The plan of the level comes to you.")
    walk.end_turn()


def _reveal(walk: Walk) -> None:
    if walk.has_flag("not_mappable"):
        if not walk.confirm("This level is not_mappable. Override that?"):
            return
        walk.floor.forced_mappable = True
    level = walk.level
    level.fill(level.cells_of("secret_door"), "detected_secret_door")
    for cell in _showing_cells(walk):
        walk.floor.reveal(cell, walk.game)
    walk.say("The whole level is on your map.")


def _showing_cells(walk: Walk) -> list[Cell]:
    return BOARD.cells(BOARD.grow(cells_where(walk.level, walk.game, lambda f: not f.solid)))


def _blink(walk: Walk) -> None:
    moves.blink_to(walk, looking.choose_cell(walk, "Blink to where?"))


def _teleport_to_cell(walk: Walk) -> None:
    moves.teleport_to(walk, looking.choose_cell(walk, "Teleport to where?"))


def _teleport_at_random(walk: Walk) -> None:
    moves.teleport(walk)
    walk.look_around()


def _teleport_with_control(walk: Walk) -> None:
    """As a player of an old game would, with a ring of teleport control."""
    if "no_ctele_into" not in walk.game.era.properties:
        raise InputError("This game has no teleport control. &B goes to a cell, &0 to any.")
    if walk.has_flag("no_tele_control"):
        walk.say("This level takes your control away (no_tele_control).", "warning")
        _teleport_at_random(walk)
        return
    cell, properties = looking.choose_cell(walk, "Teleport to where?"), walk.level.properties
    for flag in ("no_ctele_into", "no_tele_into"):
        if holds(properties.get(flag, 0), cell):
            walk.say(f"That cell throws you back ({flag}).", "warning")
            _teleport_at_random(walk)
            return
    moves.teleport_to(walk, cell)


def _change_level(walk: Walk, step: int) -> None:
    place = walk.level.place
    wizard_maps.go_to(walk, Place(place.branch, place.depth + step))


def _fire_trigger(walk: Walk) -> None:
    cells = looking.nearest_first(walk, walk.markers.trigger_cells())
    if not cells:
        raise InputError("This level has no triggers.")
    question = f"Fire which? ({walk.keys.label('look_trigger')} finds the next)"
    cell = looking.choose_cell(walk, question, cells[0])
    triggers = [live for live in walk.markers.at(cell) if live.is_trigger]
    if not triggers:
        raise InputError("There is no trigger there.")
    walk.say("You fire the trigger.")
    for live in triggers:
        walk.markers.force(live)
    walk.look_around()


def _make_feature(walk: Walk) -> None:
    name = walk.console.ask_line("Which feature?", list(walk.game.features))
    if name not in walk.game.features:
        raise InputError(f"No feature is called '{name}'{did_you_mean(name, walk.game.features)}")
    cell = looking.choose_cell(walk, f"Put {name} where?")
    if not holds(INSIDE, cell):
        raise InputError("The edge of the level cannot be changed.")
    walk.level.set_feature(cell, name)
    walk.look_around()


def _ask_number(walk: Walk, what: str, lowest: int, highest: int) -> int:
    text = walk.console.ask_line(f"{what} ({lowest} to {highest})?")
    if not (text.isascii() and text.isdigit() and lowest <= int(text) <= highest):
        raise InputError(f"'{text}' is not a number from {lowest} to {highest}.")
    return int(text)


def _set_level(walk: Walk) -> None:
    level = _ask_number(walk, "Which experience level", 1, _HIGHEST_LEVEL)
    walk.ctx.state.player = replace(walk.ctx.state.player.without("xl"), level=level)
    walk.say(f"You are now level {level}. &R rebuilds the level for you.")


def _set_race(walk: Walk) -> None:
    text = walk.console.ask_line("Which race?", walk.rules.races)
    matches = [race for race in walk.rules.races if text.lower() in race.lower()]
    exact = [race for race in matches if race.lower() == text.lower()]
    # A fork may have races of its own, so any name will do.
    race = exact[0] if exact else matches[0] if len(matches) == 1 else text
    walk.ctx.state.player = replace(walk.ctx.state.player.without("race"), race=race)
    walk.say(f"Your race is now {race}. &R rebuilds the level for you.")


def _set_gold(walk: Walk) -> None:
    walk.gold = _ask_number(walk, "How much gold", 0, 999_999)
    walk.say(f"You have {walk.gold} gold.")


def _set_runes(walk: Walk) -> None:
    walk.runes = _ask_number(walk, "How many runes", 0, 15)
    walk.say(f"Your runes now number {walk.runes}.")


def _lua_console(walk: Walk) -> None:
    walk.say("Lua, as the maps have it. An empty line or Esc leaves.", "muted")
    natives = sorted(name for name in native_names() if "." in name)
    while True:
        code = walk.console.ask_line("lua>", natives, code=True)
        walk.say(f"> {code}", "muted")
        walk.markers.evaluate(code)
        walk.markers.activate()
        walk.look_around()


COMMANDS = (
    Command("L", wizard_maps.place_map, "Place a map, by name or part of it; with * on the @"),
    Command("P", wizard_maps.build_around, "Build a level around a map, or a portal to one"),
    Command("~", wizard_maps.go_to_place, "Go to a place, such as Lair:$"),
    Command("d", lambda walk: _change_level(walk, 1), "Go down a level"),
    Command("u", lambda walk: _change_level(walk, -1), "Go up a level"),
    Command("R", wizard_maps.rebuild, "Rebuild this level"),
    Command("ctrl+r", wizard_maps.rebuild, "Rebuild this level too; &* stands for Ctrl, as in &*r"),
    Command("1", wizard_maps.toggle_bare, "Walk the map alone, or in its level again"),
    Command("ctrl+l", lambda walk: walk.console.show("level"), "How this level was built, and why"),
    Command("K", wizard_maps.forget_used_maps, "Forget which maps have been used"),
    Command("{", _reveal, "Reveal the level and its secret doors, whatever its flags"),
    Command("V", toggle_sight, "Turn line of sight on or off"),
    Command("b", _blink, "Blink to any cell; a wall there becomes floor"),
    Command("B", _teleport_to_cell, "Teleport to a cell of your choice"),
    Command("0", _teleport_at_random, "Teleport at random, but not to no_tele_into cells"),
    Command("C", _teleport_with_control, "Teleport with control, as a player of an old game"),
    Command("/", _fire_trigger, "Fire a trigger, whatever it waits for"),
    Command("(", _make_feature, "Change a cell's terrain"),
    Command("l", _set_level, "Set the experience level that you.xl() gives"),
    Command("r", _set_race, "Set the race that you.race() gives"),
    Command("$", _set_gold, "Set your gold, for tolls"),
    Command("Q", _set_runes, "Set your runes, for locks"),
    Command("ctrl+t", _lua_console, "A Lua console, in the sandbox"),
    Command("?", lambda walk: walk.console.show("wizard"), "These commands"),
)
