"""The maps that a game can draw on."""

from collections.abc import Sequence
from typing import Protocol

from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.des_file import DesFile, MapSource


class Maps(Protocol):
    selectors: dict[str, Selector]
    """By the tags that each knows the maps of. They are slow to make, and good for every game."""

    def all(self) -> Sequence[Summary]: ...
    def named(self, name: str) -> Summary | None: ...
    def tagged(self, tag: str) -> Sequence[Summary]: ...
    def subvaults(self, tag: str) -> Sequence[Summary]: ...
    def libraries(self) -> Sequence[str]: ...
    def mentioning(self, text: str) -> Sequence[DesFile]: ...
    def source(self, name: str) -> tuple[DesFile, MapSource] | None: ...


class NoMaps:
    """What a map can draw on while it is being loaded."""

    def __init__(self) -> None:
        self.selectors: dict[str, Selector] = {}

    def all(self) -> list[Summary]:
        return []

    def named(self, name: str) -> None:
        return None

    def tagged(self, tag: str) -> list[Summary]:
        return []

    def subvaults(self, tag: str) -> list[Summary]:
        return []

    def libraries(self) -> list[str]:
        return []

    def mentioning(self, text: str) -> list[DesFile]:
        return []

    def source(self, name: str) -> None:
        return None
