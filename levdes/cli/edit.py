"""Edit Dungeon Crawl vaults, with a live preview, a check as you type, and a walk through them.

examples:
  levdes                              a tour, in an unsaved buffer
  levdes my_vault.des                 open a file, or start a new one
  levdes float.des:120                open at a line; so does +120 before the file
  levdes crawl/                       find any map of a checkout, by name or tag
  levdes float.des --map NAME --walk  go straight into one map
  levdes dungeon.def                  a NetHack dungeon description

commands (each has its own --help):
  levdes render PATH       print rolls of a map
  levdes check PATH...     find faults, down to rare rolls
  levdes diff [OLD NEW]    what a change does to the game
  levdes stats PATH        glyph, monster and item frequencies
  levdes find --monster K  which maps can place something
  levdes mapstat [PATH...] where and how often maps are chosen
  levdes dungeon FILE      draw, check or compile a dungeon description
  levdes lsp               a language server for your own editor

In the app, F1 lists the keys and Ctrl+Q quits.
"""

import argparse
import gc
import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from levdes.cli import COMMANDS
from levdes.cli.inputs import expand, refuse_stream
from levdes.cli.options import add_assume, add_game_options, add_place, add_seed
from levdes.cli.positions import file_position, plus_line
from levdes.core.dice import Seed
from levdes.core.errors import InputError, closest, did_you_mean
from levdes.core.locations import shipped
from levdes.engine.syntax.decoding import read_source, with_newlines
from levdes.engine.syntax.map_starts import map_names
from levdes.preview.request import Start
from levdes.preview.warm_up import warm_up
from levdes.process.latest import Job, LatestJobRunner
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE

_NEW_OBJECTS_PER_COLLECTION = 50_000
"""At Python's 700, looking for garbage takes a tenth of the start-up."""


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", metavar="PATH", help="a .des or .def file, FILE:LINE, or a folder")
    add("extra", nargs="*", help=argparse.SUPPRESS)
    add("--map", metavar="NAME", help="start at this map, or the first that a glob matches")
    add_seed(parser)
    add_place(parser)
    add_assume(parser)
    add("--walk", action="store_true", help="start in walk mode")
    add("--ascii", action="store_true", help="draw with ASCII characters only")
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    args.path, line, column = _position(args)
    if args.path and args.path.suffix.lower() == ".def":
        from levdes.cli.dungeon import open_app

        _need_terminal()
        return open_app(args.path, args.seed, args.ascii, line or 1)
    start, buffer = _start(args)
    if line is not None:
        start = replace(start, line=line, column=column)
    _need_terminal()
    usual_thresholds = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    # The worker loads the game while this process imports Textual.
    with closing(LatestJobRunner()) as lane:
        lane.submit(Job(warm_up, (WORKSPACE, buffer)))
        from levdes.app import LevdesApp

        app = LevdesApp(start, lane, ascii_only=args.ascii)
        gc.freeze()  # what was imported is never garbage
        gc.set_threshold(*usual_thresholds)
        app.run()
    return app.return_code or 0


def _position(args: argparse.Namespace) -> tuple[Path | None, int | None, int]:
    words = [word for word in (args.path, *args.extra) if word is not None]
    lines = [line for word in words if (line := plus_line(word)) is not None]
    paths = [word for word in words if plus_line(word) is None]
    if len(paths) > 1:
        raise InputError(_too_many_paths(Path(paths[0])))
    name, line, column = file_position(paths[0]) if paths else (None, None, 1)
    path, line = None if name is None else Path(name), lines[-1] if lines else line
    if line is not None and args.map:
        raise InputError("give a line or --map, not both")
    if line is not None and path and path.is_dir():
        raise InputError(f"{path} is a folder, and has no line {line}")
    return path, line, column


def _need_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise InputError("the app needs a terminal (with ssh, use -t); `levdes render` needs none")


def _start(args: argparse.Namespace) -> tuple[Start, Document]:
    seed = str(Seed.parse(args.seed))
    start = Start(args.path, seed=seed, game=args.game, era=args.era, walk=args.walk)
    start = replace(start, assume=tuple(args.assume))
    if args.path and args.path.is_dir():
        files = tuple(expand([args.path]))
        start = replace(start, path=files[0], files=files, browse=not (args.map or args.walk))
    elif args.path:
        _refuse_mistyped_command(args.path)
        refuse_stream(args.path, "the app")
    if args.map:
        path, line = _find_map(args.map, start.files or [start.path or _tour()])
        start = replace(start, path=start.path and path, line=line)
    start = replace(start, path=start.path and start.path.absolute())  # as the editor will have it
    buffer = _buffer(start)
    if args.place or args.game:
        from levdes.engine.game.finder import find_game

        game = find_game(buffer.path, buffer.text, game=args.game, era=args.era)
        start = replace(start, place=args.place and str(game.place(args.place)))
    return start, buffer


def _tour() -> Path:
    return shipped("examples") / "tour.des"


def _buffer(start: Start) -> Document:
    path = start.path or _tour()
    if not path.exists():
        return Document("", start.path, start.game, start.era)
    source = read_source(path)
    return Document(
        with_newlines(source.text),
        start.path,
        start.game,
        start.era,
        source.encoding,
        assume=start.assume,
    )


def _too_many_paths(first: Path) -> str:
    if str(first) in COMMANDS:
        return f"the command comes before its flags: levdes {first} ..."
    _refuse_mistyped_command(first)
    return "the app opens one file, or one folder to choose a map from"


def _refuse_mistyped_command(path: Path) -> None:
    """`levdes chekc` should not start a new file of that name."""
    if str(path).isalpha() and not path.exists() and (command := closest(str(path), COMMANDS)):
        raise InputError(f"there is no file '{path}'; did you mean 'levdes {command}'?")


def _find_map(name: str, files: Sequence[Path]) -> tuple[Path, int]:
    """By its NAME line alone: parsing a large file would hold up the start."""
    names = []
    for path in files:
        with suppress(InputError) if len(files) > 1 else nullcontext():
            for found, line in map_names(with_newlines(read_source(path).text)):
                if found == name or fnmatchcase(found, name):
                    return path, line
                names.append(found)
    raise InputError(f"there is no map '{name}'{did_you_mean(name, names)}")
