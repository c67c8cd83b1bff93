"""The build of NetHack that a description is meant for: its limits and its options."""

import re
from dataclasses import dataclass
from pathlib import Path

from levdes.dungeon.grammar import FLAGS

# The game keeps depths and dungeon numbers in signed chars, so no variant gets past this.
CEILING = 127

MACROS = {
    "max_dungeons": "MAXDUNGEON",
    "max_depth": "MAXLEVEL",
    "max_levels": "LEV_LIMIT",
    "max_branches": "BRANCH_LIMIT",
}
_HEADERS = ("global.h", "dgn_file.h")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_DESCRIPTOR = re.compile(r"^(\w+)\s.*\breturn\W*DESCRIPTOR\b", re.MULTILINE)
_BRANCH_WITH_ENTRY = re.compile(r"struct\s+tmpbranch\s*\{[^}]*\bentry_lev\b")


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """The defaults are those of NetHack 3.6.6."""

    max_dungeons: int = 16
    max_depth: int = 32
    max_levels: int = 50
    max_branches: int = 32
    branch_entries: bool = False
    """SLASH'EM's form: a branch ends with its entry level, and there is no ENTRY."""
    own_traits: frozenset[str] = frozenset()
    """The words that a variant's scanner adds for DESCRIPTION and LEVELDESC."""
    options: frozenset[str] | None = None
    """The options that are on; None for all of them."""

    def has_option(self, name: str) -> bool:
        return self.options is None or name in self.options

    def limit(self, field: str) -> str:
        """A limit with the ways to raise it, for messages."""
        flag = field.replace("_", "-")
        return f"{getattr(self, field)} ({MACROS[field]} in include/, or levdes dungeon --{flag})"


def build_beside(path: Path | None) -> Build:
    """The build whose include/ is beside the file or, as in a source tree, beside its folder."""
    if path is None:
        return Build()
    folder = path.absolute().parent
    for include in (folder / "include", folder.parent / "include"):
        if headers := "\n".join(filter(None, (_read(include / name) for name in _HEADERS))):
            scanner = _read(include.parent / "util" / "dgn_comp.l")
            return _build_of(_COMMENT.sub(" ", headers), scanner)
    return Build()


def _read(header: Path) -> str:
    try:
        return header.read_text(encoding="latin-1") if header.is_file() else ""
    except OSError:
        return ""


def _build_of(headers: str, scanner: str) -> Build:
    stock = Build()

    def defined(field: str) -> int:
        pattern = rf"^[ \t]*#[ \t]*define[ \t]+{MACROS[field]}[ \t(]+([1-9][0-9]{{0,5}})[\s)]*$"
        found = re.search(pattern, headers, re.MULTILINE)
        return int(found[1]) if found else int(getattr(stock, field))

    return Build(
        max_dungeons=min(defined("max_dungeons"), CEILING),
        max_depth=min(defined("max_depth"), CEILING),
        max_levels=defined("max_levels"),
        max_branches=defined("max_branches"),
        branch_entries=bool(_BRANCH_WITH_ENTRY.search(headers)),
        own_traits=frozenset(_DESCRIPTOR.findall(scanner) - FLAGS.keys()),
    )
