"""A checkout's artefacts: the properties that a vault can set, and what each fixed one is."""

import re

from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.source_files import SourceFiles

_BOUNDS = {"ARTP_VAL_BOOL": (0, 1), "ARTP_VAL_POS": (0, None)}
_CLASSES = {"WEAPONS": "weapon", "STAVES": "staff", "TALISMANS": "talisman"}


def read_properties(files: SourceFiles) -> dict[str, tuple[int | None, int | None]]:
    """The lowest and highest value of each property, where it has one, by the game's spelling."""
    rows = files.code("artefact.cc").rows("artp_data")
    return {
        "".join(strings(row[0])): _BOUNDS.get(row[1], (None, None)) for row in rows if len(row) > 1
    }


def read_unrands(files: SourceFiles) -> dict[str, tuple[str, str]]:
    """Each fixed artefact's class, and for armour its kind, by its name in lower case."""
    entry = r"(?m)^NAME: *(.*\S)\n(?:.+\n)*?OBJ: *OBJ_(\w+)/(\w+)"
    rows = files.code("item-prop.cc itemprop.cc").rows("Armour_prop")
    armours = {row[0]: "".join(strings(row[1])) for row in rows if len(row) > 1}
    return {
        name.lower(): (_CLASSES.get(group, group.lower()), armours.get(member, ""))
        for name, group, member in re.findall(entry, files.text("art-data.txt"))
    }
