"""The compiled file: a version header, then dgn_comp's C structures as they lie in memory."""

from collections.abc import Iterator
from struct import Struct

from levdes.core.errors import InputError
from levdes.dungeon.grammar import CONNECTIONS, DIRECTIONS
from levdes.dungeon.model import BranchLink, Description, Dungeon, Part, SpecialLevel
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.statements import Statement
from levdes.dungeon.tokens import encode

# Debian's 3.6.6 for amd64: version, features, counts of monsters and objects, sizes of structures.
DEBIAN_HEADER = Struct("<5Q").pack(0x03060600, 0x060040, 0x211C617E, 0x148C24958, 0x028000)
# Five longs since 3.6 and four before, of 8 or 4 bytes.
_HEADER_SIZES = (40, 32, 20, 16)
_NAME_SIZE = 24
_COUNT = Struct("<i")
_DUNGEON_COUNTS = Struct("<60xii")


class _Sizes:
    level = 48

    def __init__(self, build: Build) -> None:
        self.dungeon, self.branch = (72, 44) if build.branch_entries else (76, 40)


def pack(description: Description, header: bytes = DEBIAN_HEADER) -> bytes:
    """What dgn_comp writes for a description that it accepts."""
    if not description.dungeons:
        return b""
    tables = _Tables(description)
    pieces = [header, _COUNT.pack(len(description.dungeons))]
    levels = branches = 0
    for dungeon in description.dungeons:
        pieces += [
            tables.dungeons.records(dungeon.number, 1),
            tables.levels.records(levels, len(dungeon.levels)),
            tables.branches.records(branches, len(dungeon.branches)),
        ]
        levels += len(dungeon.levels)
        branches += len(dungeon.branches)
    return b"".join(pieces)


def header_of(compiled: bytes, name: str, build: Build) -> bytes:
    """The header is whatever comes before records that fill the rest of the file exactly."""
    for size in _HEADER_SIZES:
        if _is_body(compiled[size:], _Sizes(build)):
            return compiled[:size]
    raise InputError(f"{name}: not a compiled dungeon file with the records that levdes writes")


def _is_body(body: bytes, sizes: _Sizes) -> bool:
    end = _COUNT.size
    if len(body) <= end:
        return False
    for _ in range(_COUNT.unpack_from(body)[0]):
        if end + sizes.dungeon > len(body):
            return False
        levels, branches = _DUNGEON_COUNTS.unpack_from(body, end)
        if min(levels, branches) < 0:
            return False
        end += sizes.dungeon + levels * sizes.level + branches * sizes.branch
    return end == len(body)


class _Table:
    def __init__(self, memory: bytearray, record_size: int, capacity: int) -> None:
        self._memory, self._start, self._size = memory, len(memory), record_size
        memory.extend(bytes(record_size * capacity))

    def address(self, number: int) -> int:
        return self._start + number * self._size

    def records(self, first: int, count: int) -> bytes:
        return bytes(self._memory[self.address(first) : self.address(first + count)])


_Write = tuple[Statement, int, bytes]


class _Tables:
    """dgn_comp's three tables, side by side and filled in the file's order.

    Both matter to the bytes: it lets one level or branch too many spill into the next table,
    and a name that replaces a longer one leaves the old tail behind its NUL.
    """

    def __init__(self, description: Description) -> None:
        self._build = build = description.build
        sizes, memory = _Sizes(build), bytearray()
        self.branches = _Table(memory, sizes.branch, build.max_branches)
        self.levels = _Table(memory, sizes.level, build.max_levels)
        self.dungeons = _Table(memory, sizes.dungeon, build.max_dungeons)
        writes = sorted(self._writes(description), key=lambda w: (w[0].at.line, w[0].at.column))
        for _, address, data in writes:
            memory[address : address + len(data)] = data

    def _writes(self, description: Description) -> Iterator[_Write]:
        for number, branch in enumerate(description.branches):
            yield from _record(branch, self.branches.address(number), self._branch(branch))
        for level in description.levels:
            yield from _record(level, self.levels.address(level.number), _level(level))
        for dungeon in description.dungeons:
            address = self.dungeons.address(dungeon.number)
            yield from _record(dungeon, address, self._dungeon(dungeon))
            for setting in dungeon.settings:
                if setting.keyword == "PROTOFILE":
                    yield setting, address + _NAME_SIZE, _c_string(setting.string("name"))

    def _dungeon(self, dungeon: Dungeon) -> bytes:
        numbers = [dungeon.flags, dungeon.chance, len(dungeon.levels), len(dungeon.branches)]
        if not self._build.branch_entries:
            numbers.append(dungeon.entry)
        return bytes(_NAME_SIZE) + _fields(dungeon, numbers) + _bones(dungeon)

    def _branch(self, branch: BranchLink) -> bytes:
        way = [CONNECTIONS.index(branch.connection), DIRECTIONS.index(branch.direction)]
        entry = [branch.entry] if self._build.branch_entries else []
        return _fields(branch, [_chain(branch), *way, *entry])


def _level(level: SpecialLevel) -> bytes:
    return _fields(level, [level.chance, level.variants, _chain(level), level.flags]) + _bones(
        level
    )


def _record(part: Part, address: int, fields: bytes) -> Iterator[_Write]:
    yield part.statement, address, _c_string(part.name)
    yield part.statement, address + _NAME_SIZE, fields


def _fields(part: Part, numbers: list[int]) -> bytes:
    return Struct(f"<hh{len(numbers)}i").pack(part.base, part.rand, *numbers)


def _chain(part: SpecialLevel | BranchLink) -> int:
    return part.anchor.number if part.anchor else -1


def _bones(area: Dungeon | SpecialLevel) -> bytes:
    return encode(area.bones) or b"\0"


def _c_string(text: str) -> bytes:
    return encode(text) + b"\0"
