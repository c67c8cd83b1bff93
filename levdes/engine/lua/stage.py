"""Hands out fresh games for one file. They share a Lua state, so a new game ends the last."""

from levdes.engine.game.game import Game
from levdes.engine.game.places import Place
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.interpreter import Interpreter
from levdes.engine.lua.play import Maps, NoMaps, Play
from levdes.engine.lua.running import run_prelude
from levdes.engine.roll.dice import Dice
from levdes.engine.roll.player import Player
from levdes.engine.syntax.model import DesFile
from levdes.errors import InputError
from levdes.findings import Finding

FIRST_LEVEL = Place("D", 1)


class Stage:
    def __init__(self, file: DesFile, game: Game) -> None:
        self._file, self._game = file, game
        self._interpreter: Interpreter | None = None
        self._play: Play
        self._topic: object = None
        self._changed_topic = False
        self._problems: list[Finding] = []
        self._rough: tuple[str, ...] = ()

    def new_game(
        self, maps: Maps, dice: Dice, place: Place, player: Player, topic: object = None
    ) -> Play:
        """Games on one `topic`, such as rolls of one map, are quicker to clean up after."""
        self._changed_topic |= topic is not self._topic
        self._topic = topic
        return Play(self._game, maps, self._start_lua, dice, place, player)

    @property
    def problems(self) -> list[Finding]:
        """Those of the file's prelude."""
        if self._file.prelude and not self._interpreter:
            self._boot()
        return self._problems

    def _start_lua(self, play: Play) -> Interpreter:
        interpreter = self._interpreter
        if not interpreter or not interpreter.restore(self._changed_topic):
            interpreter = self._boot()
        self._changed_topic = False
        self._play, play.interpreter, interpreter.dispatch = play, interpreter, play.dispatch
        play.preludes.add(self._file.path)
        play.approximate.update(dict.fromkeys(self._rough))
        return interpreter

    def _lacks(self, what: str) -> None:
        self._play.lacks(what)

    def _boot(self) -> Interpreter:
        play = self._play = self.new_game(NoMaps(), Dice(0), FIRST_LEVEL, Player(), self._topic)
        play.loading = True
        play.interpreter = interpreter = Interpreter(self._game, play.dispatch, self._lacks)
        try:
            interpreter.boot()
        except LuaError as error:
            message = f"the Lua library in {self._game.dat} does not load: {error}"
            raise InputError(f"{message}; try --game none") from None
        play.approximate.clear()
        self._load_prelude(play)
        interpreter.remember()
        self._interpreter = interpreter
        return interpreter

    def _load_prelude(self, play: Play) -> None:
        try:
            run_prelude(play, self._file)
        except LuaError as error:
            if not play.approximate or isinstance(error, PastLimit):
                play.problems.append(play.finding(error))
        # Any map with Lua may use what the prelude made of it.
        self._rough = tuple(play.approximate)
        self._problems = play.problems
