"""The flags and the output that several commands share."""

import argparse
import sys
from collections.abc import Iterable

from levdes.core.findings import Finding
from levdes.core.printable import printable, wants_colour
from levdes.process.worker import core_count
from levdes.report.formats import formats_for
from levdes.report.output_format import OutputStyle


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return int(text)


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        metavar="DIR|none",
        help="a Crawl checkout or install (default: the one that holds the file, else the "
        "configured one, else an installed one of the file's era)",
    )
    parser.add_argument(
        "--era", choices=("0.5", "0.6", "modern"), help="whose rules to use (default: detected)"
    )


def add_format(parser: argparse.ArgumentParser, command: str) -> None:
    parser.add_argument("--format", choices=formats_for(command), default="text")


def add_seed(parser: argparse.ArgumentParser, default: str | None = "1") -> None:
    parser.add_argument(
        "--seed",
        default=default,
        metavar="S",
        help=f"a number, or a seed that check printed (default: {default or 'random'})",
    )


def add_place(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--place", metavar="P", help="such as D:7 or Lair:$ (default: the map's first place)"
    )


def add_assume(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assume",
        action="append",
        default=[],
        type=_assumption,
        metavar="NAME=VALUE",
        help="an answer to what the map asks of its game, such as race=Felid, xl=20, "
        "br_exists.Swamp=no or persist.FIELD=VALUE; may be repeated",
    )


def _assumption(text: str) -> str:
    if not all(part.strip() for part in text.partition("=")):
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE, as race=Felid is")
    return text


def add_no_cache(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-cache", action="store_true", help="use no result of an earlier run, and keep none"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    cores = core_count()
    parser.add_argument(
        "--jobs", type=positive, default=cores, metavar="N", help="processes (default: one a core)"
    )


def add_maps(parser: argparse.ArgumentParser, default: str) -> None:
    meaning = f"a name, or a glob such as 'ann_*'; may be repeated (default: {default})"
    parser.add_argument("--map", action="append", default=[], metavar="NAME", help=meaning)


def output_style(args: argparse.Namespace) -> OutputStyle:
    given = {"--game": args.game, "--era": args.era}
    flags = tuple(f"{flag}={value}" for flag, value in given.items() if value)
    return OutputStyle(wants_colour(), flags)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)


def exit_status(findings: Iterable[Finding], *, strict: bool = False) -> int:
    failing = ("error", "warning") if strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))
