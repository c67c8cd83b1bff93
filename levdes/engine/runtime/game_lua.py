"""A Lua state with one game's natives and library in it."""

import re
from functools import cache, partial

from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.interpreter import Caller, Interpreter
from levdes.engine.runtime.lua_library import HERE, boot_files, read_library
from levdes.engine.versions.native_traits import native_traits

# These are reported as headers that the game lacks, and need not stop the preview as well.
_FORMER_HEADERS = frozenset(["dgn.lflags", "dgn.bflags", "dgn.welcome"])


@cache
def _own_code(name: str) -> str:
    return (HERE / name).read_text("latin-1")


class GameLua(Interpreter):
    def __init__(self, game: Game, natives: Natives, caller: Caller) -> None:
        # Natives must be real entries of their tables, since the library goes through them all.
        theirs = (f"{module}.{name}" for module, names in game.natives.items() for name in names)
        names = sorted(name for name in natives.names.union(theirs) if ":" not in name)
        super().__init__(game.era.lua, natives, names, partial(read_library, game), caller)
        self._game, self._own_names = game, natives.names
        self.colours: set[str] = set()
        """Those that Lua has added to the game's own."""
        self._first_colours: frozenset[str] = frozenset()
        for name in ("control.lua", "noise.lua", "grid_copies.lua"):
            self.run_own(_own_code(name))
        self.order_keys()

    def boot(self) -> None:
        """Load the library. Raises LuaError."""
        for name in boot_files(self._game):
            self.call(self.caller, self.globals.require, name)
        self.environment = self.run_own(_own_code("environment.lua"), self._lacks)
        self.call_for, self.forget = self.environment.call_for, self.environment.forget
        self.describe_marker = self.environment.describe_marker
        if self._game.dat:
            self._match_game()
        else:
            self.environment.allow_stand_ins()

    def _match_game(self) -> None:
        """Take away what levdes has only for the sake of other releases."""
        game, foreign = self._game, list[str]()
        if native_traits(game.release).natives_are_listed:
            parts = (name.partition(".") for name in sorted(self._own_names - _FORMER_HEADERS))
            theirs = game.natives
            foreign = [f"{m}.{n}" for m, _, n in parts if m in theirs and n not in theirs[m]]
        library = "".join(read_library(game, name) or "" for name in boot_files(game))
        # The library shows which of the two names this game gives to its loader.
        loaders = {"require", "crawl_require"}
        if used := loaders.intersection(re.findall(r"(?m)^(\w+)\s*[(\"']", library)):
            foreign += loaders - used
        foreign += ["utf8", *(["debug.traceback"] if game.era.lua != "5.1" else [])]
        self.environment.remove(" ".join(foreign))

    def remember(self) -> None:
        super().remember()
        self._first_colours = frozenset(self.colours)

    def restore(self, narrow: bool) -> bool:
        self.colours = set(self._first_colours)
        return super().restore(narrow)

    def _lacks(self, what: str) -> None:
        self.caller.lacks(what)
