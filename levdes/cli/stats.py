"""Roll maps many times, and print the odds of each cell and what a roll holds on average.

examples:
  levdes stats vault.des
  levdes stats vault.des --map my_shrine --rolls 10000 --place D:9
"""

import argparse
import sys
from typing import Any

from levdes.cli import options
from levdes.cli.inputs import read_vaults
from levdes.cli.progress import ProgressBar
from levdes.process.worker import Stopped, Worker, run_all

_TASK_ROLLS = 5000
_WORTH_A_PROCESS = 2000
"""Rolls: a second worker takes about as long as these to start."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a .des file, or - for standard input")
    parser.add_argument(
        "--map", action="append", metavar="NAME", help="may be repeated (default: every map)"
    )
    options.add_seed(parser)
    options.add_place(parser)
    parser.add_argument(
        "--rolls", type=options.positive, default=1000, metavar="N", help="for each map (1000)"
    )
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    with Worker() as worker:
        args.path, args.source = read_vaults(args.path)
        plan: tuple[list[str], list[str]] = worker.call("levdes.cli.tallying:plan", args)
        names, notes = plan
        for note in notes:
            print(note, file=sys.stderr)
        parts = _tally(worker, names, args)
        maps: list[dict[str, Any]] = worker.call("levdes.cli.tallying:report", args, parts)
    if args.format == "json":
        options.print_json({"maps": maps})
    else:
        print("\n\n".join(each["text"] for each in maps))
    return int(any(each["failed"] for each in maps))


def _tally(worker: Worker, names: list[str], args: argparse.Namespace) -> dict[str, list[Any]]:
    """Each map's tallies, which only the worker need unpack, or why it was stopped."""
    tasks = [
        (args, name, first, min(_TASK_ROLLS, args.rolls - first))
        for name in names
        for first in range(0, args.rolls, _TASK_ROLLS)
    ]
    total = len(names) * args.rolls
    jobs = min(args.jobs, 1 + total // _WORTH_A_PROCESS)
    done = {}
    with ProgressBar(total, "rolls") as bar:
        for task, result in run_all("levdes.cli.tallying:count", tasks, jobs, worker):
            stopped = isinstance(result, Stopped)
            done[task[1:3]] = options.stopped_at(args.path, result) if stopped else result
            bar.advance(task[3])
    firsts = range(0, args.rolls, _TASK_ROLLS)
    return {name: [done[name, first] for first in firsts] for name in names}
