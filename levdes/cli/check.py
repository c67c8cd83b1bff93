"""Find the faults in vault files, down to those of one roll in a million.

examples:
  levdes check vault.des                   every map of one file
  levdes check dat/des --strict            a whole collection; warnings fail it too
  levdes check dat/des --baseline old.json only the findings that are not in old.json
  levdes check --explain closet            what a rule means, and how to mend it
"""

import argparse
from dataclasses import replace
from pathlib import Path

from levdes.cli import options
from levdes.cli.inputs import expand, read_document, refuse_stream
from levdes.cli.progress import ProgressBar
from levdes.core.dice import Seed
from levdes.core.errors import InputError
from levdes.core.locations import is_vault_name
from levdes.engine.checks.settings import Settings
from levdes.report.baseline import Baseline
from levdes.report.formats import FORMATS
from levdes.service.check import CheckRequest, CheckResult, run_check

_FIX_PASSES = 4
"""One fault can hide the next, and two edits of one place cannot be made at once."""


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="a file, a folder, or - for stdin")
    options.add_maps(parser, "every map")
    add("--rolls", type=options.positive, metavar="N", help="rolls to sample of each map")
    add("--strict", action="store_true", help="fail on warnings as well as errors")
    add("--fix", action="store_true", help="make the edits that are certain, and check again")
    options.add_no_cache(parser)
    options.add_seed(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "check")

    add = parser.add_argument_group("choosing findings").add_argument
    add("--hints", action="store_true", help="also show style hints and the rarest faults")
    for flag, what in ("--select", "only these"), ("--ignore", "not these"):
        add(flag, action="append", default=[], metavar="A,B", help=f"{what} rules or families")
    add("--baseline", type=Path, metavar="FILE", help="leave out the findings recorded in FILE")
    add("--update-baseline", action="store_true", help="record the present findings in it")
    add("--explain", nargs="?", const="", metavar="RULE", help="show a rule's help, or list them")


def run(args: argparse.Namespace) -> int:
    if args.explain is not None:
        from levdes.service.rule_help import explanation  # it loads the whole engine

        print(explanation(args.explain))
        return 0
    if not args.paths:
        raise InputError("name a file or a folder to check")
    if args.update_baseline and not args.baseline:
        raise InputError("--update-baseline needs --baseline FILE")
    baseline = args.baseline and Baseline(args.baseline, may_be_new=args.update_baseline)
    for path in args.paths if args.fix else ():
        refuse_stream(path, "--fix")
    result = _check(args)
    if args.fix:
        from levdes.cli.fixing import fix_files  # only this needs to write files

        for _ in range(_FIX_PASSES):
            if not fix_files(result):
                break
            result = _check(args)
    if args.update_baseline:
        checked = [*result.files, *map(str, result.request.dungeons)]
        maps = {report.name for report in result.maps} if args.map else ()
        baseline.update(result.found, result.files, checked, maps)
    if baseline:
        result = replace(result, findings=baseline.new_among(result.found, result.files))
    write = FORMATS[args.format].check
    assert write
    if report := write(result, options.output_style(args)):
        print(report)
    return options.exit_status(result.findings, strict=args.strict)


def _check(args: argparse.Namespace) -> CheckResult:
    request = _request(args)
    with ProgressBar("maps") as bar:
        return run_check(request, bar.show)


def _request(args: argparse.Namespace) -> CheckRequest:
    paths = expand(args.paths, _is_checked)
    dungeons = tuple(path for path in paths if path.suffix.lower() == ".def")
    documents = (read_document(p, args.game, args.era) for p in paths if p not in dungeons)
    settings = Settings(
        rolls=args.rolls,
        seed=str(Seed.parse(args.seed)),
        hints=args.hints,
        select=_rule_names(args.select),
        ignore=_rule_names(args.ignore),
    )
    return CheckRequest(
        tuple(documents), settings, tuple(args.map), dungeons, args.jobs, not args.no_cache
    )


def _is_checked(name: str) -> bool:
    return is_vault_name(name) or (name.startswith("dungeon") and name.endswith(".def"))


def _rule_names(lists: list[str]) -> frozenset[str]:
    names = [name for text in lists for name in text.replace(",", " ").split()]
    if names:
        from levdes.service.rule_help import refuse_unknown_rules  # it loads the whole engine

        refuse_unknown_rules(names)
    return frozenset(names)
