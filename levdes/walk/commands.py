"""What each action of walk mode does."""

from collections.abc import Callable, Sequence

from levdes.core.errors import InputError
from levdes.walk import doors, looking, moves, stairs, travel, wizard, wizard_maps
from levdes.walk.console import CANCEL, Cancelled
from levdes.walk.keys import RUNS, STEPS, WALKING, clicked_cell
from levdes.walk.preferences import GAITS, OVERLAYS
from levdes.walk.state import Walk


def play_key(walk: Walk, key: str) -> None:
    """Carry out one command, with whatever further keys it asks for."""
    walk.console.highlight = 0
    action = walk.keys.action(key, WALKING)
    try:
        if action in STEPS:
            moves.step(walk, STEPS[action])
        elif action in RUNS:
            moves.run(walk, RUNS[action])
        elif action in COMMANDS:
            COMMANDS[action](walk)
        elif cell := clicked_cell(key):
            looking.examine(walk, cell)
        elif key not in (" ", "enter", *CANCEL):
            walk.say(f"Unknown command. {walk.keys.label('walk_keys')} lists the keys.", "muted")
    except Cancelled:
        pass
    except InputError as error:
        walk.say(str(error), "warning")


def _run_that_way(walk: Walk) -> None:
    if step := walk.keys.step(walk.console.ask_key("Run which way?")):
        moves.run(walk, step)


def _go_to_stair(walk: Walk) -> None:
    if travel.can_travel(walk):
        key = walk.console.ask_key("Travel to the nearest way up (<) or down (>)?")
        if key in ("<", ">"):
            travel.travel_to_stair(walk, up=key == "<")


def _after(current: str, choices: Sequence[str]) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]


def _change_gait(walk: Walk) -> None:
    walk.options.gait = _after(walk.options.gait, list(GAITS))
    walk.say(f"You are now {walk.options.gait}.")


def _change_overlay(walk: Walk) -> None:
    walk.options.overlay = _after(walk.options.overlay, OVERLAYS)


def _change_random_glyphs(walk: Walk) -> None:
    walk.options.drawn = not walk.options.drawn


COMMANDS: dict[str, Callable[[Walk], object]] = {
    "walk_run": _run_that_way,
    "walk_wait": doors.search,
    "walk_rest": moves.rest,
    "walk_open": doors.open_nearby,
    "walk_close": doors.close_nearby,
    "walk_upstairs": stairs.go_up,
    "walk_downstairs": stairs.go_down,
    "walk_pick_up": moves.pick_up,
    "walk_look": looking.examine,
    "walk_map": looking.level_map,
    "walk_travel": _go_to_stair,
    "walk_explore": travel.explore,
    "walk_magic_map": wizard.read_magic_mapping,
    "walk_sight": wizard.toggle_sight,
    "walk_gait": _change_gait,
    "walk_overlay": _change_overlay,
    "walk_random_glyphs": _change_random_glyphs,
    "walk_verdict": lambda walk: walk.console.show("verdict"),
    "walk_messages": lambda walk: walk.console.show("log"),
    "walk_wizard": wizard.command,
    "walk_keys": lambda walk: walk.console.show("keys"),
    "help": lambda walk: walk.console.show("keys"),
    "reroll": wizard_maps.rebuild,
}
