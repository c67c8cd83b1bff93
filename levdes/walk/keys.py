"""The keys that give a direction: vi keys, arrows, and the numpad with or without Num Lock."""

from levdes.engine.bitboard import Cell

_CLICK = "click "
_DIRECTIONS = {
    (-1, 0): ("h", "4", "left"),
    (0, 1): ("j", "2", "down"),
    (0, -1): ("k", "8", "up"),
    (1, 0): ("l", "6", "right"),
    (-1, -1): ("y", "7", "home"),
    (1, -1): ("u", "9", "pageup"),
    (-1, 1): ("b", "1", "end"),
    (1, 1): ("n", "3", "pagedown"),
}

STEPS = {key: step for step, keys in _DIRECTIONS.items() for key in keys}
RUNS = {
    key: step
    for step, (letter, _, arrow) in _DIRECTIONS.items()
    for key in (letter.upper(), f"shift+{arrow}")
}


def click(cell: Cell) -> str:
    """A mouse click, as a key."""
    return f"{_CLICK}{cell[0]},{cell[1]}"


def clicked_cell(key: str) -> Cell | None:
    if not key.startswith(_CLICK):
        return None
    x, y = key.removeprefix(_CLICK).split(",")
    return int(x), int(y)
