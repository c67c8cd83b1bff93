"""New maps to start from."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from levdes.editing.changes import Change
from levdes.editing.outline import section_at
from levdes.engine.syntax.map_starts import map_names
from levdes.engine.versions.era import Era

TEMPLATES = {
    "minivault": "A small room, dropped into a finished level",
    "floating": "A larger vault that the level is built around",
    "arrival": "Where the game starts, on D:1",
    "branch_entry": "The stairs to a branch, and their surroundings",
    "portal_pair": "A portal, and the level that it leads to",
}
_FOLDER = Path(__file__).parent / "skeletons"
_STAND_IN_NAME = "my_vault"


def template(kind: str, name: str, era: Era | None = None) -> str:
    """The text of a new map, written as `era` wants it, or else as today's game does."""
    if kind == "portal_pair" and era and not era.portal_branches:
        kind = "old_portal_pair"
    text = (_FOLDER / f"{kind}.des").read_text(encoding="ascii")
    if era:
        text = text.replace("arrival", era.arrival_tag)
    return text.replace(_STAND_IN_NAME, name)


def unused_name(path: Path | None, text: str = "") -> str:
    """A map name taken from the file's, that no map in `text` has."""
    stem = re.sub(r"\W+", "_", path.stem, flags=re.ASCII).strip("_") if path else ""
    stem = stem or _STAND_IN_NAME
    taken = {name for name, _ in map_names(text)}
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def insert_map(lines: Sequence[str], row: int, text: str) -> Change:
    """Adds a map after the one at `row`, and above the comment that introduces the next."""
    section = section_at(lines, row)
    filled = [n for n, line in enumerate(section.lines, section.top) if line.text.strip()]
    is_last = section.top + len(section.lines) == len(lines)
    while filled and not is_last and _introduces_next(section[filled[-1]].text):
        filled.pop()
    if not filled:
        return Change((section.top, 0), (section.top, 0), text if is_last else text + "\n")
    end = (filled[-1], len(lines[filled[-1]]))
    has_line_end = filled[-1] + 1 < len(lines)
    return Change(end, end, "\n\n" + (text.removesuffix("\n") if has_line_end else text))


def _introduces_next(text: str) -> bool:
    return text.lstrip().startswith(("#", "default-depth:"))
