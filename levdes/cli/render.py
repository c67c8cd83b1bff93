"""Print rolls of a map, or of several.

examples:
  levdes render vault.des
  levdes render vault.des --map my_shrine --count 3 --place Lair:2
  levdes render vault.des --view level --seed 4821
"""

import argparse
import sys
from typing import Any

from levdes.cli import options
from levdes.cli.inputs import read_vaults
from levdes.core.printable import wants_colour
from levdes.process.worker import Stopped, Worker


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a .des file, or - for standard input")
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="NAME",
        help="may be repeated (default: the first that has a MAP)",
    )
    options.add_seed(parser)
    options.add_place(parser)
    parser.add_argument(
        "--count", type=options.positive, default=1, metavar="N", help="rolls, on successive seeds"
    )
    parser.add_argument(
        "--view",
        choices=("game", "glyphs", "level"),
        default="game",
        help="as a player sees it, as the file's glyphs, or placed in a whole level",
    )
    options.add_game_options(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    """The worker does all the work, so that this process starts without importing the engine."""
    args.colour = wants_colour()
    rolls: list[dict[str, Any]] = []
    failed = False

    def show(shown: dict[str, Any]) -> None:
        nonlocal failed
        failed |= "error" in shown
        for note in shown.pop("notes", ()):
            print(note, file=sys.stderr)
        if args.format == "json":
            rolls.append(shown)
        elif "text" in shown:
            print(shown["text"])

    with Worker() as worker:
        args.path, args.source = read_vaults(args.path)
        try:
            worker.call("levdes.cli.rendering:render", args, on_progress=show)
        except Stopped as stopped:
            error = options.stopped_at(args.path, stopped)
            show({"seed": args.seed, "error": error, "notes": [error]})
    if args.format == "json":
        options.print_json({"rolls": rolls})
    return int(failed)
