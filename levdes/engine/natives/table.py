"""The functions that the game's C++ gives to Lua. Each module declares its own with `@native`.

Most maps need only the header natives. The others would double the time that levdes takes to start,
so they are imported when one is first called.
"""

import os
from functools import cache
from importlib import import_module

from levdes.engine.game.cache import cached
from levdes.engine.lua.binding import NATIVES, Native

_ENGINE = os.path.dirname(__file__)


def _modules() -> dict[str, str]:
    files = (file for file in sorted(os.listdir(_ENGINE)) if file.endswith(".py"))
    return {f"{__package__}.{file[:-3]}": os.path.join(_ENGINE, file) for file in files}


@cache
def load_natives() -> None:
    for name in _modules():
        import_module(name)


@cache
def _core_names() -> frozenset[str]:
    load_natives()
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

    stamps = (os.stat(path).st_mtime_ns for path in _modules().values())
    return cached("natives", f"{_ENGINE} {sum(stamps)}", collect)
