"""Print rolls of a map, or of several.

examples:
  levdes render vault.des
  levdes render vault.des --map my_shrine --count 3 --place Lair:2
  levdes render vault.des:120
  levdes render vault.des --view level --seed 4821
  levdes render vault.des --assume race=Felid --assume br_exists.Swamp=no
  levdes render vault.des --format png -o vault.png
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from levdes.cli import options
from levdes.cli.inputs import read_document
from levdes.cli.positions import file_position
from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.process.worker import Worker
from levdes.report.formats import FORMATS, formats_for
from levdes.report.output_format import OutputFormat, OutputStyle
from levdes.service.map_choice import MapChoice, map_at
from levdes.service.render import RenderOutcome, RenderRequest, run_render


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="a .des file, FILE:LINE for the map there, or - for stdin"
    )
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
        help="as a player sees it, as the file's glyphs, or placed in a whole level"
        " (default: game, or level for a layout or a serial vault)",
    )
    parser.add_argument(
        "--first-try",
        action="store_const",
        const="first try",
        dest="view",
        help="the builder's first try at the level, even if it is vetoed: see mapstat --build",
    )
    options.add_game_options(parser)
    parser.add_argument(
        "--format",
        choices=[*formats_for("render"), *formats_for("picture")],
        help="png draws the game's tiles (default: text, or png with -o)",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="where the picture goes")


def run(args: argparse.Namespace) -> int:
    args.path, line, _ = file_position(args.path)
    if line is not None and args.map:
        raise InputError("give a line or --map, not both")
    form = FORMATS[args.format or ("png" if args.output else "text")]
    if args.output and not form.picture:
        raise InputError(f"-o is for pictures; --format {form.name} goes to standard output")
    with Worker() as worker:
        document = read_document(args.path, args.game, args.era)
        document = replace(document, assume=tuple(args.assume))
        if line is not None:
            args.map = map_at(document, line)
        choice = MapChoice(document, tuple(args.map), args.place)
        request = RenderRequest(choice, args.seed, args.count, args.view)
        if form.picture:
            from levdes.cli.picture_files import PictureFiles  # text has no use for it

            files = PictureFiles(args.output, request)
            run_render(worker, request, form.picture, files.write)
            return int(files.any_failed)
        return _print_all(worker, request, form, options.output_style(args))


def _print_all(
    worker: Worker, request: RenderRequest, form: OutputFormat, style: OutputStyle
) -> int:
    assert form.render
    failed = False
    outcomes: list[RenderOutcome[str]] = []

    def receive(outcome: RenderOutcome[str]) -> None:
        nonlocal failed
        failed |= bool(outcome.error)
        if form.join_rolls:
            options.print_notes(outcome.notes)
            outcomes.append(outcome)
        else:
            _print(outcome)

    run_render(worker, request, partial(form.render, style=style), receive)
    if form.join_rolls:
        print(form.join_rolls(outcomes))
    return int(failed)


def _print(outcome: RenderOutcome[str]) -> None:
    options.print_notes(note for note in outcome.notes if note != outcome.error)
    if outcome.error:
        print(printable(f"{outcome.error} (seed {outcome.seed})"), file=sys.stderr)
    if outcome.shown is not None:
        print(outcome.shown)
