"""The functions that the game's C++ gives to Lua. Each module declares its own with `@native`."""

import os
from functools import cache
from importlib import import_module


@cache
def load_natives() -> None:
    for name in sorted(os.listdir(os.path.dirname(__file__))):
        if name.endswith(".py") and not name.startswith("_"):
            import_module(f"{__name__}.{name[:-3]}")
