"""The worker's side of `mapstat`: it plays games, and sums them up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from levdes.core.dice import Dice
from levdes.core.errors import InputError
from levdes.engine.game.finder import find_game
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.level.dungeon_plan import all_levels
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.mapstat.explain import why_lost, why_never, why_unseen
from levdes.engine.mapstat.map_set import MapSet
from levdes.engine.mapstat.pick_tables import odds_of, picks_at
from levdes.engine.mapstat.simulate import Interest, Tally, count_game
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.decoding import read_source
from levdes.process.worker import Stopped
from levdes.service.indexing import start_indexing
from levdes.service.mapstat_result import LevelPicks, MapstatResult, PickOdds, SeenMap, UnseenMap
from levdes.service.workspace import Workspace


class Simulation:
    def __init__(
        self,
        workspace: Workspace,
        files: Sequence[Path],
        game: str | None,
        era: str | None,
        jobs: int,
    ) -> None:
        text = "\n".join(read_source(file).text for file in files)
        found = find_game(files[0] if files else Path("here.des"), text, game=game, era=era)
        if not files and not found.dat:
            raise InputError("there are no maps to count: name some files, or a game with --game")
        start_indexing(loaded := workspace.load(found), jobs - 1)
        self._maps = maps = MapSet(files, loaded)
        if files and not maps.chosen:
            causes = [f"{p.file}:{p.line}: {p.message}" for p in maps.problems]
            raise InputError(causes[0] if causes else f"{files[0]}: there are no maps to count")
        self._interest = Interest(maps, maps.chosen, found, rolls_all=bool(files))

    def play(self, seed: int, games: range) -> Tally:
        tally, levels = Tally(), all_levels(self._maps.game)
        for number in games:
            # Shifted, so that seeds 1 and 2 share no game.
            dice = Dice(seed << 32 | number)
            try:
                count_game(self._maps.new_game(dice), self._interest, tally, levels)
            except BrokenMap as broken:
                raise Stopped(f"{broken.problem.file}: {broken}") from None
        return tally

    def sum_up(self, seed: int, parts: list[Tally], tables: bool) -> MapstatResult:
        selector, tally = selector_of(self._maps.new_game(Dice(0))), Tally()
        for part in parts:
            tally.add(part)
        uses: dict[str, dict[Place, int]] = defaultdict(dict)
        for (name, place), count in sorted(tally.uses.items()):
            uses[name][place] = count
        maps = [summary for summary in self._maps.chosen if "dummy" not in summary.tags]
        seen = sorted((m for m in maps if m.name in uses), key=lambda m: -tally.games_with[m.name])
        faults = (p for p in (*self._maps.problems, *tally.errors) if p.severity == "error")
        errors = sorted({(fault.file, fault.line, fault.message) for fault in faults})
        return MapstatResult(
            game=self._maps.game.label,
            games=tally.games,
            seed=str(seed),
            maps=[_appearances(m, uses[m.name], tally, selector) for m in seen],
            never=[_absence(m, tally, selector) for m in maps if m.name not in uses],
            levels=list(_levels(selector, self._interest.names)) if tables else [],
            errors=[f"{file}:{line}: error: {message}" for file, line, message in errors],
        )


def _appearances(
    summary: Summary, uses: dict[Place, int], tally: Tally, selector: Selector
) -> SeenMap:
    return SeenMap(
        name=summary.name,
        file=summary.file,
        rate=tally.games_with[summary.name] / tally.games,
        per_game=sum(uses.values()) / tally.games,
        where=describe_places(uses, selector.game.branches),
        places={str(place): count for place, count in uses.items()},
    )


def _absence(summary: Summary, tally: Tally, selector: Selector) -> UnseenMap:
    certain = why_never(summary, selector)
    reason = certain or why_lost(summary.name, tally) or why_unseen(summary, selector)
    return UnseenMap(summary.name, summary.file, reason, bool(certain))


def _levels(selector: Selector, names: frozenset[str]) -> Iterator[LevelPicks]:
    """The tables that hold a chosen map. The game's other maps are summed up."""
    for place in all_levels(selector.game):
        tables = {}
        for pick, query in picks_at(selector, place):
            odds = sorted(odds_of(selector, query).items(), key=lambda pair: -pair[1])
            if chosen := {m.name: value for m, value in odds if m.name in names}:
                others = sum(value for m, value in odds if m.name not in names)
                tables[pick] = PickOdds(chosen, others)
        if tables:
            yield LevelPicks(str(place), tables)
