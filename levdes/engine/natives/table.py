"""All the natives, as the table that the runtime is given.

A module declares its own with `@native`, and is listed here. Most maps need only the common ones.
The others would double the time that levdes takes to start, so they are imported at first need.
"""

import os
from functools import cache

from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import NATIVES, Native


@cache
def _import_common() -> frozenset[str]:
    from levdes.engine.natives import (  # noqa: F401
        assumptions,
        crawl_game,
        crawl_random,
        crawl_text,
        dgn_glyphs,
        dgn_identity,
        dgn_legend,
        dgn_level,
        dgn_transforms,
        persist,
        you,
    )

    return frozenset(NATIVES)


def _import_all() -> dict[str, Native]:
    """Gives the early forms of those that changed."""
    _import_common()
    from levdes.engine.natives import (  # noqa: F401
        builtin_support,
        dgn_build,
        dgn_build_early,
        dgn_clouds,
        dgn_events,
        dgn_grid,
        dgn_items,
        dgn_layouts,
        dgn_looks,
        dgn_maps,
        dgn_markers,
        dgn_mons,
        dgn_subvaults,
        feat,
        feature_numbers,
        grid_copies,
        lua_objects,
        walker,
    )

    return dgn_build_early.EARLY_FORMS


@cache
def native_names() -> frozenset[str]:
    def collect() -> list[str]:
        _import_all()
        return sorted(NATIVES)

    folder = os.path.dirname(__file__)
    stamp = sum(entry.stat().st_mtime_ns for entry in os.scandir(folder) if entry.is_file())
    return frozenset(cached("natives", f"{folder} {stamp}", collect))


class NativeTable:
    def __init__(self, game: Game) -> None:
        self._early = game.era.deferred_transforms
        self._found: dict[str, Native | None] = {}

    @property
    def names(self) -> frozenset[str]:
        return native_names()

    def find(self, name: str) -> Native | None:
        if name not in self._found:
            is_rare = name not in _import_common() and name in self.names
            early = _import_all() if is_rare else {}
            self._found[name] = early[name] if self._early and name in early else NATIVES.get(name)
        return self._found[name]

    def load_all(self) -> None:
        _import_all()
