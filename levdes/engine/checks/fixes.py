"""The edit that mends a finding, where there is just one that its author could mean."""

import re

from levdes.core.edits import Edit, TextChange
from levdes.core.errors import shortenings
from levdes.core.findings import Finding
from levdes.core.topics import note
from levdes.engine.checks.spans import quoted_in
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.versions.era import Era

_SUGGESTION = re.compile(r"; did you mean '([^']+)'\?")
_HEADER = re.compile(r"\s*([\w-]+)\s*:")
_TELEPORT_RULES = ("closet", "flying-closet", "teleport-gap")
_SPARE_GLYPHS = "-'\"`_;!?&EFHJKLMNQpqrsuyz"
_MOVES_CELLS = re.compile(r"\b(?:map|extend_map|mapgrd|subvault|[hv]?mirror|rotate)\b")
_CANNOT_BE_A_KEY = " ,=:#\\"


def edit_for(finding: Finding, file: DesFile, era: Era) -> Edit | None:
    """`finding` has its span."""
    lines = file.lines
    if finding.file != file.path or not 1 <= finding.line <= len(lines):
        return None
    text = lines[finding.line - 1]
    if finding.rule in _TELEPORT_RULES:
        source = file.find(finding.map or "")
        return _keep_teleports_out(finding, source, file, era) if source else None
    if finding.rule == "no-final-newline":
        end = TextChange.in_line(len(lines), len(lines[-1]) + 1, 0, "\n")
        return Edit("End the last line", (end,))
    if finding.rule in ("map-keyword", "endmap-as-row") and text.strip() in ("MAP", "ENDMAP"):
        return _replacing(finding.line, 0, text, text.strip())
    if finding.rule == "header-spelling" and (match := _HEADER.match(text)):
        keyword = "default-depth" if "-" in match[1] else match[1].upper()
        return _replacing(finding.line, 0, match[0], f"{keyword}:")
    return _respell(finding, text)


def silencing(finding: Finding, file: DesFile) -> Edit | None:
    """The comment that turns the finding's rule off for its map. An error is not for silencing."""
    source = file.find(finding.map or "")
    if not source or finding.severity == "error":
        return None
    comment = TextChange.in_line(source.line, 1, 0, f"# levdes: ignore {finding.rule}\n")
    return Edit(f"Ignore {finding.rule} in {source.name}", (comment,))


def _replacing(line: int, start: int, old: str, new: str) -> Edit:
    return Edit(f"Write '{new}'", (TextChange.in_line(line, start + 1, len(old), new),))


def _respell(finding: Finding, text: str) -> Edit | None:
    if not (suggested := _SUGGESTION.search(finding.message)):
        return None
    start, meant = finding.column - 1, suggested[1]
    if finding.rule == "unknown-header" and (match := _HEADER.match(text)):
        start, written = match.start(1), match[1]
    else:
        written = text[start : (finding.end_column or 0) - 1]
        if written.lower() not in map(str.lower, quoted_in(finding)):
            return None
    return _replacing(finding.line, start, written, meant) if _is_slip(written, meant) else None


def _is_slip(written: str, meant: str) -> bool:
    """A letter added, dropped, changed or swapped. A looser likeness is only worth a hint."""
    ours, theirs = (shortenings(word.lower().replace("_", " ")) for word in (written, meant))
    # A changed number makes another name, not a better spelling of this one.
    same_numbers = re.findall(r"\d+", written) == re.findall(r"\d+", meant)
    alike = len(meant) > 3 and written != meant and ours & theirs
    return bool(alike and same_numbers)


def _keep_teleports_out(
    finding: Finding, source: MapSource, file: DesFile, era: Era
) -> Edit | None:
    """Only for cells that are at fault in every roll, and that stand in the rows as written."""
    rows = [row.glyphs.decode("latin-1") for row in source.rows]
    cells = set(finding.cells or ())
    drawn = source.headers("SUBVAULT") or any(_MOVES_CELLS.search(c.code) for c in source.lua())
    if finding.rate != 1 or drawn or not cells or not all(row.isascii() for row in rows):
        return None
    if not all(y < len(rows) and x < len(rows[y]) for x, y in cells):
        return None
    outside = {g for y, row in enumerate(rows) for x, g in enumerate(row) if (x, y) not in cells}
    glyphs = sorted({rows[y][x] for x, y in cells})
    shared = [glyph for glyph in glyphs if glyph in outside]
    # A helper in the file's prelude may give a meaning to a glyph that the map itself never shows.
    used = set(re.sub(r"\w{2,}|#.*", "", source.text)).union(*rows, *_keys_in(file), era.glyphs)
    spare = [glyph for glyph in _SPARE_GLYPHS if glyph not in used]
    if len(spare) < len(shared) or set(glyphs) & set(_CANNOT_BE_A_KEY):
        return None
    stand_in = dict(zip(shared, spare, strict=False))
    key = "".join(stand_in.get(glyph, glyph) for glyph in glyphs)
    # They go first, so that every other line sees the map just as it was.
    headers = [f"KPROP:  {key} = no_tele_into\n"]
    headers += [f"SUBST:  {new} = {old}\n" for old, new in stand_in.items()]
    changes = [TextChange.in_line(_first_working_line(source), 1, 0, "".join(headers))]
    changes += [
        TextChange.in_line(source.rows[y].line, x + 1, 1, stand_in[rows[y][x]])
        for x, y in sorted(cells)
        if rows[y][x] in stand_in
    ]
    return Edit("Mark these cells no_tele_into", tuple(changes))


def _keys_in(file: DesFile) -> list[str]:
    note("prelude")
    return [key for c in file.prelude for key in re.findall(r"""\(["'](\S+?) *[=:]""", c.code)]


def _first_working_line(source: MapSource) -> int:
    """Below the headers that say what the map is and where it goes, and above all else."""
    about = ("NAME", "DESC", "TAGS", "FLAGS", "DEPTH", "PLACE", "CHANCE", "WEIGHT", "ORIENT")
    working = [header.line for header in source.headers() if header.keyword not in about]
    first = min([*working, *(code.line for code in source.lua()), source.rows[0].line])
    above = [header.last_line for header in source.headers(*about) if header.line < first]
    return max([source.line, *above]) + 1
