"""Rolls the maps of one open file, in one game."""

from functools import cached_property

from levdes.core.dice import Dice
from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Finding
from levdes.engine.game.model.places import Place
from levdes.engine.maps.catalog import Catalog
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.other_games import Assumptions, RollIn, game_without_veto, questions_of
from levdes.engine.maps.possible_places import places_of
from levdes.engine.roll.questions import Question
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.file_runtime import FIRST_LEVEL, FileRuntime
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.runtime.roll_map import build, try_late_lua
from levdes.engine.state.player import Player
from levdes.engine.syntax.des_file import DesFile

_NEWCOMER = Player()
_SPARE_BOX = SubvaultMask(13, 9, b"." * 13 * 9)


class Roller:
    def __init__(
        self,
        file: DesFile,
        loaded: LoadedGame,
        earlier: "Roller | None" = None,
        assumptions: Assumptions = (),
    ) -> None:
        """`earlier` is the roller from before an edit. It lends all that the edit left valid.

        The `assumptions` hold in every game that it starts.
        """
        self.assumptions = assumptions
        self._against_vetoes: dict[tuple[str, Place, Player], Assumptions] = {}
        self.file, self.loaded, self.game = file, loaded, loaded.game
        if earlier and (earlier.loaded, earlier.file.path, earlier.file.prelude) != (
            loaded,
            file.path,
            file.prelude,
        ):
            earlier = None
        self.catalog: Catalog = Catalog(file, loaded, earlier.catalog if earlier else None)
        self._runtime: FileRuntime = earlier._runtime if earlier else loaded.runtime_for(file)
        self._places: dict[str, list[Place]] = {}
        self.asked: set[str] = set()
        """The natives about the player and the place that the last roll called."""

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

    def new_game(self, dice: Dice, player: Player = _NEWCOMER) -> RollContext:
        """A game in which many maps can be built. It lasts until the next game or roll."""
        return self._runtime.new_game(self.catalog, dice, FIRST_LEVEL, self._assuming(player))

    def _assuming(self, player: Player) -> Player:
        return player.assuming(self.assumptions) if self.assumptions else player

    def questions(self, name: str, place: Place) -> list[Question]:
        """What a map asks about the game that it is in."""
        return questions_of(self._roll_in(name, place, self._assuming(_NEWCOMER)))

    def build(self, name: str, ctx: RollContext) -> Roll:
        """If the map would veto itself in this game, the game becomes one in which it appears."""
        found, state = self.catalog.source(name), ctx.state
        if found and self.game.era.runs_veto and "veto" in found[1].phases:
            key = name, state.place, state.player
            if key not in self._against_vetoes:
                self._against_vetoes[key] = game_without_veto(self._roll_in(*key))
            state.player = state.player.assuming(self._against_vetoes[key])
        return self._build(name, ctx)

    def _roll_in(self, name: str, place: Place, player: Player) -> RollIn:
        def roll(added: Assumptions, seed: int) -> Roll:
            ctx = self._spare.new_game(
                self.catalog, Dice(seed), place, player.assuming(added), name
            )
            ctx.detail = Detail(looks=False, steps=False)
            return self._build(name, ctx)

        return roll

    @cached_property
    def _spare(self) -> FileRuntime:
        """For trying other games without ending the one in progress."""
        return self.loaded.runtime_for(self.file)

    def _build(self, name: str, ctx: RollContext) -> Roll:
        summary = self.summary(name)
        if stuck := _overrun(summary):
            seed, place = str(ctx.dice.seed), str(ctx.state.place)
            return Roll(name=name, file=summary.file, seed=seed, place=place, error=stuck)
        roll = build(ctx, name, self._box(summary) if summary.needs_box else None)
        if (
            (roll.error or roll.approximate)
            and ctx.lua_source.started
            and summary.file == self.file.path
        ):
            # A prelude that stopped short is why its helpers are missing.
            causes = (p for p in self._runtime.problems if p.family in ("syntax", "lua-error"))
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
        spawns: bool | None = None,
    ) -> Roll:
        """One roll, in a fresh game. `looks`, `traced` and `spawns` never change its cells.

        With `spawns`, which by default is as `looks`, random monsters and bands are drawn.
        A traced roll also rehearses the Lua that would run once the map is placed.
        """
        place = place or self.places(name)[0]
        player = self._assuming(player)
        ctx = self._runtime.new_game(self.catalog, dice, place, player, self.summary(name))
        ctx.detail, self.asked = Detail(True, looks, traced, spawns), ctx.notes.asked
        roll = self.build(name, ctx)
        if traced and not (roll.error or roll.approximate):
            try_late_lua(ctx, roll)
        if traced and ctx.state.level:  # its Lua has looked at the level, which is only bare floor
            self.asked.add(UNKNOWABLE)
        return roll

    def _box(self, summary: Summary) -> SubvaultMask:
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
