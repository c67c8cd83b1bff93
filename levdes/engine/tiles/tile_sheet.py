"""Reads the lists `rltiles/dc-*.txt`, which name each tile and say how its picture is made."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from levdes.engine.game.model.colours import COLOURS, SPELLINGS

Rgba = tuple[int, int, int, int]

_BLACK: Rgba = (0, 0, 0, 255)
_MOST_PICTURES = 100_000
_LONGEST_SIDE = 256
# These shape the game's own packed sheets and enums, and change no tile that a map can name.
_IGNORED = frozenset(
    "name prefix startvalue abstract shrink parts_ctg end end_ctg repeat_ctg domino".split()
)


class Recolouring(NamedTuple):
    """Each part applies to the pixels whose original colour, or hue, is exactly its first value."""

    palette: tuple[tuple[Rgba, Rgba], ...] = ()
    hues: tuple[tuple[int, int], ...] = ()
    greyed: tuple[int, ...] = ()
    lightness: tuple[tuple[int, int], ...] = ()
    """Percentage points to add."""
    opacity: int = 0
    """Out of 255, for every pixel. 0 leaves it alone."""


class Load(NamedTuple):
    paths: tuple[str, ...]
    """Under `rltiles/` and without `.png`. The first that exists is meant."""


class Blank(NamedTuple):
    width: int
    height: int


class Combine(NamedTuple):
    """Another picture goes over or under the one so far, or lends it its colours."""

    how: Literal["over", "under", "texture"]
    other: "Recipe"


Step = Load | Blank | Combine | Recolouring | Literal["outline", "mirror", "corpse"]
Recipe = tuple[Step, ...]
"""How to make one picture."""


@dataclass(slots=True)
class TileSheet:
    """Numbered pictures. A tile is the number of a named one, and its variants follow it."""

    recipes: list[Recipe] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    """By name, in lower case."""
    names: dict[int, str] = field(default_factory=dict)
    """The first name of each picture that has one."""
    weights: dict[int, list[int]] = field(default_factory=dict)
    """For each tile, the weight of each of its variants."""
    variations: dict[tuple[int, str], int] = field(default_factory=dict)
    """What stands for a tile under a colour, or under an enchantment such as `randart`."""
    problems: list[str] = field(default_factory=list)
    """The lines that were left out, each with its file, number and cause."""

    def count(self, tile: int) -> int:
        return len(self.weights.get(tile, (1,)))

    def varied(self, tile: int, variation: str) -> int:
        return self.variations.get((tile, variation), tile)

    def variant(self, tile: int, chance: int) -> int:
        """The picture that a large random number picks, by weight."""
        bounds = list(accumulate(self.weights.get(tile, (1,))))
        return tile + bisect_right(bounds, chance % bounds[-1])


def read_sheet(lists: tuple[str, ...], text_of: Callable[[str], str]) -> TileSheet:
    """`text_of` gives a list by its file name. A missing one is empty: a build makes some."""
    sheet = TileSheet()
    for name in lists:
        _ListReader(sheet, text_of).read(name)
    return sheet


class _BadLine(Exception):
    pass


class _ListReader:
    """The settings that `%` lines make last until they are changed, through included lists too."""

    def __init__(self, sheet: TileSheet, text_of: Callable[[str], str]) -> None:
        self._sheet, self._text_of = sheet, text_of
        self._seen: set[str] = set()
        self._folder = self._back_folder = ""
        self._weight = 1
        self._switches = {"rim": False, "corpse": False, "mirror": False}
        self._colours = Recolouring()
        self._backs: list[Recipe] = []
        self._texture: Recipe = ()
        self._stack: Recipe | None = None
        self._tile: int | None = None
        self._waiting: list[tuple[int, str]] = []

    def read(self, name: str) -> None:
        self._seen.add(name)
        for number, line in enumerate(self._text_of(name).split("\n"), 1):
            words = (re.sub(r"/\*.*?(\*/|$)", "", line) if "/*" in line else line).split()
            try:
                if words and words[0].startswith("%"):
                    self._obey(words[0][1:], words[1:])
                elif words and not words[0].startswith("#"):
                    self._add_file(words[0], words[1:])
            except _BadLine as cause:
                self._sheet.problems.append(f"rltiles/{name}:{number}: {words[0]} {cause}")

    def _obey(self, directive: str, words: list[str]) -> None:
        match directive, words:
            case "sdir", [folder, *_]:
                self._folder = folder
            case "back_sdir", [folder, *_]:
                self._back_folder = folder
            case "include", [name, *_]:
                if name in self._seen or not re.fullmatch(r"[\w.-]+", name):
                    raise _BadLine(f"needs a list of this folder that is not yet read, not {name}")
                self.read(name)
            case "weight", [weight, *_]:
                self._weight = _number(weight, least=1)
            case "rim" | "corpse", [switch, *_]:
                self._switches[directive] = bool(_number(switch))
            case "mirror_horizontal" | "reset_mirror", _:
                self._switches["mirror"] = directive == "mirror_horizontal"
            case "back", [_, *_]:
                self._backs = [(self._load(path),) for path in words if path != "none"]
            case "texture", [path, *_]:
                self._texture = () if path == "none" else (self._load(path),)
            case "syn", [_, *_]:
                self._name(len(self._sheet.recipes) - 1, words)
            case "variation" | "enchant_variation", [base, _, *_]:
                self._await_variation(base, words[1:], is_colour=directive == "variation")
            case "repeat", [original, *names]:
                self._repeat(self._known(original), names)
            case "start" | "blank" | "compose" | "finish", _:
                self._compose(directive, words)
            case _ if directive not in _IGNORED:
                self._colours = _recoloured(self._colours, directive, words)

    def _await_variation(self, base: str, kinds: list[str], is_colour: bool) -> None:
        kinds = [SPELLINGS.get(kind.lower(), kind.lower()) for kind in kinds]
        if is_colour and (unknown := [kind for kind in kinds if kind not in COLOURS]):
            raise _BadLine(f"needs one of the sixteen colours, not {unknown[0]}")
        self._waiting += [(self._known(base), kind) for kind in kinds]

    def _compose(self, directive: str, words: list[str]) -> None:
        if directive == "start":
            self._stack = ()
            return
        if self._stack is None:
            raise _BadLine("needs a %start before it")
        match directive, words:
            case "blank", [width, height, *_]:
                sides = (_number(side, 1, _LONGEST_SIDE) for side in (width, height))
                self._stack = (Blank(*sides), *self._tinting())
            case "compose", [path, *_] if self._stack:
                layer = (self._load(path), *self._outline(), *self._tinting())
                self._stack += (Combine("over", layer),)
            case "compose", [path, *_]:
                self._stack = (self._load(path), *self._tinting())
            case "finish", _:
                stack, self._stack = self._stack, None
                self._add((*stack, *self._outline(), *self._mounting()), words[:1])
            case _:
                raise _BadLine("lacks a value")

    def _add_file(self, path: str, names: list[str]) -> None:
        self._add((self._load(path), *self._mounting(), *self._tinting(), *self._outline()), names)

    def _repeat(self, original: int, names: list[str]) -> None:
        """As in the game, the last variant's weight stays in force afterwards."""
        for offset, weight in enumerate(list(self._sheet.weights.get(original, (1,)))):
            self._weight = weight
            recipe = (*self._sheet.recipes[original + offset], *self._tinting())
            self._add(recipe, [] if offset else names[:1])
        self._name(len(self._sheet.recipes) - 1, names[1:])

    def _load(self, path: str) -> Load:
        folders = filter(None, (self._folder, self._back_folder))
        return Load((*(f"{folder}/{path}" for folder in folders), path))

    def _outline(self) -> Recipe:
        return ("outline",) if self._switches["rim"] and not self._switches["corpse"] else ()

    def _tinting(self) -> Recipe:
        steps: Recipe = (self._colours,) if any(self._colours) else ()
        return (*steps, "mirror") if self._switches["mirror"] else steps

    def _mounting(self) -> Recipe:
        steps: Recipe = ("corpse",) if self._switches["corpse"] else ()
        if self._texture:
            steps += (Combine("texture", self._texture),)
        if self._backs:
            steps += (Combine("under", self._backs[len(self._sheet.recipes) % len(self._backs)]),)
        return steps

    def _add(self, recipe: Recipe, names: list[str]) -> None:
        sheet, number = self._sheet, len(self._sheet.recipes)
        if number >= _MOST_PICTURES:
            raise _BadLine(f"goes past the limit of {_MOST_PICTURES:,} pictures")
        sheet.recipes.append(recipe)
        if names or self._tile is None:
            self._tile = number
            self._name(number, names)
        sheet.weights.setdefault(self._tile, []).append(self._weight)
        if self._waiting:
            sheet.variations.update(dict.fromkeys(self._waiting, self._tile))
            self._waiting = []

    def _name(self, number: int, names: list[str]) -> None:
        if number < 0:
            raise _BadLine("needs a picture before it")
        for name in names:
            self._sheet.numbers.setdefault(name.lower(), number)
            self._sheet.names.setdefault(number, name.lower())

    def _known(self, name: str) -> int:
        if name.lower() not in self._sheet.numbers:
            raise _BadLine(f"needs a tile that is named above it, not {name}")
        return self._sheet.numbers[name.lower()]


