"""List the maps that can place a monster, item, feature, tile or tag, with where and how often.

It goes by what rolls make. The first search of a game takes some minutes, to build an index.

examples:
  levdes find --monster 'orc priest' --game ~/crawl
  levdes find --monster hydra --place D --random
  levdes find --item 'potion of *' --feature lava my_vaults/
"""

import argparse
from pathlib import Path

from levdes.cli import options
from levdes.cli.inputs import expand, refuse_stream
from levdes.cli.progress import ProgressBar
from levdes.core.errors import InputError
from levdes.engine.contents.query import SORTS
from levdes.report.formats import FORMATS
from levdes.service.batch_workers import BatchWorkers
from levdes.service.find import FindRequest, find_maps


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help=".des files or folders (default: the game's own)"
    )
    for sort in SORTS:
        meaning = "a whole name, or a glob; may be repeated"
        parser.add_argument(f"--{sort}", action="append", default=[], metavar="NAME", help=meaning)
    parser.add_argument("--place", metavar="P", help="as in DEPTH, such as D:4, Lair or D:2-5")
    parser.add_argument(
        "--random", action="store_true", help="also where the game may draw it, as for a 0, 9 or 8"
    )
    options.add_maps(parser, "every map")
    options.add_no_cache(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "find")


def run(args: argparse.Namespace) -> int:
    write = FORMATS[args.format].find
    assert write
    wanted = [(sort, name) for sort in SORTS for name in getattr(args, sort)]
    if not (wanted or args.place or args.map):
        flags = ", ".join(f"--{sort}" for sort in SORTS)
        raise InputError(f"say what to find, with {flags}, --place or --map")
    for path in args.paths:
        refuse_stream(path, "find")
    paths = expand(map(Path, args.paths))
    request = FindRequest(wanted, paths, args.place, args.map, args.random, args.game, args.era)
    with BatchWorkers(args.jobs) as workers, ProgressBar("maps") as bar:
        found = find_maps(request, workers.run, bar.show_unit)
    options.print_notes(found.notes)
    if text := write(found):
        print(text)
    return int(not found.maps)
