"""Draw, check and compile a NetHack dungeon description.

examples:
  levdes dungeon dat/dungeon.def                one game's dungeon, as a tree
  levdes dungeon dat/dungeon.def --rolls 1000   the odds of each level and branch, by depth
  levdes dungeon --compile dat/dungeon.def -o dat/dungeon
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from random import randrange
from shutil import get_terminal_size

from levdes.cli.binary_output import write_binary
from levdes.cli.options import exit_status
from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.core.locations import STDIN
from levdes.core.printable import printable, wants_colour
from levdes.dungeon.as_json import Json, layout_json, odds_json
from levdes.dungeon.binary import DEBIAN_HEADER, header_of, pack
from levdes.dungeon.checks import check
from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.model import Description
from levdes.dungeon.nethack_build import CEILING, MACROS, Build, build_beside
from levdes.dungeon.odds import draw_odds, tally
from levdes.dungeon.preprocess import decode, decode_as_meant, read_path, read_stream, text_of
from levdes.dungeon.reader import read_as_dgn_comp, read_as_meant
from levdes.dungeon.resolve import resolve
from levdes.dungeon.styled_rows import StyledRow
from levdes.dungeon.tree import draw_tree
from levdes.report.formats.as_json import findings_json
from levdes.report.text.finding_text import TextReport
from levdes.report.words import totals

_COLOURS = {"muted": "2", "heading": "1", "link": "36", "success": "32", "error": "1;31"}
_DRAWING = "│├└─·▁▂▃▄▅▆▇█"
_PLAIN_DRAWING = str.maketrans(_DRAWING, "||`-.__--==##")
_LIMITS = {
    "max_dungeons": ("dungeons", CEILING),
    "max_depth": ("levels in one dungeon", CEILING),
    "max_levels": ("special levels", 999_999),
    "max_branches": ("branches", 999_999),
}


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add("--seed", metavar="S", help="a number, or the seed of a finding (default: random)")
    add("--rolls", type=_number(10**9), metavar="N", help="give the odds over N games")
    add("--format", choices=("text", "json"), default="text")

    add = parser.add_argument_group("compiling").add_argument
    add("--compile", action="store_true", help="write what dgn_comp 3.6.6 writes")
    add("-o", "--output", type=Path, metavar="OUT", help="default: standard output")
    add("--header-from", type=Path, metavar="COMPILED", help="copy this file's version header")

    about = "Limits default to those in an include/ beside FILE or its folder, else NetHack's."
    add = parser.add_argument_group("the variant", about).add_argument
    add("--options", metavar="A,B", help="the %%OPTIONs that are on, or 'none' (default: all)")
    for field, (what, most) in _LIMITS.items():
        flag = f"--{field.replace('_', '-')}"
        add(flag, type=_number(most), metavar="N", help=f"{MACROS[field]}: the most {what}")


def run(args: argparse.Namespace) -> int:
    if args.compile and (args.seed or args.rolls):
        raise InputError("--seed and --rolls do not go with --compile")
    if not args.compile and (args.output or args.header_from):
        raise InputError("--output and --header-from go with --compile")
    path = None if args.file == "-" else Path(args.file)
    if path is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("name a dungeon description, or pipe one in; --help has examples")
    name = str(path or STDIN)
    data = read_path(path) if path else read_stream(sys.stdin.buffer, name)
    return (_compile if args.compile else _show)(data, name, _build(path, args), args)


def open_app(path: Path, seed: str | None, ascii_only: bool, line: int = 1) -> int:
    first = DungeonSeed.parse(seed or "1")
    from levdes.widgets.dungeon.dungeon_app import DungeonApp  # Textual is slow to import

    app = DungeonApp(path, first, ascii_only=ascii_only)
    app.editor.go_to(line)
    app.run()
    return app.return_code or 0


def _number(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between 1 and {most}")
        return int(text)

    return number


def _build(path: Path | None, args: argparse.Namespace) -> Build:
    limits = {field: getattr(args, field) for field in _LIMITS if getattr(args, field)}
    build = replace(build_beside(path), **limits)
    if args.options is None:
        return build
    names = args.options.replace(",", " ").replace("%", " ").split()
    return replace(build, options=frozenset(names) - {"none"})


def _first_seed(text: str | None) -> DungeonSeed:
    return DungeonSeed(randrange(1, 10_000)) if text is None else DungeonSeed.parse(text)


def _show(data: bytes, name: str, build: Build, args: argparse.Namespace) -> int:
    text, seed = text_of(data, name), _first_seed(args.seed)
    reading = read_as_meant(text, name, build)
    findings = _without_hints(check(reading))
    if args.rolls:
        rows, summary, facts = _many_games(reading.description, seed, args.rolls)
    else:
        rows, summary, facts = _one_game(reading.description, seed)
    if args.format == "json":
        print(json.dumps({"file": name, **facts, "findings": findings_json(findings)}))
    else:
        if rows:
            _print_rows([*rows, StyledRow()])
        _print_findings(findings, name, text, args)
        print("; ".join(filter(None, [summary, totals(findings)])))
    return exit_status(findings)


def _one_game(description: Description, seed: DungeonSeed) -> tuple[list[StyledRow], str, Json]:
    layout = resolve(description, seed)
    summary = f"seed {seed}" + (": this game stops at start-up" if layout.fails else "")
    return draw_tree(layout), summary, layout_json(layout)


def _many_games(
    description: Description, seed: DungeonSeed, rolls: int
) -> tuple[list[StyledRow], str, Json]:
    odds = tally(description, seed, rolls)
    width = get_terminal_size().columns if sys.stdout.isatty() else None
    return (
        draw_odds(odds, width),
        f"seed {seed}: {odds.summary}",
        {"seed": str(seed), **odds_json(odds)},
    )


def _compile(data: bytes, name: str, build: Build, args: argparse.Namespace) -> int:
    # A variant that adds traits also moves the other flags' bits, so its words stay errors here.
    build, header = replace(build, own_traits=frozenset()), DEBIAN_HEADER
    if args.header_from:
        header = header_of(read_path(args.header_from), str(args.header_from), build)
    _check_destination(args)
    description, refusals = read_as_dgn_comp(decode(data), name, build)
    text = decode_as_meant(data)
    findings = _without_hints(check(read_as_meant(text, name, build)))
    if not refusals:
        write_binary(pack(description, header), args.output, "the compiled file")
    if args.format == "json":
        facts = {"file": name, "compiled": not refusals, "findings": findings_json(findings)}
        print(json.dumps(facts))
    elif findings:
        with redirect_stdout(sys.stderr):
            _print_findings(findings, name, text, args)
            verdict = "refused: nothing written" if refusals else "compiled, as dgn_comp would"
            print(f"{totals(findings)}; {verdict}")
    return int(bool(refusals))


def _check_destination(args: argparse.Namespace) -> None:
    if args.output is None and args.format == "json":
        raise InputError("the JSON goes to standard output, so --compile needs -o OUT with it")
    if args.output is None and sys.stdout.isatty():
        raise InputError("the compiled file is binary: give -o OUT, or redirect the output")
    if (
        args.output
        and args.file != "-"
        and args.output.exists()
        and args.output.samefile(args.file)
    ):
        raise InputError(f"{args.output}: that is the description itself")


def _without_hints(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity != "hint"]


def _print_findings(
    findings: list[Finding], name: str, text: str, args: argparse.Namespace
) -> None:
    given = {field.replace("_", "-"): getattr(args, field) for field in ("options", *_LIMITS)}
    flags = [f"--{flag}={value}" for flag, value in given.items() if value is not None]
    report = TextReport({name: text.removeprefix("\ufeff")}, flags, colour=wants_colour())
    for finding in findings:
        print(report.format(finding), end="\n\n")


def _print_rows(rows: Iterable[StyledRow]) -> None:
    colour = wants_colour()
    encoding = sys.stdout.encoding or "ascii"
    can_draw = _DRAWING.encode(encoding, "replace").decode(encoding) == _DRAWING
    for row in rows:
        line = "".join(
            f"\x1b[{_COLOURS[role]}m{printable(text)}\x1b[0m"
            if colour and role in _COLOURS
            else printable(text)
            for text, role in row.spans
        )
        print(line if can_draw else line.translate(_PLAIN_DRAWING))
