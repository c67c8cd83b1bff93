"""Where in the text a finding ends, so that an editor can underline just what is at fault."""

import re
from dataclasses import replace

from levdes.core.findings import Finding
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.headers import BY_WORD, pieces

_QUOTED = re.compile(r"(?<!\w)'(.+?)'(?!\w)")
_ADVICE = "; did you mean "
_WORD = re.compile(r"[\w.:-]+")


def quoted_in(finding: Finding) -> list[str]:
    """What a message quotes of the author's text."""
    return _QUOTED.findall(finding.message.partition(_ADVICE)[0])


def with_span(finding: Finding, file: DesFile) -> Finding:
    """A finding that knew only its line is moved to the word that it quotes, if that is there."""
    if finding.file != file.path or not 1 <= finding.line <= len(file.lines):
        return replace(finding, end_line=finding.line, end_column=finding.column)
    start, end = _span(finding, file, file.lines[finding.line - 1])
    return replace(finding, column=start + 1, end_line=finding.line, end_column=end + 1)


def _span(finding: Finding, file: DesFile, text: str) -> tuple[int, int]:
    start, length = min(finding.column - 1, len(text)), len(text.rstrip())
    source = file.map_at(finding.line)
    if source and any(row.line == finding.line for row in source.rows):
        return start, _end_of_cells(finding, start) if finding.cells else max(length, start)
    for word in quoted_in(finding):
        if text[start : start + len(word)].lower() == word.lower():
            return start, start + len(word)
    for word in quoted_in(finding) if finding.column == 1 else ():
        found = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text))
        if len(found) == 1 and len(word) > 1:
            return found[0].span()
    header = source.header_at(finding.line) if source and start else None
    if header and header.keyword in BY_WORD and (match := _WORD.match(text, start)):
        return match.span()
    for offset, piece in pieces(header) if header else ():
        line, column = header.locate(offset + len(piece) - 1) if header else (0, 0)
        if line == finding.line and column > start:
            return start, column
    return start, max(length, start)


def _end_of_cells(finding: Finding, start: int) -> int:
    """The finding starts on its first cell, and goes on while that row's cells do."""
    cells = set(finding.cells or ())
    y, x = min((y, x) for x, y in cells)
    run = 1
    while x == start and (x + run, y) in cells:
        run += 1
    return start + run
