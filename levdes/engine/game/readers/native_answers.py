"""What a game's natives can answer, and the names that they take."""

import re
from typing import Any

from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.name_lists import read_described
from levdes.engine.game.readers.source_files import SourceFiles


def read_answers(files: SourceFiles) -> dict[str, Any]:
    """The fields of `Answers` that this folder tells of."""
    found = {
        "species": _species(files),
        "jobs": [_field(text, "name") for text in _current(files, "jobs")]
        or _described(files, "backgrounds"),
        "gods": read_described(files, "god"),
        "mutations": _second_column(files, "mutation-data.h", "mut_data"),
        "banes": _second_column(files, "bane-data.h", "bane_data"),
        "branch_titles": _branch_titles(files),
        "zot_orbs": _zot_orbs(files),
        "item_sets": _item_sets(files),
    }
    return {name: value for name, value in found.items() if value}


def _field(text: str, name: str) -> str:
    match = re.search(rf"""(?m)^{name}: *["']?([^"'#\r\n]*)""", text)
    return match[1].strip() if match else ""


def _current(files: SourceFiles, folder: str) -> list[str]:
    """Those that are kept only for old saves are marked with the version of the saves."""
    texts = files.texts(f"dat/{folder}/*.yaml")
    return [text for text in texts if _field(text, "name") and "TAG_MAJOR_VERSION" not in text]


def _described(files: SourceFiles, name: str) -> list[str]:
    return re.findall(r"(?m)^%%%%\n\s*([A-Z][\w ]*)$", files.text(f"dat/descript/{name}.txt"))


def _species(files: SourceFiles) -> dict[str, tuple[str, str]]:
    species = {}
    for text in _current(files, "species"):
        name = _field(text, "name")
        species[name] = (_field(text, "genus") or name).lower(), _words(_field(text, "monster"))
    return species or dict.fromkeys(_described(files, "species"), ("", ""))


def _words(enumerator: str) -> str:
    """`MONS_ORB_OF_FIRE` is `orb of fire`."""
    return enumerator.partition("_")[2].replace("_", " ").lower()


def _second_column(files: SourceFiles, path: str, array: str) -> list[str]:
    """The first string of each row, which follows its enumerator."""
    return [name.lower() for row in files.code(path).array(array) for name in strings(row)[:1]]


def _branch_titles(files: SourceFiles) -> dict[str, str]:
    rows = (strings(row)[:3] for row in files.code("branch-data.h branch.cc").array("branches"))
    return {title.lower(): row[2] for row in rows if len(row) == 3 for title in row}


def _zot_orbs(files: SourceFiles) -> list[str]:
    drawn = re.search(r"zot_orb_monster\s*=\s*random_choose\(([^;]*)", files.text("ng-setup.cc"))
    return [_words(name) for name in re.findall(r"MONS_\w+", drawn[1])] if drawn else []


def _item_sets(files: SourceFiles) -> dict[str, list[str]]:
    sets = {}
    for row in files.code("item-prop.cc").array("item_sets"):
        members = re.findall(r"\b(?!OBJ_)([A-Z]+)_(\w+)", row)
        of = {"WAND": "wand of ", "SCR": "scroll of ", "POT": "potion of "}
        for name in strings(row)[:1]:
            sets[name] = [of.get(kind, "") + _words(f"_{rest}") for kind, rest in members]
    return sets
