"""Frees the Lua states that nothing uses any more.

Each is part of a cycle, and holds megabytes that Python's collector cannot see and so ignores.
"""

import gc
from weakref import WeakSet

_MOST_DROPPED = 4


class LuaStates:
    def __init__(self) -> None:
        self._alive = WeakSet[object]()
        self._in_use = 0
        """How many the last collection left."""

    def add(self, state: object) -> None:
        if len(self._alive) > self._in_use + _MOST_DROPPED:
            gc.collect()
            self._in_use = len(self._alive)
        self._alive.add(state)


STATES = LuaStates()
