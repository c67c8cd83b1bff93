"""The command line. Each command is a module with `describe(parser)` and `run(args)`."""

import argparse
import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

from levdes import __version__
from levdes.core.errors import InputError, InternalError
from levdes.core.locations import no_kept_results
from levdes.core.printable import printable
from levdes.process.worker import Stopped, head_start

COMMANDS = ("render", "stats", "check", "diff", "find", "mapstat", "dungeon", "lsp")
OUR_FAULT = 70
INTERRUPTED = 130
PIPE_CLOSED = 141
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_output()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 2)
    except Stopped as stopped:
        return _fail(str(stopped), 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # most often a closed pipe, or output to a full disk
        _drop_output()
        if error.errno in _CLOSED_PIPE and not error.filename:
            return PIPE_CLOSED
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", 2)
    except Exception as error:
        return _fail(str(InternalError.of(error)), OUR_FAULT)
    return status


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    command = words.pop(0) if words and words[0] in COMMANDS else None
    # These always roll a map in a worker, which can load the engine while they read their input.
    rolls = command in ("render", "stats")
    with head_start("levdes.engine.maps.roller") if rolls else nullcontext():
        return _run_command(command, words)


def _run_command(command: str | None, words: list[str]) -> int:
    # Only the chosen command is imported: start-up time is part of every command's speed.
    module = import_module(f"levdes.cli.{command or 'edit'}")
    parser = _Parser(
        prog=f"levdes {command}" if command else "levdes",
        description=module.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # A script that shortens a flag would break when a later release adds a similar one.
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"levdes {__version__}")
    module.describe(parser)
    # The intermixed form takes paths after flags, but forgets a `--`.
    parse = parser.parse_args if "--" in words else parser.parse_intermixed_args
    args = parse(words)
    if command:  # it reads much from the cache, and makes few cycles
        gc.set_threshold(50_000, 20, 20)
    with no_kept_results() if getattr(args, "no_cache", False) else nullcontext():
        status: int = module.run(args)
    return status


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by `>&-`
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        if reconfigure := getattr(getattr(sys, name), "reconfigure", None):
            reconfigure(errors="replace")


def _drop_output() -> None:
    """Python flushes stdout again on exit, and would complain a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    print(f"levdes: {printable(message)}", file=sys.stderr)
    return status
