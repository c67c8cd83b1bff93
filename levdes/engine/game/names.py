"""Lists of names, each saying how far a miss in it can be trusted."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

Coverage = Literal["full", "partial", "none"]


class NameList(NamedTuple):
    names: frozenset[str]  # in lower case
    coverage: Coverage  # "full" only if the game refuses whatever is not among them


NO_NAMES = NameList(frozenset(), "none")


@cache
def own_lists(file: str, era_name: str) -> dict[str, frozenset[str]]:
    """The lists in one of our data files. A line is `ERAS KEY: names`; indented lines go on."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8").replace("\n ", " ")
    wanted = "modern" if era_name == "modern" else "old"
    lists: dict[str, frozenset[str]] = {}
    for line in text.splitlines():
        heading, _, names = line.partition(":")
        eras, _, key = heading.partition(" ")
        if eras in ("all", wanted):
            found = {name.replace("+", " ") for name in names.split()}
            lists[key] = lists.get(key, frozenset()) | found
    return lists
