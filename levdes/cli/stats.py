"""Roll maps many times, and print the odds of each cell and a roll's monsters, XP and loot.

examples:
  levdes stats vault.des
  levdes stats vault.des --map my_shrine --rolls 10000 --place D:9
  levdes stats vault.des --peers --game ~/crawl
"""

import argparse
from dataclasses import replace

from levdes.cli import options
from levdes.cli.inputs import read_document
from levdes.cli.progress import ProgressBar
from levdes.process.worker import Worker
from levdes.report.formats import FORMATS
from levdes.service.map_choice import MapChoice
from levdes.service.stats import StatsRequest, add_threats, run_stats


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a .des file, or - for standard input")
    options.add_maps(parser, "every map")
    options.add_seed(parser)
    options.add_place(parser)
    options.add_assume(parser)
    parser.add_argument(
        "--rolls", type=options.positive, default=1000, metavar="N", help="for each map (1000)"
    )
    parser.add_argument(
        "--peers", action="store_true", help="compare its XP and loot with the game's like maps"
    )
    options.add_no_cache(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "stats")


def run(args: argparse.Namespace) -> int:
    write = FORMATS[args.format].stats
    assert write
    with Worker() as worker, ProgressBar("rolls") as bar:
        document = read_document(args.path, args.game, args.era)
        document = replace(document, assume=tuple(args.assume))
        choice = MapChoice(document, tuple(args.map), args.place)
        request = StatsRequest(choice, args.seed, args.rolls, args.jobs, args.peers)
        result = run_stats(worker, request, bar.show)
        add_threats(worker, request, result, bar.show_unit)
    options.print_notes(result.notes)
    print(write(result))
    return int(any(stats.failed for stats in result.maps))
