"""What some tests need from the machine. They skip without it, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
CRAWL = Path("/usr/share/crawl")
DGN_COMP = Path("/usr/lib/games/nethack/dgn_comp")
NVIM = os.environ.get("NVIM_FOR_TESTS") or shutil.which("nvim")


def needs(present, reason):
    return pytest.mark.skipif(not present and not os.environ.get("CI"), reason=reason)


needs_shared = needs(SHARED.is_dir(), "needs the shared material in ../shared")
needs_crawl = needs(CRAWL.is_dir(), "needs Debian's crawl package")
needs_nethack = needs(DGN_COMP.exists(), "needs Debian's nethack-console package")
needs_nvim = needs(NVIM, "needs Neovim 0.11 or later, on PATH or in NVIM_FOR_TESTS")
