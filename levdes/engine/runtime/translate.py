"""Translates a map into Lua. Each header becomes calls, on its own line of the file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from levdes.core.origin import Origin
from levdes.engine.lua.chunks import Chunk, from_bytes, to_bytes
from levdes.engine.roll.grid import Grid
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.transform_specs import parse_keyed
from levdes.engine.syntax.des_file import Header, LuaCode, MapSource, Phase
from levdes.engine.syntax.headers import KEYWORDS, RENAMED, marker_code, pieces

_NATIVE_OF = {"FLAGS": "tags"} | {old: new.lower() for old, new in RENAMED.items()}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\r": "\\r"})


class Call(NamedTuple):
    native: str
    argument: str
    origin: Origin


@dataclass(frozen=True, eq=False)
class Program:
    grid: Grid
    """The rows, unless the main chunk adds them itself."""
    chunks: dict[Phase, Chunk]
    calls: tuple[Call, ...] | None
    """All that the map does, if it has no Lua of its own. They run quicker without any."""
    foreign: tuple[Header, ...]
    """Headers that no release of Crawl has: slips, or a fork's own."""


_programs = {in_main: WeakKeyDictionary[MapSource, Program]() for in_main in (False, True)}


def translate(source: MapSource, rows_in_main: bool) -> Program:
    """It is kept for as long as its source is."""
    known = _programs[rows_in_main]
    return known.get(source) or known.setdefault(source, _translate(source, rows_in_main))


def _translate(source: MapSource, rows_in_main: bool) -> Program:
    main: list[tuple[int, str]] = []
    calls: list[Call] = []
    foreign: list[Header] = []
    has_lua = bool(source.lua())
    for statement in source.statements:
        if isinstance(statement, LuaCode):
            if statement.phase == "main":
                main.append((statement.line, statement.code))
        elif statement.keyword not in KEYWORDS and statement.keyword not in RENAMED:
            foreign.append(statement)
        elif marker := _lua_marker(statement):
            main.append((statement.line, marker))
            has_lua = True
        else:
            made = list(_calls(statement, source.file))
            calls += made
            main.append((statement.line, " ".join(_spell(c.native[4:], c.argument) for c in made)))
    rows = [row.glyphs for row in source.rows]
    if rows_in_main and has_lua:
        main += [(row.line, _spell("map", row.glyphs.decode("latin-1"))) for row in source.rows]
        rows = []
    chunks: dict[Phase, Chunk] = {"main": _join(source.file, sorted(main))}
    for phase in {code.phase for code in source.lua()} - {"main"}:
        chunks[phase] = chunk_of(source.file, source.lua(phase))
    return Program(Grid(rows), chunks, None if has_lua else tuple(calls), tuple(foreign))


def chunk_of(file: str, pieces_of_code: Iterable[LuaCode]) -> Chunk:
    return _join(file, [(piece.line, piece.code) for piece in pieces_of_code])


def _calls(header: Header, file: str) -> Iterator[Call]:
    name = _NATIVE_OF.get(header.keyword, header.keyword.lower())
    origin = Origin(file, header.line)
    return (Call(f"dgn.{name}", to_bytes(argument), origin) for _, argument in pieces(header))


def _spell(name: str, argument: str) -> str:
    return f'{name}("{from_bytes(argument).translate(_ESCAPES)}")'


def _lua_marker(header: Header) -> str | None:
    if header.keyword != "MARKER":
        return None
    try:
        keyed = parse_keyed(to_bytes(header.value))
    except SpecError:
        return None  # The plain call will report it.
    if not keyed.value.startswith("lua:"):
        return None
    call = _spell("lua_marker", keyed.key.decode("latin-1"))[:-1]
    return f"{call}, function () return {marker_code(header)} end)"


def _join(file: str, placed: list[tuple[int, str]]) -> Chunk:
    first = at = placed[0][0] if placed else 1
    parts = []
    for line, code in placed:
        # Lua counts a lone CR as a line, and levdes does not. The game trims each line.
        lines = (text.rstrip(" \t") for text in code.replace("\r", " ").split("\n"))
        parts += ["\n" * (line - at), "\n".join(lines)]
        at = line + code.count("\n")
    return Chunk(file, first, to_bytes("".join(parts)))
