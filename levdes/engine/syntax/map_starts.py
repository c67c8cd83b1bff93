"""Where maps start. The parser, the editor and the index all go by this, so they agree."""

import re
from collections.abc import Iterator

from levdes.engine.syntax.headers import BLANKS

# Misspelt forms start a map too, and the parser reports them. `name:` with no blank after it is a
# monster's modifier, which may start a continued line.
MAP_START = re.compile(r"[ \t]*NAME[ \t]*:|[Nn]ame:(?=[ \t])")
"""Matches at the start of a line, up to the colon."""

_NAME_LINE = re.compile(rf"\n(?:{MAP_START.pattern})(.*)")


def map_names(text: str) -> Iterator[tuple[str, int]]:
    """Each map's name and line, far sooner than parsing gives them."""
    text, line, counted = "\n" + text, 0, 0
    for match in _NAME_LINE.finditer(text):
        line += text.count("\n", counted, match.end())
        counted = match.end()
        yield match[1].strip(BLANKS), line
