"""Hands out fresh games for one file. They share a Lua state, so a new game ends the last."""

from levdes.core.dice import Dice
from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.interpreter import Interpreter
from levdes.engine.runtime.context import Maps, NoMaps, RollContext
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.state.player import Player
from levdes.engine.syntax.des_file import DesFile

FIRST_LEVEL = Place("D", 1)


class FileRuntime:
    def __init__(self, file: DesFile, game: Game) -> None:
        self._file, self._game = file, game
        self._interpreter: Interpreter | None = None
        self._ctx: RollContext
        self._topic: object = None
        self._changed_topic = False
        self._problems: list[Finding] = []
        self._rough: tuple[str, ...] = ()

    def new_game(
        self, maps: Maps, dice: Dice, place: Place, player: Player, topic: object = None
    ) -> RollContext:
        """Games on one `topic`, such as rolls of one map, are quicker to clean up after."""
        self._changed_topic |= topic is not self._topic
        self._topic = topic
        return RollContext(self._game, maps, self._start_lua, dice, place, player)

    @property
    def problems(self) -> list[Finding]:
        """Those of the file's prelude."""
        if self._file.prelude and not self._interpreter:
            self._boot()
        return self._problems

    def _start_lua(self, ctx: RollContext) -> Interpreter:
        interpreter = self._interpreter
        if not interpreter or not interpreter.restore(self._changed_topic):
            interpreter = self._boot()
        self._changed_topic = False
        self._ctx, ctx.interpreter, interpreter.dispatch = ctx, interpreter, ctx.dispatch
        ctx.preludes.add(self._file.path)
        ctx.approximate.update(dict.fromkeys(self._rough))
        return interpreter

    def _lacks(self, what: str) -> None:
        self._ctx.lacks(what)

    def _boot(self) -> Interpreter:
        ctx = self._ctx = self.new_game(NoMaps(), Dice(0), FIRST_LEVEL, Player(), self._topic)
        ctx.loading = True
        ctx.interpreter = interpreter = Interpreter(self._game, ctx.dispatch, self._lacks)
        try:
            interpreter.boot()
        except LuaError as error:
            message = f"the Lua library in {self._game.dat} does not load: {error}"
            raise InputError(f"{message}; try --game none") from None
        ctx.approximate.clear()
        self._load_prelude(ctx)
        interpreter.remember()
        self._interpreter = interpreter
        return interpreter

    def _load_prelude(self, ctx: RollContext) -> None:
        try:
            run_prelude(ctx, self._file)
        except LuaError as error:
            if not ctx.approximate or isinstance(error, PastLimit):
                ctx.problems.append(ctx.finding(error))
        # Any map with Lua may use what the prelude made of it.
        self._rough = tuple(ctx.approximate)
        self._problems = ctx.problems
