"""The functions that the game's C++ gives to Lua. Each module declares its own with `@native`.

Most maps need only the header natives. The others would double the time that levdes takes to start,
so they are imported when one is first called.
"""

import os
from functools import cache
from importlib import import_module

from levdes.engine.game.cache import cached
from levdes.engine.lua.binding import NATIVES, Native

_FOLDER = os.path.dirname(__file__)
_CORE = ("identity", "transforms", "legend", "glyphs", "dice", "branches", "text", "game", "you")


def _modules() -> list[str]:
    files = sorted(os.listdir(_FOLDER))
    return [name[:-3] for name in files if name.endswith(".py") and not name.startswith("_")]


@cache
def load_natives() -> None:
    for name in _modules():
        import_module(f"{__name__}.{name}")


@cache
def _core_names() -> frozenset[str]:
    for name in _CORE:
        import_module(f"{__name__}.{name}")
    return frozenset(NATIVES)


@cache
def find_native(name: str) -> Native | None:
    if name not in _core_names() and name in native_names():
        load_natives()
    return NATIVES.get(name)


@cache
def native_names() -> frozenset[str]:
    def collect() -> frozenset[str]:
        load_natives()
        return frozenset(NATIVES)

    stamps = (os.stat(os.path.join(_FOLDER, f"{name}.py")).st_mtime_ns for name in _modules())
    return cached("natives", f"{_FOLDER} {sum(stamps)}", collect)
