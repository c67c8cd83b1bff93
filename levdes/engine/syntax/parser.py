"""Cuts a file into maps. Blocks are remembered, so an edit re-reads only what it changed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from levdes.core.findings import Finding
from levdes.engine.syntax.blocks import Block
from levdes.engine.syntax.decoding import Source, read_source, with_newlines
from levdes.engine.syntax.des_file import DesFile, Header, LuaCode, MapSource
from levdes.engine.syntax.map_starts import MAP_START

_BLOCK_START = re.compile(rf"\n(?:{MAP_START.pattern}|[ \t]*default-depth:)")
_NETHACK = re.compile(r"\n(MAZE|LEVEL|DUNGEON)[ \t]*:[ \t]*\"")
_BLOCKS_REMEMBERED = 4096

_Cut = Callable[[str, str, bool], list[tuple[str, int]]]


def read_file(path: Path | str) -> DesFile:
    return parse_source(read_source(path), path)


def parse_source(source: Source, path: Path | str, *, once: bool = False) -> DesFile:
    return parse(source.text, path, encoding=source.encoding, bom=bool(source.bom), once=once)


def parse(
    text: str, path: Path | str, *, encoding: str = "utf-8", bom: bool = False, once: bool = False
) -> DesFile:
    """A file that is read only `once` has none of its blocks remembered."""
    path = str(path)
    cut, read_map = (_cut.__wrapped__, _read_map.__wrapped__) if once else (_cut, _read_map)
    findings = list(_saving_faults(text, path, encoding, bom))
    text = with_newlines(text)
    if foreign := _nethack_fault(text, path):
        return DesFile(path, text, (), (), (foreign,))
    encoding = encoding if encoding == "latin-1" else "utf-8"
    prelude: list[LuaCode] = []
    maps: list[MapSource] = []
    default_depth = None
    for index, (body, line, last) in enumerate(_blocks(text, cut)):
        if index and not body.lstrip().startswith("default-depth"):
            maps.append(read_map(body, line, path, encoding, last, default_depth))
            findings += maps[-1].findings
        else:
            lua, default_depth, faults = _read_between_maps(body, line, path, last)
            prelude += lua
            findings += faults
    findings += _duplicate_names(maps)
    return DesFile(path, text, tuple(prelude), tuple(maps), tuple(findings))


def _blocks(text: str, cut: _Cut) -> Iterator[tuple[str, int, bool]]:
    """Each block's text and first line, and whether it is the last. The first is no map."""
    # A plain split is ten times as quick as the pattern, which then sees only what is new.
    first, *rest = ("\n" + text).split("\nNAME:")
    parts = [*cut(first, "", bool(rest))]
    for index, piece in enumerate(rest, 1):
        parts += cut(piece, "\nNAME:", index < len(rest))[1:]
    line = 1
    for index, (body, lines) in enumerate(parts, 1):
        yield body, line, index == len(parts)
        line += lines


@lru_cache(maxsize=_BLOCKS_REMEMBERED)
def _cut(piece: str, opening: str, ended: bool) -> list[tuple[str, int]]:
    """The blocks in a text that starts at a line end, each with its number of lines."""
    text = opening + piece + "\n" * ended
    starts = [1, *(match.start() + 1 for match in _BLOCK_START.finditer(text)), len(text)]
    return [(text[start:end], text.count("\n", start, end)) for start, end in pairwise(starts)]


@lru_cache(maxsize=_BLOCKS_REMEMBERED)
def _read_map(
    text: str, line: int, file: str, encoding: str, last: bool, default_depth: Header | None
) -> MapSource:
    block = Block(text, line, file, encoding, last)
    heading, *statements = block.statements
    name = heading.value if isinstance(heading, Header) else ""
    findings = sorted(block.findings, key=lambda finding: finding.line)
    return MapSource(
        name=name,
        file=file,
        line=line,
        last_line=block.last_line,
        statements=tuple(statements),
        rows=tuple(block.rows),
        default_depth=default_depth,
        findings=tuple(replace(finding, map=name) for finding in findings),
        broken=block.broken and replace(block.broken, map=name),
        text=text,
    )


@lru_cache(maxsize=256)
def _read_between_maps(
    text: str, line: int, file: str, last: bool
) -> tuple[list[LuaCode], Header | None, list[Finding]]:
    block = Block(text, line, file, "utf-8", last)
    lua, default_depth, strays = [], None, [row.line - 1 for row in block.rows]
    for statement in block.statements:
        if isinstance(statement, LuaCode) and statement.phase == "main":
            lua.append(statement)
        elif isinstance(statement, Header) and statement.keyword == "default-depth":
            default_depth = statement
        else:
            strays.append(statement.line)
    if not strays:
        return lua, default_depth, block.findings
    message, fix = "this belongs to no map", "Start the map with a NAME: line."
    homeless = _error(file, min(strays), "missing-name", message, fix)
    return lua, default_depth, [*block.findings, homeless]


def _saving_faults(text: str, file: str, encoding: str, bom: bool) -> Iterator[Finding]:
    fix = "Save the file as UTF-8 with no byte-order mark, and with LF or CRLF line ends."
    if encoding.startswith(("utf-16", "utf-32")):
        message = f"the game cannot read a file saved as {encoding[:6].upper()}"
        yield _error(file, 1, "file-encoding", message, fix)
    elif bom:
        yield _error(file, 1, "file-encoding", "the game refuses a byte-order mark", fix)
    if "\r" in text and "\n" not in text:
        message = "the game does not take a lone CR as the end of a line"
        yield _error(file, 1, "file-encoding", message, fix)


def _nethack_fault(text: str, file: str) -> Finding | None:
    match = _NETHACK.search("\n" + text)
    if not match or "\nNAME:" in "\n" + text:
        return None
    line = text.count("\n", 0, match.start()) + 1
    if match[1] == "DUNGEON":
        message = "this is a NetHack dungeon description, not a Crawl vault file"
        return _error(file, line, "not-a-vault-file", message, "Use levdes dungeon.")
    message = "this is a NetHack level file, which levdes does not read, not a Crawl vault file"
    return _error(file, line, "not-a-vault-file", message, None)


def _duplicate_names(maps: list[MapSource]) -> Iterator[Finding]:
    seen: dict[str, MapSource] = {}
    for source in maps:
        first = seen.setdefault(source.name, source)
        if first is not source:
            message = f"the map on line {first.line} is also named '{source.name}'"
            fault = _error(source.file, source.line, "duplicate-name", message, "Rename one.")
            yield replace(fault, map=source.name)


def _error(file: str, line: int, rule: str, message: str, fix: str | None) -> Finding:
    return Finding(
        file=file, line=line, rule=rule, family="syntax", severity="error", message=message, fix=fix
    )
