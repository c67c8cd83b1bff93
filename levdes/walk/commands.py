"""The keys of walk mode. They are Crawl's wherever Crawl has the command."""

import re
from collections.abc import Sequence

from levdes.errors import InputError
from levdes.walk import doors, looking, moves, stairs, travel, wizard, wizard_maps
from levdes.walk.command import Command, find, showing
from levdes.walk.console import CANCEL, Cancelled
from levdes.walk.keys import RUNS, STEPS, clicked_cell
from levdes.walk.options import GAITS, OVERLAYS
from levdes.walk.state import Walk


def play_key(walk: Walk, key: str) -> None:
    """Carry out one command, with whatever further keys it asks for."""
    walk.console.highlight = 0
    try:
        if key in STEPS:
            moves.step(walk, STEPS[key])
        elif key in RUNS:
            moves.run(walk, RUNS[key])
        elif cell := clicked_cell(key):
            looking.examine(walk, cell)
        elif command := find(COMMANDS, key):
            command.run(walk)
        elif key not in (" ", "enter", *CANCEL):
            walk.say("Unknown command. ? lists the keys.", "muted")
    except Cancelled:
        pass
    except InputError as error:
        walk.say(str(error), "warning")


def _run_that_way(walk: Walk) -> None:
    if step := STEPS.get(walk.console.ask_key("Run which way?")):
        moves.run(walk, step)


def _go_to_stair(walk: Walk) -> None:
    if travel.can_travel(walk):
        key = walk.console.ask_key("Travel to the nearest way up (<) or down (>)?")
        if key in ("<", ">"):
            travel.travel_to_stair(walk, stairs.UPWARD if key == "<" else stairs.DOWNWARD)


def _after(current: str, choices: Sequence[str]) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]


def _change_gait(walk: Walk) -> None:
    walk.options.gait = _after(walk.options.gait, list(GAITS))
    walk.say(f"You are now {walk.options.gait}.")


def _change_overlay(walk: Walk) -> None:
    walk.options.overlay = _after(walk.options.overlay, OVERLAYS)


COMMANDS = (
    Command("/", _run_that_way, "Run, in the direction given next"),
    Command("s .", doors.search, "Wait a turn, and find secret doors next to you"),
    Command("5 kp_begin", moves.rest, "Wait 100 turns, or until something happens"),
    Command("O", doors.open_nearby, "Open a door; so does walking into it"),
    Command("C", doors.close_nearby, "Close a door"),
    Command("<", stairs.go_up, "Take a stair or hatch up, or an exit"),
    Command(">", stairs.go_down, "Take a stair or hatch down, a portal or a transporter"),
    Command("g ,", moves.pick_up, "Pick up what is here"),
    Command("x", looking.examine, "Examine cells with a cursor"),
    Command("X", looking.level_map, "The level map, with a cursor"),
    Command("G", _go_to_stair, "Travel to the nearest stair: G< or G>"),
    Command("o", travel.explore, "Explore"),
    Command("r", wizard.read_magic_mapping, "Read magic mapping, which no_magic_map stops"),
    Command("v", wizard.toggle_sight, "Turn line of sight on or off"),
    Command("f", _change_gait, "Walk, swim or fly"),
    Command("z", _change_overlay, "Overlay what each cell needs, the zones, or nothing"),
    Command("% ctrl+o", showing("verdict"), "The verdict in full: each goal, and what it needs"),
    Command("m", showing("log"), "Earlier messages"),
    Command("ctrl+r", wizard_maps.rebuild, "Reroll: the same place, with the next seed"),
    Command("&", wizard.command, "A wizard command; &? lists them"),
    Command("? f1", showing("keys"), "These keys"),
)

_MOVING = (
    ("hjklyubn", "Step; so do the arrows and the numpad"),
    ("HJKLYUBN", "Run; so does shift with an arrow"),
)
_LEAVING = (
    ("ctrl+p", "Find a command by name"),
    ("ctrl+s", "Save the file"),
    ("ctrl+t", "Back to the editor, at the glyph under the @"),
)


def palette() -> list[tuple[list[str], str, str]]:
    """Each command: the keys that run it, how they are written, and what it does."""
    plain = [([c.keys.split()[0]], _label(c), c.help) for c in COMMANDS]
    return plain + [(["&", c.keys], _label(c, "&"), c.help) for c in wizard.COMMANDS]


def _label(command: Command, prefix: str = "") -> str:
    keys = command.keys.removesuffix(" kp_begin").removesuffix(" f1")
    return prefix + re.sub(r"ctrl\+(.)", lambda m: f"^{m[1].upper()}", keys) if prefix else keys


def help_tables() -> list[tuple[str, list[tuple[str, str]]]]:
    """Titled lists of keys with what they do."""
    walking = [(_label(command), command.help) for command in COMMANDS]
    wizardry = [(_label(command, "&"), command.help) for command in wizard.COMMANDS]
    return [
        ("Walking", [*_MOVING, *walking, *_LEAVING]),
        ("With the cursor of x and X", list(looking.CURSOR_KEYS)),
        ("Wizard commands", wizardry),
    ]
