"""Find the faults in vault files, down to those of one roll in a million.

examples:
  levdes check vault.des                   every map of one file
  levdes check dat/des --strict            a whole collection; warnings fail it too
  levdes check dat/des --baseline old.json only the findings that are not in old.json
  levdes check --explain closet            what a rule means, and how to mend it
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from levdes.cli import options
from levdes.cli.inputs import expand, read_vaults
from levdes.cli.progress import ProgressBar
from levdes.core.dice import Seed
from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Family, Finding
from levdes.core.locations import is_vault_name
from levdes.core.printable import printable
from levdes.engine.checks import rule_pages
from levdes.engine.checks.facts.rule import Rule
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.rules import all_rules
from levdes.engine.checks.settings import Settings
from levdes.engine.syntax.decoding import Source
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.parser import parse_source
from levdes.report.baseline import Baseline
from levdes.report.output import exit_status, print_findings
from levdes.report.words import counted, totals
from levdes.service.check_batch import Task, run_tasks, share_out, shared_names

FEW_MAPS = 40
"""Up to so many maps each get a thorough search."""


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="a file, a folder, or - for stdin")
    add("--map", action="append", default=[], metavar="NAME", help="only this map; repeatable")
    add("--rolls", type=options.positive, metavar="N", help="rolls to sample of each map")
    add("--strict", action="store_true", help="fail on warnings as well as errors")
    options.add_seed(parser)
    options.add_jobs(parser)
    options.add_game_options(parser)
    options.add_format(parser, "github")

    add = parser.add_argument_group("choosing findings").add_argument
    add("--hints", action="store_true", help="also show style hints and the rarest faults")
    for flag, what in ("--select", "only these"), ("--ignore", "not these"):
        add(flag, action="append", default=[], metavar="A,B", help=f"{what} rules or families")
    add("--baseline", type=Path, metavar="FILE", help="leave out the findings recorded in FILE")
    add("--update-baseline", action="store_true", help="record the present findings in it")
    add("--explain", nargs="?", const="", metavar="RULE", help="show a rule's help, or list them")


def run(args: argparse.Namespace) -> int:
    if args.explain is not None:
        print(_explanation(args.explain))
        return 0
    if not args.paths:
        raise InputError("name a file or a folder to check")
    if args.update_baseline and not args.baseline:
        raise InputError("--update-baseline needs --baseline FILE")
    baseline = args.baseline and Baseline(args.baseline, may_be_new=args.update_baseline)
    paths = expand(args.paths, _is_checked)
    dungeons = [path for path in paths if path.suffix.lower() == ".def"]
    sources = dict(read_vaults(path) for path in paths if path not in dungeons)
    files = {name: parse_source(source, name) for name, source in sources.items()}
    maps, found = _check(sources, list(files.values()), dungeons, args)
    if args.update_baseline:
        baseline.update(found, files, [*sources, *map(str, dungeons)], args.map)
    findings = baseline.new_among(found, files) if baseline else found
    given = {"--game": args.game, "--era": args.era}
    flags = [f"{flag}={value}" for flag, value in given.items() if value]
    print_findings(
        findings,
        args.format,
        sources={name: source.text for name, source in sources.items()},
        replay_flags=flags,
        extra={"maps": list(map(_json, maps))},
    )
    if args.format != "json":
        if len(maps) <= FEW_MAPS and not args.select and not args.ignore:
            for verdict in _verdicts(maps, found):
                print(printable(verdict))
        print(_summary(maps, found, findings, len(paths)))
    return exit_status(findings, strict=args.strict)


def _is_checked(name: str) -> bool:
    return is_vault_name(name) or (name.startswith("dungeon") and name.endswith(".def"))


def _check(
    sources: Mapping[str, Source],
    files: list[DesFile],
    dungeons: list[Path],
    args: argparse.Namespace,
) -> tuple[list[MapReport], list[Finding]]:
    names = _chosen_maps(files, args.map)
    settings = Settings(
        rolls=args.rolls,
        seed=str(Seed.parse(args.seed)),
        thorough=sum(map(len, names.values())) <= FEW_MAPS,
        hints=args.hints,
        select=_rule_names(args.select),
        ignore=_rule_names(args.ignore),
    )
    findings = list(filter(settings.wants, _check_dungeons(dungeons)))
    wholes = (
        Task(path, sources[path], own, args.game, args.era, settings) for path, own in names.items()
    )
    tasks = [task for whole in wholes for task in share_out(whole, args.jobs)]
    reports: dict[tuple[str, str], MapReport] = {}
    with ProgressBar(sum(map(len, names.values())), "maps") as bar:
        for outcome in run_tasks(tasks, files, args.jobs):
            reports |= {(report.file, report.name): report for report in outcome.maps}
            findings += outcome.findings
            bar.advance(len(outcome.maps))
    maps = [reports[path, name] for path, own in names.items() for name in own]
    findings += (finding for report in maps for finding in report.findings)
    # Where the files are a game's, its index has found the clash already.
    clashing = {finding.map for finding in findings if finding.rule == "duplicate-name"}
    shared = (f for f in shared_names(files) if (f.file, f.map) in reports and settings.wants(f))
    return maps, _in_order([*findings, *(f for f in shared if f.map not in clashing)])


def _check_dungeons(paths: list[Path]) -> Iterator[Finding]:
    for path in paths:
        from levdes.dungeon.checks import check_path  # most users never need it

        yield from check_path(path)


def _chosen_maps(files: Sequence[DesFile], wanted: list[str]) -> dict[str, tuple[str, ...]]:
    """By file, the names of the maps to check."""
    names = {file.path: tuple(dict.fromkeys(m.name for m in file.maps)) for file in files}
    if not wanted:
        return names
    known = {name for own in names.values() for name in own}
    for name in wanted:
        if name not in known:
            raise InputError(f"there is no map '{name}'{did_you_mean(name, known)}")
    chosen = {path: tuple(name for name in own if name in wanted) for path, own in names.items()}
    return {path: own for path, own in chosen.items() if own}


def _in_order(findings: list[Finding]) -> list[Finding]:
    """Sorted, and with a fault in a helper that many maps call given once."""
    first: dict[object, Finding] = {}
    for f in sorted(findings, key=lambda f: (f.file, f.line, f.column, f.rule, f.message)):
        first.setdefault((f.file, f.line, f.column, f.message, f.cells), f)
    return list(first.values())


def _known_rules() -> Mapping[str, Rule]:
    from levdes.dungeon.rules import RULES  # most users never need it

    return {**all_rules(), **{name: Rule(*rule) for name, rule in RULES.items()}}


def _rule_names(lists: list[str]) -> frozenset[str]:
    names = [name for text in lists for name in text.replace(",", " ").split()]
    known = [*_known_rules(), *get_args(Family)] if names else []
    for name in names:
        if name not in known:
            raise InputError(f"there is no rule or family '{name}'{did_you_mean(name, known)}")
    return frozenset(names)


def _explanation(name: str) -> str:
    rules = _known_rules()
    if not name:
        return "\n".join(f"{rule.name:22} {rule_pages.summary(rule)}" for rule in rules.values())
    if name not in rules:
        raise InputError(f"there is no rule '{name}'{did_you_mean(name, rules)}")
    return f"{name}\n\n{rule_pages.help_page(rules[name]).rstrip()}"


def _json(report: MapReport) -> dict[str, object]:
    fields = ("name", "file", "rolls", "approximate", "variants")
    return {field: getattr(report, field) for field in fields}


def _summary(maps: list[MapReport], found: list[Finding], shown: list[Finding], files: int) -> str:
    parts = [totals(shown) or "nothing to report"]
    if known := len(found) - len(shown):
        parts.append(f"{known:,} more in the baseline")
    if approximate := sum(bool(report.approximate) for report in maps):
        parts.append(f"{counted(approximate, 'map')} approximate, so not fully checked")
    where = f"{counted(len(maps), 'map')} in " if maps else ""
    return f"Checked {where}{counted(files, 'file')}: {'; '.join(parts)}."


def _verdicts(maps: list[MapReport], found: list[Finding]) -> Iterator[str]:
    """For each map that has no finding, how much that is worth."""
    faulty = {finding.map for finding in found}
    for report in maps:
        if report.rolls and report.name not in faulty:
            yield f"{report.name}: {_verdict(report)}"


def _verdict(report: MapReport) -> str:
    if report.approximate:
        return f"not fully checked; levdes could not run {', '.join(report.approximate)}"
    if report.withheld:
        return f"{counted(report.withheld, 'finding')} silenced, or shown only with --hints"
    if report.variants == 1:
        return "no fault in its only variant"
    if report.variants:
        return f"no fault in any of its {report.variants:,} variants"
    return f"no fault found in {counted(report.rolls, 'roll')}"
