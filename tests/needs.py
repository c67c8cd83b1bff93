"""What some tests need from the machine. They skip without it, except in CI."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
CRAWL = Path("/usr/share/crawl")
DGN_COMP = Path("/usr/lib/games/nethack/dgn_comp")
NVIM = os.environ.get("NVIM_FOR_TESTS") or shutil.which("nvim")


def needs(present, reason):
    """For what `.ci/run` installs. It runs on Linux, so any other system skips in CI too."""
    required = os.environ.get("CI") and sys.platform == "linux"
    return pytest.mark.skipif(not present and not required, reason=reason)


def needs_unix(what):
    return pytest.mark.skipif(os.name != "posix", reason=f"needs Unix, for {what}")


needs_shared = needs(SHARED.is_dir(), "needs the shared material in ../shared")
needs_crawl = needs(CRAWL.is_dir(), "needs Debian's crawl package")
needs_nethack = needs(DGN_COMP.exists(), "needs Debian's nethack-console package")
needs_git = needs(shutil.which("git"), "needs git")
needs_nvim = needs(NVIM, "needs Neovim 0.11 or later, on PATH or in NVIM_FOR_TESTS")
