"""The part of `mapstat` that runs in a worker."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from levdes.cli.inputs import expand
from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.engine.game.finder import find_game
from levdes.engine.game.model.places import Place
from levdes.engine.level.dungeon_plan import all_levels
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.mapstat.explain import describe_places, why_never, why_unseen
from levdes.engine.mapstat.map_set import MapSet
from levdes.engine.mapstat.pick_tables import odds_of, picks_at
from levdes.engine.mapstat.simulate import Interest, Tally, count_game
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.decoding import read_source
from levdes.process.worker import Stopped
from levdes.report.mapstat_text import describe_mapstat
from levdes.service.workspace import load_game

Report = dict[str, Any]


@lru_cache(maxsize=1)
def _open(paths: tuple[str, ...], game: str | None, era: str | None) -> tuple[MapSet, Interest]:
    files = expand(map(Path, paths))
    text = "\n".join(read_source(file).text for file in files)
    found = find_game(files[0] if files else Path("here.des"), text, game=game, era=era)
    if not files and not found.dat:
        raise InputError("there are no maps to count: name some files, or a game with --game")
    collection = MapSet(files, load_game(found))
    if files and not collection.chosen:
        causes = [f"{p.file}:{p.line}: {p.message}" for p in collection.problems]
        raise InputError(causes[0] if causes else f"{paths[0]}: there are no maps to count")
    return collection, Interest(collection, collection.chosen, found)


def load(args: argparse.Namespace) -> None:
    """Refuses bad input, and indexes the game once before several workers need it."""
    Seed.parse(args.seed)
    _open(tuple(args.paths), args.game, args.era)


def simulate(task: tuple[argparse.Namespace, range]) -> Tally:
    args, games = task
    collection, interest = _open(tuple(args.paths), args.game, args.era)
    tally, seed = Tally(), Seed.parse(args.seed).number
    levels = all_levels(collection.game)
    for number in games:
        # Shifted, so that seeds 1 and 2 share no game.
        try:
            count_game(collection.new_game(Dice(seed << 32 | number)), interest, tally, levels)
        except BrokenMap as broken:
            raise Stopped(f"{broken.problem.file}: {broken}") from None
    return tally


def report(args: argparse.Namespace, tallies: list[Tally]) -> Report:
    collection, interest = _open(tuple(args.paths), args.game, args.era)
    selector, tally = selector_of(collection.new_game(Dice(0))), Tally()
    for part in tallies:
        tally.add(part)
    uses: dict[str, dict[Place, int]] = defaultdict(dict)
    for (name, place), count in sorted(tally.uses.items()):
        uses[name][place] = count
    maps = [summary for summary in collection.chosen if "dummy" not in summary.tags]
    seen = sorted((m for m in maps if m.name in uses), key=lambda m: -tally.games_with[m.name])
    tabulate = args.format == "json" or args.tables or args.games == 1
    faults = (p for p in (*collection.problems, *tally.errors) if p.severity == "error")
    errors = sorted({(fault.file, fault.line, fault.message) for fault in faults})
    result: Report = {
        "game": collection.game.label,
        "games": tally.games,
        "seed": str(Seed.parse(args.seed).number),
        "maps": [_appearances(m, uses[m.name], tally, selector) for m in seen],
        "never": [_absence(m, selector) for m in maps if m.name not in uses],
        "levels": list(_levels(selector, interest.names)) if tabulate else [],
        "errors": [f"{file}:{line}: error: {message}" for file, line, message in errors],
    }
    if args.format == "json":
        return result
    return {"text": "\n".join(map(printable, describe_mapstat(result))), "errors": result["errors"]}


def _appearances(
    summary: Summary, uses: dict[Place, int], tally: Tally, selector: Selector
) -> Report:
    return {
        "name": summary.name,
        "file": summary.file,
        "rate": tally.games_with[summary.name] / tally.games,
        "per_game": sum(uses.values()) / tally.games,
        "where": describe_places(uses, selector.game),
        "places": {str(place): count for place, count in uses.items()},
    }


def _absence(summary: Summary, selector: Selector) -> Report:
    certain = why_never(summary, selector)
    reason = certain or why_unseen(summary, selector)
    return {"name": summary.name, "file": summary.file, "reason": reason, "certain": bool(certain)}


def _levels(selector: Selector, names: frozenset[str]) -> Iterator[Report]:
    """The tables that hold a chosen map. The game's other maps are summed up."""
    for place in all_levels(selector.game):
        tables = {}
        for pick, query in picks_at(selector, place):
            odds = sorted(odds_of(selector, query).items(), key=lambda pair: -pair[1])
            if chosen := {m.name: value for m, value in odds if m.name in names}:
                others = sum(value for m, value in odds if m.name not in names)
                tables[pick] = {"maps": chosen, "others": others}
        if tables:
            yield {"place": str(place), "tables": tables}
