"""Simulate the choice of maps in many games: where and how often each appears, and which never do.

examples:
  levdes mapstat vault.des
  levdes mapstat vault.des --tables --games 1000
  levdes mapstat vault.des --build 100   (will the builder keep these maps?)
  levdes mapstat --game ~/crawl          (all of a game's maps)
"""

import argparse
import json
import sys
from pathlib import Path

from levdes.cli import options
from levdes.cli.inputs import expand, read_document, refuse_stream
from levdes.cli.progress import ProgressBar
from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.process.worker import Stopped, Worker
from levdes.report.formats import FORMATS
from levdes.service.mapstat import MapstatRequest, run_mapstat
from levdes.service.placement import PlacementRequest, run_placement


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help=".des files or folders (default: the game's own)"
    )
    parser.add_argument(
        "--games", type=options.positive, default=100, metavar="N", help="to simulate (100)"
    )
    parser.add_argument(
        "--tables",
        action="store_true",
        help="also print each level's candidates and their odds (as --games 1 does)",
    )
    parser.add_argument(
        "--build",
        type=options.positive,
        metavar="N",
        help="make N tries at a real level for each map, and say why any of them loses it",
    )
    options.add_maps(parser, "all; only with --build")
    options.add_place(parser)
    options.add_seed(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "mapstat")


def run(args: argparse.Namespace) -> int:
    for path in args.paths:
        refuse_stream(path, "mapstat")
    files = tuple(expand(map(Path, args.paths)))
    try:
        with Worker() as worker:
            report, errors = (_build if args.build else _simulate)(worker, files, args)
    except Stopped as stopped:
        failure = f"{stopped.map}: {stopped}" if stopped.map else str(stopped)
        print(f"levdes: {printable(failure)}", file=sys.stderr)
        if args.format == "json":
            print(json.dumps({"error": failure}))
        return 1
    for error in errors:
        print(printable(error), file=sys.stderr)
    print(report)
    return int(bool(errors))


def _simulate(
    worker: Worker, files: tuple[Path, ...], args: argparse.Namespace
) -> tuple[str, list[str]]:
    write = FORMATS[args.format].mapstat
    assert write
    if args.map or args.place:
        raise InputError("--map and --place go with --build")
    request = MapstatRequest(
        files=files,
        game=args.game,
        era=args.era,
        seed=args.seed,
        games=args.games,
        tables=args.format == "json" or args.tables or args.games == 1,
        jobs=args.jobs,
    )
    with ProgressBar("games") as bar:
        result = run_mapstat(worker, request, bar.show)
    return write(result), result.errors


def _build(
    worker: Worker, files: tuple[Path, ...], args: argparse.Namespace
) -> tuple[str, list[str]]:
    write = FORMATS[args.format].placement
    assert write
    if not files:
        raise InputError("--build needs the files whose maps are to be placed")
    documents = tuple(read_document(str(file), args.game, args.era) for file in files)
    maps = tuple(args.map)
    request = PlacementRequest(documents, maps, args.place, args.seed, args.build, args.jobs)
    with ProgressBar("tries") as bar:
        result = run_placement(worker, request, bar.show)
    return write(result), result.errors
