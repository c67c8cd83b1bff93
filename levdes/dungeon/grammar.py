"""The statements of the language, as data for the parser, the lexer and the editor's help."""

import re
from typing import NamedTuple

TRAITS = {"town": 1, "hellish": 2, "mazelike": 4, "roguelike": 8}
ALIGNMENTS = {"unaligned": 0, "noalign": 0, "chaotic": 0x10, "neutral": 0x20, "lawful": 0x40}
FLAGS = TRAITS | ALIGNMENTS
CONNECTIONS = ("stair", "no_up", "no_down", "portal")
DIRECTIONS = ("down", "up")
WORDS = (*FLAGS, *CONNECTIONS, *DIRECTIONS)
NAME_BYTES = 23


class Slot(NamedTuple):
    """One token of a statement."""

    field: str
    kind: str
    wanted: str
    words: tuple[str, ...] = ()
    optional: bool = False


class Form(NamedTuple):
    usage: str
    meaning: str
    slots: tuple[Slot, ...]


def _mark(mark: str) -> Slot:
    return Slot(mark, "mark", f"'{mark}'", (mark,))


_NAME = Slot("name", "string", "a name in double quotes")
_BONES = Slot("bones", "string", 'a bones marker, such as "A" or "none"')
_RANGE = (
    _mark("("),
    Slot("base", "number", "a number for the base"),
    _mark(","),
    Slot("rand", "number", "a number for the range"),
    _mark(")"),
)
_AT = (_mark("@"), *_RANGE)
_FROM = (Slot("anchor", "string", "the quoted name of an earlier level"), _mark("+"), *_RANGE)
_CHANCE = Slot("chance", "number", "a percentage", optional=True)
_VARIANTS = Slot("variants", "number", "the number of variants")
_WAY = (
    Slot("connection", "word", "a connection", CONNECTIONS, optional=True),
    Slot("direction", "word", "a direction", DIRECTIONS, optional=True),
    Slot("entry", "number", "an entry level", optional=True),
)
_FLAG = Slot("flag", "word", "", tuple(FLAGS))
_WAY_USAGE = "[stair|no_up|no_down|portal] [up|down]"

FORMS = {
    "DUNGEON": Form(
        '"name" "bones" (base, rand) [chance]',
        "Starts a dungeon of base to base+rand-1 levels.",
        (_NAME, _BONES, *_RANGE, _CHANCE),
    ),
    "DESCRIPTION": Form("hellish|mazelike|roguelike", "Gives the dungeon a trait.", (_FLAG,)),
    "ALIGNMENT": Form("lawful|neutral|chaotic|unaligned", "Aligns the dungeon.", (_FLAG,)),
    "ENTRY": Form(
        "level",
        "The level on which one arrives; -1 is the last.",
        (Slot("entry", "number", "a level number"),),
    ),
    "PROTOFILE": Form('"name"', "The stem of this dungeon's level files.", (_NAME,)),
    "LEVEL": Form(
        '"name" "bones" @ (base, rand) [chance]',
        "A special level on base to base+rand-1; a base of -1 is the last level.",
        (_NAME, _BONES, *_AT, _CHANCE),
    ),
    "RNDLEVEL": Form(
        '"name" "bones" @ (base, rand) [chance] variants',
        "A special level with several files to choose from.",
        (_NAME, _BONES, *_AT, _CHANCE, _VARIANTS),
    ),
    "CHAINLEVEL": Form(
        '"name" "bones" "earlier" + (base, rand) [chance]',
        "A special level, counted from an earlier one.",
        (_NAME, _BONES, *_FROM, _CHANCE),
    ),
    "RNDCHLEVEL": Form(
        '"name" "bones" "earlier" + (base, rand) [chance] variants',
        "A special level with several files, counted from an earlier one.",
        (_NAME, _BONES, *_FROM, _CHANCE, _VARIANTS),
    ),
    "LEVELDESC": Form("town|hellish|mazelike|roguelike", "Gives the last level a trait.", (_FLAG,)),
    "LEVALIGN": Form("lawful|neutral|chaotic|unaligned", "Aligns the last level.", (_FLAG,)),
    "BRANCH": Form(
        f'"dungeon" @ (base, rand) {_WAY_USAGE}',
        "The way into a dungeon that is defined further down.",
        (_NAME, *_AT, *_WAY),
    ),
    "CHAINBRANCH": Form(
        f'"dungeon" "level" + (base, rand) {_WAY_USAGE}',
        "The way into a dungeon, counted from a special level.",
        (_NAME, *_FROM, *_WAY),
    ),
}
MANUAL_SPELLINGS = {"RNDCHAINLEVEL": "RNDCHLEVEL"}


def usage(keyword: str) -> str:
    return f"{keyword}: {FORMS[keyword].usage}"


def explain(line: str) -> str:
    """The form and meaning of a line's statement, or for a blank line the statements."""
    start = re.match(r"(?:%\w+)?\s*([A-Z]*)", line)
    word = start[1] if start else ""
    keyword = MANUAL_SPELLINGS.get(word, word)
    if keyword in FORMS and ":" in line:
        return f"{usage(keyword)}  {FORMS[keyword].meaning}"
    if line.startswith("#"):
        return ""
    return " ".join(name for name in FORMS if name.startswith(word))
