"""The comment that turns rules off for one map: `# levdes: ignore closet, unknown-tag`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from levdes.engine.syntax.des_file import DesFile

_COMMENT = re.compile(r"[ \t]*#[ \t]*levdes:[ \t]*ignore\b([^(]*)")
_RULE = re.compile(r"[^\s,]+")


class Silence(NamedTuple):
    map: str
    rule: str
    line: int
    column: int


@lru_cache(maxsize=2)
def silences(file: DesFile) -> tuple[Silence, ...]:
    return tuple(_read(file)) if "levdes:" in file.text and file.maps else ()


def _read(file: DesFile) -> Iterator[Silence]:
    lines = file.text.split("\n")
    names = {source.line: source for source in file.maps}
    for number, text in enumerate(lines, 1):
        if not (comment := _COMMENT.match(text)):
            continue
        # Comments directly above a NAME are about that map, not the one before.
        below = number
        while below < len(lines) and lines[below].lstrip().startswith("#"):
            below += 1
        if source := names.get(below + 1) or file.map_at(number):
            for rule in _RULE.finditer(text, *comment.span(1)):
                yield Silence(source.name, rule[0], number, rule.start() + 1)
