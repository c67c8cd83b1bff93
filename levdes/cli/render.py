"""Print rolls of a map, or of several.

examples:
  levdes render vault.des
  levdes render vault.des --map my_shrine --count 3 --place Lair:2
  levdes render vault.des --view level --seed 4821
  levdes render vault.des --assume race=Felid --assume br_exists.Swamp=no
"""

import argparse
import sys
from dataclasses import replace
from functools import partial

from levdes.cli import options
from levdes.cli.inputs import read_document
from levdes.core.printable import printable
from levdes.process.worker import Worker
from levdes.report.formats import FORMATS
from levdes.service.map_choice import MapChoice
from levdes.service.render import RenderOutcome, RenderRequest, run_render


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a .des file, or - for standard input")
    options.add_maps(parser, "the first that has a MAP")
    options.add_seed(parser)
    options.add_place(parser)
    options.add_assume(parser)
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
    options.add_format(parser, "render")


def run(args: argparse.Namespace) -> int:
    form, failed = FORMATS[args.format], False
    assert form.render
    outcomes: list[RenderOutcome[str]] = []

    def receive(outcome: RenderOutcome[str]) -> None:
        nonlocal failed
        failed |= bool(outcome.error)
        if form.join_rolls:
            options.print_notes(outcome.notes)
            outcomes.append(outcome)
        else:
            _print(outcome)

    with Worker() as worker:
        document = read_document(args.path, args.game, args.era)
        document = replace(document, assume=tuple(args.assume))
        choice = MapChoice(document, tuple(args.map), args.place)
        request = RenderRequest(choice, args.seed, args.count, args.view)
        run_render(worker, request, partial(form.render, style=options.output_style(args)), receive)
    if form.join_rolls:
        print(form.join_rolls(outcomes))
    return int(failed)


def _print(outcome: RenderOutcome[str]) -> None:
    options.print_notes(note for note in outcome.notes if note != outcome.error)
    if outcome.error:
        print(printable(f"{outcome.error} (seed {outcome.seed})"), file=sys.stderr)
    if outcome.shown is not None:
        print(outcome.shown)
