"""The keys of walk mode. By default they are Crawl's, wherever Crawl has the command.

A key is one character, or Textual's name for a key that has none, such as `ctrl+r`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from levdes.core.bitboard import Cell

_CLICK, _BY_NAME = "click ", "action "


class Binding(NamedTuple):
    action: str
    """Its name in config.toml."""
    keys: str
    """The defaults, split by spaces."""
    title: str
    help: str
    gives_way: bool = False
    """See `Action.gives_way`."""


_DIRECTIONS = {
    "left": ((-1, 0), "h", "4", "left"),
    "down": ((0, 1), "j", "2", "down"),
    "up": ((0, -1), "k", "8", "up"),
    "right": ((1, 0), "l", "6", "right"),
    "up left": ((-1, -1), "y", "7", "home"),
    "up right": ((1, -1), "u", "9", "pageup"),
    "down left": ((-1, 1), "b", "1", "end"),
    "down right": ((1, 1), "n", "3", "pagedown"),
}


def _move(verb: str, way: str, keys: str) -> Binding:
    title = f"{verb.title()} {way.replace(' ', ' and ')}"
    return Binding(f"{verb}_{way.replace(' ', '_')}", keys, title, title)


_STEPPING = {
    _move("step", way, f"{letter} {digit} {arrow}"): step
    for way, (step, letter, digit, arrow) in _DIRECTIONS.items()
}
_RUNNING = {
    _move("run", way, f"{letter.upper()} shift+{arrow}"): step
    for way, (step, letter, _, arrow) in _DIRECTIONS.items()
}
MOVING = (*_STEPPING, *_RUNNING)
STEPS = {binding.action: step for binding, step in _STEPPING.items()}
RUNS = {binding.action: step for binding, step in _RUNNING.items()}

WALKING = (
    Binding("walk_run", "/", "Run", "Run, in the direction given next"),
    Binding("walk_wait", "s .", "Wait", "Wait a turn, and find secret doors next to you"),
    Binding("walk_rest", "5", "Rest", "Wait 100 turns, or until something happens"),
    Binding("walk_open", "O", "Open", "Open a door; so does walking into it"),
    Binding("walk_close", "C", "Close", "Close a door"),
    Binding("walk_upstairs", "<", "Up", "Take a stair or hatch up, or an exit"),
    Binding("walk_downstairs", ">", "Down", "Enter a way down, portal, transporter or shop"),
    Binding("walk_pick_up", "g ,", "Pick up", "Pick up what is here"),
    Binding("walk_look", "x", "Look", "Examine cells with a cursor"),
    Binding("walk_map", "X", "Map", "The level map, with a cursor"),
    Binding("walk_travel", "G", "Travel", "Travel to the nearest way up (then <) or down (>)"),
    Binding("walk_explore", "o", "Explore", "Explore what the @ has not had in view"),
    Binding("walk_magic_map", "r", "Magic map", "Read magic mapping, which no_magic_map stops"),
    Binding("walk_sight", "v", "Sight", "Turn line of sight on or off"),
    Binding("walk_gait", "f", "Fly", "Walk, swim or fly"),
    Binding(
        "walk_random_glyphs", "0", "Random monsters", "Show them as 0, 9 and 8, or as drawn", True
    ),
    Binding("walk_overlay", "z", "Overlay", "Shade cells by how to reach them, by zone, or not"),
    Binding(
        "walk_verdict", "% ctrl+o", "Verdict", "List stairs, exits and loot, and how to reach each"
    ),
    Binding("walk_messages", "m", "Messages", "Earlier messages"),
    Binding("walk_wizard", "&", "Wizard", "A wizard command; ? then lists them"),
    Binding("walk_keys", "?", "Keys", "List the keys of walk mode"),
)

LOOKING = (
    Binding("look_upstairs", "<", "Way up", "The next way up"),
    Binding("look_downstairs", ">", "Way down", "The next way down"),
    Binding("look_portal", "tab \\", "Portal", "The next portal, shop or transporter"),
    Binding("look_altar", "_", "Altar", "The next altar"),
    Binding("look_trap", "^", "Trap", "The next trap"),
    Binding("look_monster", "+ =", "Monster", "The next monster"),
    Binding("look_monster_before", "-", "Monster before", "The monster before"),
    Binding("look_items", "* I", "Items", "The next items"),
    Binding("look_trigger", "t", "Trigger", "The next trigger"),
    Binding("look_missed", "!", "Missed goal", "The next goal that cannot be reached"),
    Binding("look_player", "@", "Player", "Back to the @"),
    Binding("look_describe", "v", "Describe", "All that is known of the cell"),
    Binding("look_choose", ". enter , ; 5", "Travel", "Travel there, or choose the cell"),
    Binding("look_blink", "T", "Blink", "Go there at once, as a wizard"),
    Binding("look_kill", "ctrl+k", "Kill", "Kill the monster, so that triggers on its death act"),
    Binding("look_keys", "?", "Keys", "List the keys of walk mode"),
    Binding("look_leave", "x X q", "Leave", "Leave the cursor; so does Esc"),
)

SHARED = (
    Binding("reroll", "ctrl+r", "Reroll", "Reroll: the same place, with the next seed"),
    Binding("help", "f1", "Help", "List the keys of walk mode"),
    Binding("palette", "ctrl+p", "Palette", "Find a command by name"),
    Binding("save", "ctrl+s", "Save", "Save the file"),
    Binding("save_as", "f12", "Save as", "Save the file under another name"),
    Binding("walk", "ctrl+t", "Edit", "Back to the editor, at the glyph under the cursor or the @"),
)
"""The app's own actions, in the words of walk mode."""

BINDINGS = {binding.action: binding for binding in (*MOVING, *WALKING, *LOOKING, *SHARED)}


@dataclass(frozen=True, slots=True)
class Keys:
    changed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's own, by action."""

    def of(self, action: str) -> tuple[str, ...]:
        return self.changed.get(action, tuple(BINDINGS[action].keys.split()))

    def label(self, action: str) -> str:
        """For a message: an action's first key, or else how to find it in the palette."""
        return next(iter(self.of(action)), f"'{BINDINGS[action].title}' in the palette")

    def action(self, key: str, among: Iterable[Binding] = ()) -> str:
        """What a key does where these bindings hold, besides moving; nothing if it does nothing."""
        key = "5" if key == "kp_begin" else key  # the middle of the numpad, without Num Lock
        actions = (binding.action for binding in (*MOVING, *among, *SHARED))
        return next((a for a in actions if key in self.of(a) or key == by_name(a)), "")

    def step(self, key: str) -> Cell | None:
        return STEPS.get(self.action(key))


def by_name(action: str) -> str:
    """An action as a key, for the palette and the mouse: it may have none of its own."""
    return f"{_BY_NAME}{action}"


def click(cell: Cell) -> str:
    """A mouse click, as a key."""
    return f"{_CLICK}{cell[0]},{cell[1]}"


def clicked_cell(key: str) -> Cell | None:
    if not key.startswith(_CLICK):
        return None
    x, y = key.removeprefix(_CLICK).split(",")
    return int(x), int(y)
