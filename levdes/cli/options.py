"""The flags and the output that several commands share."""

import argparse
import json
import os
import sys
from typing import Any

from levdes.core.printable import printable
from levdes.process.worker import Stopped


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


def add_format(parser: argparse.ArgumentParser, *extra: str) -> None:
    parser.add_argument("--format", choices=("text", "json", *extra), default="text")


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


def add_jobs(parser: argparse.ArgumentParser) -> None:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    parser.add_argument(
        "--jobs", type=positive, default=cores, metavar="N", help="processes (default: one a core)"
    )


def print_json(value: Any) -> None:
    print(json.dumps(value))


def stopped_at(path: str, stopped: Stopped) -> str:
    return printable(f"{path}:{stopped.line or 1}: {stopped.message}")
