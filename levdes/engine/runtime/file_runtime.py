"""Hands out fresh games for one file. They share a Lua state, so a new game ends the last."""

from collections.abc import Callable
from dataclasses import dataclass

from levdes.core.dice import Dice
from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.core.limits import Stopwatch
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.game_lua import GameLua
from levdes.engine.runtime.notes import Notes
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.state.game_state import GameState
from levdes.engine.state.maps_in_play import Maps, NoMaps
from levdes.engine.state.player import Player
from levdes.engine.syntax.des_file import DesFile

FIRST_LEVEL = Place("D", 1)
_EVERYTHING = Detail()


@dataclass(slots=True)
class _LazyLua:
    natives: Natives
    stopwatch: Stopwatch
    _fresh_lua: Callable[[RollContext], GameLua]
    started: GameLua | None = None

    def start(self, ctx: RollContext) -> GameLua:
        self.started = self._fresh_lua(ctx)
        return self.started


class FileRuntime:
    def __init__(self, file: DesFile, game: Game, natives: Natives, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        self._file, self._game, self._natives = file, game, natives
        self._lua: GameLua | None = None
        self._topic: object = None
        self._changed_topic = False
        self._problems: list[Finding] = []
        self._prelude_lacks: tuple[str, ...] = ()

    def new_game(
        self, maps: Maps, dice: Dice, place: Place, player: Player, topic: object = None
    ) -> RollContext:
        """Games on one `topic`, such as rolls of one map, are quicker to clean up after."""
        self._changed_topic |= topic is not self._topic
        self._topic = topic
        state, lua = (
            GameState(place, player),
            _LazyLua(self._natives, self._stopwatch, self._fresh_lua),
        )
        return RollContext(self._game, maps, state, lua, dice, _EVERYTHING, Notes(), [])

    def start_up(self, detail: Detail, topic: object) -> RollContext:
        """The game as it is while it reads its files."""
        ctx = self.new_game(NoMaps(), Dice(0), FIRST_LEVEL, Player(), topic)
        ctx.loading, ctx.detail = True, detail
        return ctx

    @property
    def problems(self) -> list[Finding]:
        """Those of the file's prelude."""
        if self._file.prelude and not self._lua:
            self._boot()
        return self._problems

    def _fresh_lua(self, ctx: RollContext) -> GameLua:
        lua = self._lua
        if not lua or not lua.restore(self._changed_topic):
            lua = self._boot()
        self._changed_topic, lua.caller = False, ctx
        ctx.state.lua.preludes.add(self._file.path)
        ctx.notes.approximate.update(dict.fromkeys(self._prelude_lacks))
        return lua

    def _boot(self) -> GameLua:
        ctx = self.start_up(_EVERYTHING, self._topic)
        ctx.lua_source.started = lua = GameLua(self._game, self._natives, ctx)
        try:
            lua.boot()
        except LuaError as error:
            message = f"the Lua library in {self._game.dat} does not load: {error}"
            raise InputError(f"{message}; try --game none") from None
        ctx.notes.approximate.clear()
        self._load_prelude(ctx)
        lua.remember()
        self._lua = lua
        return lua

    def _load_prelude(self, ctx: RollContext) -> None:
        notes = ctx.notes
        try:
            run_prelude(ctx, self._file)
        except LuaError as error:
            if not notes.approximate or isinstance(error, PastLimit):
                notes.problems.append(ctx.finding(error))
        # Any map with Lua may use what the prelude made of it.
        self._prelude_lacks = tuple(notes.approximate)
        self._problems = notes.problems
