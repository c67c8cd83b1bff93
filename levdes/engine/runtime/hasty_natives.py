"""A game's natives without the slowest drawing, for when only a map's size and tags are wanted."""

from typing import Any

from levdes.engine.lua.binding import Native, Natives
from levdes.engine.runtime.context import RollContext

_LEFT_OUT = frozenset(
    f"dgn.{name}"
    for name in (
        "add_pools add_windows connect_adjacent_rooms delve remove_isolated_glyphs smear_map"
        " spotty_map widen_paths"
    ).split()
)
"""They change cells by chance, answer nothing, and leave the map's size alone."""


class HastyNatives:
    def __init__(self, natives: Natives) -> None:
        self._natives = natives

    @property
    def names(self) -> frozenset[str]:
        return self._natives.names

    def find(self, name: str) -> Native | None:
        return Native(name, _do_nothing) if name in _LEFT_OUT else self._natives.find(name)

    def load_all(self) -> None:
        self._natives.load_all()


def _do_nothing(ctx: RollContext, *arguments: Any) -> None:
    pass
