"""Say what a change to vaults does to the game: which maps it reaches, and how they now roll.

examples:
  levdes diff                              the uncommitted changes of this git checkout
  levdes diff --since origin/master...     all that this branch has committed
  levdes diff --since HEAD~1..HEAD dat/des/altar
  levdes diff old.des new.des              two files, or two folders
  levdes diff --format markdown            for a pull request
"""

import argparse
from dataclasses import replace
from pathlib import Path
from shutil import get_terminal_size

from levdes.cli import options
from levdes.cli.progress import ProgressBar
from levdes.core.dice import Seed
from levdes.engine.checks.settings import Settings
from levdes.process.worker import Worker
from levdes.report.formats import FORMATS
from levdes.service.diff import run_diff
from levdes.service.diff_request import DiffRequest
from levdes.service.revisions import between_paths, in_git

_NARROWEST = 40


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="OLD and NEW, or where to look in git")
    add("--since", metavar="REV", help="a git revision, A..B or A...B (default: HEAD)")
    options.add_maps(parser, "every map that the change reaches")
    add("--strict", action="store_true", help="fail on new warnings as well as new errors")
    add("--hints", action="store_true", help="also show new and fixed hints")
    options.add_seed(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "diff")


def run(args: argparse.Namespace) -> int:
    form, settings = (
        FORMATS[args.format],
        Settings(seed=str(Seed.parse(args.seed)), hints=args.hints),
    )
    assert form.diff
    with Worker() as worker, ProgressBar("maps") as bar:
        if args.since is None and len(args.paths) == 2:
            revisions = between_paths(*args.paths)
        else:
            revisions = in_git(args.since or "HEAD", args.paths)
        chosen = args.game, args.era, tuple(args.map), form.wants_tiles, args.jobs
        result = run_diff(worker, DiffRequest(revisions, settings, *chosen), bar.show)
    width = max(get_terminal_size((100, 24)).columns, _NARROWEST)
    print(form.diff(result, replace(options.output_style(args), width=width)))
    return options.exit_status(result.new_findings, strict=args.strict)
