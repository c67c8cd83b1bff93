"""New maps to start from."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from levdes.editing.changes import Change
from levdes.editing.outline import section_at
from levdes.engine.game.game import Game
from levdes.engine.syntax.map_starts import map_names

_FOR_ANY_ERA = {
    "minivault": "A small room, dropped into a finished level",
    "floating": "A larger vault that the level is built around",
    "arrival": "Where the game starts, on D:1",
    "branch_entry": "The stairs to a branch, and their surroundings",
    "portal_pair": "A portal, and the level that it leads to",
}
TEMPLATES = _FOR_ANY_ERA | {
    "branch_end": "The last level of a branch, with its rune",
    "subvaults": "A map whose rooms are filled by other maps",
    "transporter": "A sealed room, entered and left by transporters",
    "timed_portal": "A portal that announces itself, and closes after a while",
    "vaults_room": "A room for the layouts of the Vaults",
    "overflow_altar": "An altar for a god whom the Temple lacks",
    "ghost": "A player's ghost, behind runed doors",
}
_FOLDER = Path(__file__).parent / "template_files"
_STAND_IN_NAME = "my_vault"
_GEM = "jade gem"
"""A branch's end must have its gem, in the games that have gems."""


def templates_for(game: Game) -> dict[str, str]:
    """Each kind with what it is. Transporters are the latest thing that the others need."""
    return TEMPLATES if game.era.transporters else _FOR_ANY_ERA


def template(kind: str, name: str, game: Game) -> str:
    """The text of a new map, written as the game wants it."""
    if kind == "portal_pair" and not game.era.portal_branches:
        kind = "old_portal_pair"
    elif kind == "ghost" and not _has_necropolis(game):
        kind = "old_ghost"
    text = (_FOLDER / f"{kind}.des").read_text(encoding="ascii")
    if game.dat and _GEM not in game.names("item").names:
        text = text.replace(_GEM, "any jewellery")
    return text.replace("arrival", game.era.arrival_tag).replace(_STAND_IN_NAME, name)


def _has_necropolis(game: Game) -> bool:
    """An install does not say which branches it has. With no game, it is taken to be trunk."""
    return not game.dat or any(path.name == "necropolis.des" for path in game.des_files())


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
