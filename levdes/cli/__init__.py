"""The command line. Each command is a module with `describe(parser)` and `run(args)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from levdes import __version__
from levdes.engine.worker import Stopped
from levdes.errors import InputError
from levdes.printable import printable

COMMANDS = ("render", "stats", "check", "mapstat", "dungeon")
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in COMMANDS else None
    # Only the chosen command is imported: start-up time is part of every command's speed.
    module = import_module(f"levdes.cli.{command or 'edit'}")
    parser = argparse.ArgumentParser(
        prog=f"levdes {command}" if command else "levdes",
        description=module.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"levdes {__version__}")
    module.describe(parser)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        status: int = module.run(parser.parse_args(words))
        sys.stdout.flush()
    except InputError as error:
        print(f"levdes: {printable(str(error))}", file=sys.stderr)
        return 2
    except Stopped as stopped:
        print(f"levdes: {stopped}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again on exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status
