"""Declares natives: the functions that the game's C++ gives to Lua.

    @native("dgn.width")
    def width(ctx: RollContext, draft: Draft) -> int: ...

Arguments are checked and converted as the game does it, going by their annotations: `int`
(truncated), `float`, `str`, `bool`, `Table`, a class named by `lua_class`, any of these `| None`,
or `Any` for the value as it is. A tuple is several results; lists and dicts become tables.

`"marker:pos"` is a method of a `lua_class`, and `"monster::name"` is read as a field. `"x:[]"` and
`"x:[]="` index one. Strings are bytes, one to a character.
"""

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from types import NoneType, UnionType
from typing import Any, NewType, Protocol, TypeVar, Union, get_args, get_origin

from levdes.engine.lua.faults import LuaError

F = TypeVar("F", bound=Callable[..., Any])

Table = NewType("Table", dict[Any, Any])
"""A Lua table, copied one level deep."""


@dataclass(frozen=True)
class Parameter:
    kind: Any
    optional: bool
    default: Any = None


@dataclass
class Native:
    name: str
    function: Callable[..., Any]

    @cached_property
    def module(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def parameters(self) -> tuple[list[Parameter], Parameter | None]:
        """Those after the context, and the one for any further arguments."""
        _, *given = inspect.signature(self.function).parameters.values()
        fixed = [_parameter(each) for each in given if each.kind is not each.VAR_POSITIONAL]
        return fixed, _parameter(given[-1]) if len(fixed) < len(given) else None

    @cached_property
    def first_type(self) -> Any:
        fixed, rest = self.parameters
        return fixed[0].kind if fixed else rest and rest.kind

    @cached_property
    def exact_types(self) -> list[tuple[Any, ...]]:
        """The types of the usual calls whose arguments need no converting."""
        fixed, rest = self.parameters
        types = tuple(parameter.kind for parameter in fixed)
        return [(*types, rest.kind), types] if rest else [types]


def _parameter(declared: inspect.Parameter) -> Parameter:
    annotation, has_default = declared.annotation, declared.default is not declared.empty
    default = declared.default if has_default else None
    if get_origin(annotation) not in (Union, UnionType):
        return Parameter(annotation, has_default or annotation in (Any, bool), default)
    kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
    optional = has_default or NoneType in get_args(annotation)
    return Parameter(kinds[0] if len(kinds) == 1 else Any, optional, default)


class Natives(Hashable, Protocol):
    """The natives that one game has from levdes."""

    @property
    def names(self) -> frozenset[str]: ...
    def find(self, name: str) -> Native | None: ...
    def load_all(self) -> None: ...


NATIVES: dict[str, Native] = {}
CLASSES: dict[type, str] = {}


def native(*names: str) -> Callable[[F], F]:
    def declare(function: F) -> F:
        for name in names:
            if NATIVES.setdefault(name, Native(name, function)).function is not function:
                raise ValueError(f"the native {name} is declared twice")
        return function

    return declare


def whole(value: Any) -> int:
    """A number that came as `Any`, without its fraction."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not isfinite(value):
        raise LuaError("a finite number is needed")
    return int(value)


def lua_class(kind: type, name: str) -> None:
    """Lets instances of a class cross to Lua and back, as opaque handles."""
    CLASSES[kind] = name


def declare_answers(module: str, answers: dict[str, Any]) -> None:
    """Natives that always say the same."""

    def declare(name: str, answer: Any) -> None:
        @native(f"{module}.{name}")
        def reply(ctx: Any) -> Any:
            return answer

    for name, answer in answers.items():
        declare(name, answer)
