"""The words that completion offers, from the game in use."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

from levdes.editing.lua_helpers import Helper, helpers_in
from levdes.editing.reference import chapter
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.runtime.lua_library import library_files

_TAGS = re.compile(r"\nTAGS:([^\n\\]*)")
_FUNCTIONS = re.compile(r"\nfunction ([\w.:]+)")
_FIXED = {
    "orient": "float encompass centre north south east west"
    " northeast northwest southeast southwest",
    "monster word": "nothing random zombie skeleton simulacrum",
    "item word": "nothing random gold",
    "lua word": "and break do else elseif end false for function if in ipairs local nil not or"
    " pairs repeat return then true until while",
}
_OTHER_STARTS = ("default-depth:", "MAP", "validate {{", "veto {{", "epilogue {{")
_ITEM_CLASSES = "weapon armour missile potion scroll wand jewellery ring amulet book misc"


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._words: dict[str, list[str]] = {}

    def words(self, kind: str) -> list[str]:
        if kind not in self._words:
            self._words[kind] = sorted(set(self._gather(kind)))
        return self._words[kind]

    def helpers_with(self, text: str, file: str = "") -> Mapping[str, Helper]:
        """The Lua functions that a file can call: its own, and then the game's."""
        return ChainMap({helper.name: helper for helper in helpers_in(text, file)}, self._helpers)

    @cached_property
    def _helpers(self) -> dict[str, Helper]:
        paths = [*self.game.des_files(), *library_files(self.game)]
        found = (helpers_in(text, str(path)) for path in paths for text in _texts([path]))
        return {helper.name: helper for helper in chain.from_iterable(found)}

    def _gather(self, kind: str) -> Iterable[str]:
        game, era = self.game, self.game.era
        match kind:
            case "header":
                return [*(f"{header}:" for header in era.headers), *_OTHER_STARTS]
            case "tag":
                usual = chapter("tags").keys() - {"arrival", "entry"} | {era.arrival_tag}
                return [*usual, *game.tags.names, *self._scanned(tags_in)]
            case "branch":
                return (branch.name for branch in game.branches.values() if not branch.removed)
            case "item":
                return [*game.names(kind).names, *(f"any {c}" for c in _ITEM_CLASSES.split())]
            case "monster modifier":
                return game.spec_traits.modifiers["monster"]
            case "item modifier":
                return game.spec_traits.modifiers["item"]
            case "ego":
                lists = (game.names(f"{on}_ego").names for on in ("weapon", "armour", "missile"))
                return frozenset().union(*lists)
            case "trap":
                names = () if era.traps_are_features else game.names(kind).names
                return [f"{name} trap" for name in (*names, "any")]
            case "shop":
                return [f"{name} shop" for name in (*game.names(kind).names, "any")]
            case "unrand":
                return (name.replace(" ", "_") for name in game.names(kind).names)
            case "mask" | "property":
                return era.masks if kind == "mask" else era.properties
            case "function":
                library = self._scanned(functions_in, library=True)
                return [*chapter("functions"), *self._natives(), *library]
        return _FIXED[kind].split() if kind in _FIXED else game.names(kind).names

    def _natives(self) -> Iterator[str]:
        for module, names in self.game.natives.items():
            yield from (f"{module}.{name}" for name in names)
        yield from self.game.natives.get("dgn", ())  # a map's own code calls these bare
        yield from (header.lower() for header in self.game.era.headers)

    def _scanned(self, find: Callable[[str], list[str]], *, library: bool = False) -> list[str]:
        """What the game's own vaults use, or what its Lua library defines."""
        game, dat = self.game, self.game.dat
        if dat is None:
            return []

        def scan() -> list[str]:
            paths = (dat / game.era.library).rglob("*.lua") if library else game.des_files()
            return sorted({word for text in _texts(paths) for word in find(text)})

        return cached(f"completion-{find.__name__}", game.fingerprint, scan)


def tags_in(text: str) -> list[str]:
    return [tag for line in _TAGS.findall(text) for tag in line.split()]


def functions_in(text: str) -> list[str]:
    """The global functions that some Lua defines. Of a class's methods, only `new`."""
    names = _FUNCTIONS.findall("\n" + text)
    return [name for name in names if ":" not in name or name.endswith(":new")]


def _texts(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        with suppress(OSError):
            yield path.read_text(encoding="latin-1")
