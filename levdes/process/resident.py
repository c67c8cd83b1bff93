"""Objects that live in a worker from one call to the next, such as a loaded game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar, cast

from levdes.core.limits import Stopwatch

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class _Resident:
    make: Callable[..., object]
    arguments: tuple[object, ...]


def resident(make: Callable[P, T], *arguments: P.args, **_: P.kwargs) -> T:
    """An argument for a worker's call, which the worker replaces with `make(*arguments)`.

    It keeps that object until `make` comes with other arguments. Only pass this on: here, it is
    not the object that its type says.
    """
    return cast(T, _Resident(make, arguments))


STOPWATCH = resident(Stopwatch)
"""The one that the worker watches, to end itself when a roll overruns."""


class Residents:
    """Those of one worker."""

    def __init__(self) -> None:
        self._kept: dict[Callable[..., object], tuple[_Resident, object]] = {}

    def resolve(self, argument: T) -> T:
        if not isinstance(argument, _Resident):
            return argument
        kept = self._kept.get(argument.make)
        if not kept or kept[0] != argument:
            made = argument.make(*map(self.resolve, argument.arguments))
            kept = self._kept[argument.make] = argument, made
        return cast(T, kept[1])
