"""Serve an editor as a language server, over standard input and output.

Your editor starts this. docs/language-server.md has the lines for Neovim, Helix and Emacs.
"""

import argparse

from levdes.cli import options


def describe(parser: argparse.ArgumentParser) -> None:
    options.add_game_options(parser)
    parser.add_argument("--no-hints", action="store_true", help="leave out the style hints")
    # Some editors add this to every server's command.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    from levdes.lsp.features import serve  # pygls takes most of a second to import

    serve(args.game, args.era, hints=not args.no_hints)
    return 0
