"""What Python keeps on behalf of one game's Lua."""

from dataclasses import dataclass, field
from typing import Any

from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Monster


@dataclass(slots=True)
class Columns:
    """`mapgrd`."""

    draft: Draft
    columns: dict[int, "Column"]


@dataclass(slots=True)
class Column:
    """`mapgrd[x]`."""

    draft: Draft
    x: int


@dataclass(slots=True)
class LuaMemory:
    """Each `Any` is a Lua value."""

    preludes: set[str] = field(default_factory=set)
    """The files whose global Lua has run."""
    failed_libraries: dict[str, LuaError] | None = None
    """Of those that the game's other files require. None until a map has needed them."""
    stand_ins: set[str] = field(default_factory=set)
    """The helpers that only a game folder has, and that do nothing here."""
    marker_tables: list[Any] = field(default_factory=list)
    """By a marker's handle."""
    mapgrds: dict[Draft, Columns] = field(default_factory=dict)
    """The library asks for a map's own before every chunk."""
    unlisted_features: list[str] = field(default_factory=list)
    """Those that Lua named and a partial list lacks. They are numbered after the rest."""
    monster_properties: dict[tuple[Monster, str], Any] = field(default_factory=dict)
    functions: dict[str, Any] = field(default_factory=dict)
    """levdes's own Lua helpers, by name."""