def _recoloured(now: Recolouring, directive: str, words: list[str]) -> Recolouring:
    match directive, words:
        case "resetcol", _:
            return Recolouring()
        case "hue", [old, new, *_]:
            return now._replace(hues=(*now.hues, (_number(old), _number(new))))
        case "lum", [hue, change, *_]:
            return now._replace(lightness=(*now.lightness, (_number(hue), _number(change, -1000))))
        case "desat", [hue, *_]:
            return now._replace(greyed=(*now.greyed, _number(hue)))
        case "alpha", [opacity, *_]:
            return now._replace(opacity=_number(opacity))
        case "pal", [_, *_]:
            old, _, new = " ".join(words).rpartition("=")
            return now._replace(palette=(*now.palette, (_rgba(old), _rgba(new))))
    raise _BadLine("is unknown to levdes, or lacks a value")


def _rgba(text: str) -> Rgba:
    given = [_number(word, 0, 255) for word in text.split()]
    red, green, blue, alpha = [*given, *_BLACK[len(given) :]][:4]
    return red, green, blue, alpha


def _number(word: str, least: int = 0, most: int = 1_000_000) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", word) or not least <= int(word) <= most:
        raise _BadLine(f"needs a whole number from {least} to {most:,}, not {word}")
    return int(word)
