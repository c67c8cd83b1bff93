"""What a file gives and asks for, found in its bytes far sooner than by parsing it."""

import re
from collections.abc import Iterable

from levdes.engine.syntax.map_starts import map_names

_REQUIRE = re.compile(rb"""require *\(? *["']([\w/]+\.lua)""")
_SUBVAULT = re.compile(rb"(?:SUBVAULT:|subvault\()(.*)")


def names_in(data: bytes) -> frozenset[str]:
    """Those of its maps."""
    return frozenset(name for name, _ in map_names(data.decode(errors="replace")))


def required_by(files: Iterable[bytes]) -> list[str]:
    """The Lua files, each once, in the order in which they are first named."""
    found = (name for data in files for name in _REQUIRE.findall(data))
    return [name.decode("latin-1") for name in dict.fromkeys(found)]


def subvault_words(data: bytes) -> set[str]:
    """The words of the lines that ask for a subvault."""
    return set(re.findall(r"[\w-]+", b" ".join(_SUBVAULT.findall(data)).decode("latin-1")))
