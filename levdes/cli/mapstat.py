"""Simulate the choice of maps in many games: where and how often each appears, and which never do.

examples:
  levdes mapstat vault.des
  levdes mapstat vault.des --tables --games 1000
  levdes mapstat --game ~/crawl          (all of a game's maps)
"""

import argparse
import sys
from collections.abc import Iterator
from typing import Any

from levdes.cli import options
from levdes.cli.inputs import refuse_stream
from levdes.cli.progress import ProgressBar
from levdes.core.printable import printable
from levdes.process.worker import Stopped, Worker, run_all

_BATCHES_A_JOB = 20
_WORTH_A_PROCESS = 20
"""Games: a second worker takes about as long as these to load the maps."""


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
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    for path in args.paths:
        refuse_stream(path, "mapstat")
    try:
        with Worker() as worker:
            worker.call("levdes.cli.counting:load", args)
            report: dict[str, Any] = worker.call(
                "levdes.cli.counting:report", args, _simulate(worker, args)
            )
    except Stopped as stopped:
        failure = f"{stopped.map}: {stopped}" if stopped.map else str(stopped)
        print(f"levdes: {printable(failure)}", file=sys.stderr)
        if args.format == "json":
            options.print_json({"error": failure})
        return 1
    for error in report["errors"]:
        print(printable(error), file=sys.stderr)
    if args.format == "json":
        options.print_json(report)
    else:
        print(report["text"])
    return int(bool(report["errors"]))


def _simulate(worker: Worker, args: argparse.Namespace) -> list[Any]:
    """Tallies that only the worker need unpack. Each game has its own seed, whoever plays it."""
    jobs = min(args.jobs, 1 + args.games // _WORTH_A_PROCESS)
    size = max(args.games // (jobs * _BATCHES_A_JOB), 1)
    tasks = [(args, range(n, min(n + size, args.games))) for n in range(0, args.games, size)]
    function = "levdes.cli.counting:simulate"
    alone: Iterator[tuple[Any, Any]] = ((task, worker.call(function, task)) for task in tasks)
    tallies = []
    with ProgressBar(args.games, "games") as bar:
        for (_, games), tally in alone if jobs == 1 else run_all(function, tasks, jobs):
            if isinstance(tally, Stopped):
                raise tally
            tallies.append(tally)
            bar.advance(len(games))
    return tallies
