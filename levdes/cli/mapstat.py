"""Simulate the choice of maps in many games: where and how often each appears, and which never do.

examples:
  levdes mapstat vault.des
  levdes mapstat vault.des --tables --games 1000
  levdes mapstat --game ~/crawl          (all of a game's maps)
"""

import argparse
import json
import sys
from pathlib import Path

from levdes.cli import options
from levdes.cli.inputs import expand, refuse_stream
from levdes.cli.progress import ProgressBar
from levdes.core.printable import printable
from levdes.process.worker import Stopped, Worker
from levdes.report.formats import FORMATS
from levdes.service.mapstat import MapstatRequest, run_mapstat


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
    options.add_seed(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "mapstat")


def run(args: argparse.Namespace) -> int:
    write = FORMATS[args.format].mapstat
    assert write
    for path in args.paths:
        refuse_stream(path, "mapstat")
    request = MapstatRequest(
        files=tuple(expand(map(Path, args.paths))),
        game=args.game,
        era=args.era,
        seed=args.seed,
        games=args.games,
        tables=args.format == "json" or args.tables or args.games == 1,
        jobs=args.jobs,
    )
    try:
        with Worker() as worker, ProgressBar("games") as bar:
            result = run_mapstat(worker, request, bar.show)
    except Stopped as stopped:
        failure = f"{stopped.map}: {stopped}" if stopped.map else str(stopped)
        print(f"levdes: {printable(failure)}", file=sys.stderr)
        if args.format == "json":
            print(json.dumps({"error": failure}))
        return 1
    for error in result.errors:
        print(printable(error), file=sys.stderr)
    print(write(result))
    return int(bool(result.errors))
