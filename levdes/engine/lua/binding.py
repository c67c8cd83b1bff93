"""Declares natives: the functions that the game's C++ gives to Lua.

    @native("dgn.width")
    def width(play: Play, draft: Draft) -> int: ...

Arguments are checked and converted as the game does it, going by their annotations: `int`
(truncated), `float`, `str`, `bool`, `Table`, a class named by `lua_class`, any of these `| None`,
or `Any` for the value as it is. A tuple is several results; lists and dicts become tables.

`"marker:pos"` is a method of a `lua_class`, and `"monster::name"` is read as a field. `"x:[]"` and
`"x:[]="` index one. Strings are bytes, one to a character.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from types import NoneType, UnionType
from typing import Any, NewType, TypeVar, Union, get_args, get_origin

from levdes.engine.lua.faults import LuaError

F = TypeVar("F", bound=Callable[..., Any])

Table = NewType("Table", dict[Any, Any])
"""A Lua table, copied one level deep."""

_VARIADIC = 0x04  # of a code object's flags; `inspect` is slow to import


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
        """Those after the Play, and the one for any further arguments."""
        code, annotations = self.function.__code__, self.function.__annotations__
        names = code.co_varnames[1 : code.co_argcount]
        defaults = dict(zip(names[::-1], (self.function.__defaults__ or ())[::-1], strict=False))
        fixed = [_parameter(annotations[n], n in defaults, defaults.get(n)) for n in names]
        if not code.co_flags & _VARIADIC:
            return fixed, None
        rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        return fixed, _parameter(annotations[rest], False, None)


def _parameter(annotation: Any, has_default: bool, default: Any) -> Parameter:
    if get_origin(annotation) not in (Union, UnionType):
        return Parameter(annotation, has_default or annotation in (Any, bool), default)
    kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
    optional = has_default or NoneType in get_args(annotation)
    return Parameter(kinds[0] if len(kinds) == 1 else Any, optional, default)


NATIVES: dict[str, Native] = {}
CLASSES: dict[type, str] = {}


def native(*names: str) -> Callable[[F], F]:
    def declare(function: F) -> F:
        NATIVES.update({name: Native(name, function) for name in names})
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
