"""Rolls the maps of one open file, in one game."""

from levdes.engine.catalog import Catalog
from levdes.engine.game.game import Game
from levdes.engine.game.places import Place
from levdes.engine.lua.building import build, rehearse
from levdes.engine.lua.play import Play
from levdes.engine.lua.stage import FIRST_LEVEL, Stage
from levdes.engine.roll.dice import Dice
from levdes.engine.roll.player import Player
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Box, Summary
from levdes.engine.syntax.model import DesFile
from levdes.engine.whereabouts import places_of
from levdes.errors import InputError, did_you_mean
from levdes.findings import Finding

_NEWCOMER = Player()
_SPARE_BOX = Box(13, 9, b"." * 13 * 9)


class Roller:
    def __init__(self, file: DesFile, game: Game) -> None:
        self.file, self.game = file, game
        self.catalog = Catalog(file, game)
        self._stage = Stage(file, game)
        self._places: dict[str, list[Place]] = {}
        self.asked: set[str] = set()
        """The natives about the player and the place that the last roll called."""

    def update(self, file: DesFile) -> None:
        """Take an edited file, and keep all that the edit left valid."""
        same_prelude = (file.path, file.prelude) == (self.file.path, self.file.prelude)
        self.catalog = Catalog(file, self.game, self.catalog if same_prelude else None)
        if not same_prelude:
            self._stage = Stage(file, self.game)
        self.file, self._places = file, {}

    @property
    def file_problems(self) -> list[Finding]:
        """Those of the file's prelude."""
        return self.catalog.prelude_problems

    def summary(self, name: str) -> Summary:
        if found := self.catalog.named(name):
            return found
        advice = did_you_mean(name, (source.name for source in self.file.maps))
        raise InputError(f"{self.file.path} has no map named '{name}'{advice}")

    def places(self, name: str) -> list[Place]:
        if name not in self._places:
            self._places[name] = places_of(self.summary(name), self.catalog, self.game)
        return self._places[name]

    def new_game(self, dice: Dice, player: Player = _NEWCOMER) -> Play:
        """A game in which many maps can be built. It lasts until the next game or roll."""
        return self._stage.new_game(self.catalog, dice, FIRST_LEVEL, player)

    def build(self, name: str, play: Play) -> Roll:
        summary = self.summary(name)
        if stuck := _overrun(summary):
            seed, place = str(play.dice.seed), str(play.place)
            return Roll(name=name, file=summary.file, seed=seed, place=place, error=stuck)
        roll = build(play, name, self._box(summary) if summary.needs_box else None)
        if (roll.error or roll.approximate) and play.interpreter and summary.file == self.file.path:
            # A prelude that stopped short is why its helpers are missing.
            causes = (p for p in self._stage.problems if p.family in ("syntax", "lua-error"))
            if cause := next(causes, None):
                roll.error, roll.problems, roll.approximate = cause, (cause,), ()
        return roll

    def roll(
        self,
        name: str,
        dice: Dice,
        place: Place | None = None,
        player: Player = _NEWCOMER,
        *,
        looks: bool = True,
        traced: bool = True,
    ) -> Roll:
        """One roll, in a fresh game. `looks` and `traced` never change its cells.

        A traced roll also rehearses the Lua that would run once the map is placed.
        """
        place = place or self.places(name)[0]
        play = self._stage.new_game(self.catalog, dice, place, player, self.summary(name))
        play.looks, play.traced, self.asked = looks, traced, play.asked
        roll = self.build(name, play)
        if traced and not (roll.error or roll.approximate):
            rehearse(play, roll)
        return roll

    def _box(self, summary: Summary) -> Box:
        for parent in self.catalog.parents(summary):
            for tag, box in zip(parent.subvault_tags, parent.boxes, strict=True):
                if box and tag in summary.tags:
                    return box
        return _SPARE_BOX


def _overrun(summary: Summary) -> Finding | None:
    """A map that never finished loading is not waited for a second time."""
    for problem in summary.problems:
        if problem.rule == "limit-exceeded":
            return problem
    return None
