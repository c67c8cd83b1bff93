"""Converts values between Lua and natives. No Python object ever crosses into Lua."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from levdes.engine.lua.binding import CLASSES, Native, Parameter, Table
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.lua.faults import LuaError

_INTEGER_RANGE = 1 << 62


class Values:
    def __init__(
        self,
        runtime: Any,
        lua_type: Callable[[Any], str | None],
        host: Any,
        define_class: Callable[[str], Callable[[int], Any]],
        load_classes: Callable[[], None],
    ) -> None:
        self._runtime, self._lua_type, self._handles = runtime, lua_type, host.handles
        self._reveal_all = host.reveal_all
        self._constructor = cache(define_class)
        self._load_classes = load_classes
        self._as_they_are = {type(None), bool, float, type(host), type(host.call)}
        self._objects: list[Any] = []
        self._wrapped: dict[int, Any] = {}
        self._kept: tuple[list[Any], dict[int, Any]] = [], {}

    def remember(self) -> None:
        """Handles that a library or a prelude holds must outlast every roll."""
        self._kept = self._objects.copy(), self._wrapped.copy()

    def forget(self) -> None:
        self._objects, self._wrapped = self._kept[0].copy(), self._kept[1].copy()

    def type_of(self, value: Any) -> str:
        """As Lua's `type` would say."""
        if value is None:
            return "nil"
        if isinstance(value, bool):
            return "boolean"
        if isinstance(value, int | float):
            return "number"
        return "string" if isinstance(value, str) else self._lua_type(value) or "userdata"

    def to_lua(self, value: Any) -> Any:
        kind = type(value)
        if kind in self._as_they_are:
            return value
        if isinstance(value, str):
            return value if value.isascii() or max(value) <= "\xff" else to_bytes(value)
        if isinstance(value, int):
            return value if abs(value) < _INTEGER_RANGE else float(value)
        if kind in CLASSES:
            if id(value) not in self._wrapped:
                self._wrapped[id(value)] = self._constructor(CLASSES[kind])(len(self._objects))
                self._objects.append(value)
            return self._wrapped[id(value)]
        if isinstance(value, list | tuple):
            return self._runtime.table_from([self.to_lua(item) for item in value])
        if isinstance(value, dict):
            pairs = {self.to_lua(key): self.to_lua(item) for key, item in value.items()}
            return self._runtime.table_from(pairs)
        if self._lua_type(value):
            return value
        self._load_classes()
        if kind in CLASSES:
            return self.to_lua(value)
        raise TypeError(f"a {kind.__name__} cannot be given to Lua")

    def object_of(self, value: Any) -> Any:
        """The Python object behind a handle, or None."""
        handle = self._handles[value] if self._lua_type(value) == "table" else None
        return None if handle is None or handle >= len(self._objects) else self._objects[handle]

    def fields(self, table: Any) -> dict[Any, Any]:
        """A Lua table, copied one level deep."""
        return dict(self._reveal_all(table).items())

    def arguments(self, native: Native, handle: int | None, given: Sequence[Any]) -> Sequence[Any]:
        """`handle` is that of an object which comes before the others."""
        if handle is not None:
            given = self._objects[handle] if handle < len(self._objects) else None, *given
        if tuple(map(type, given)) in native.exact_types:
            return given
        fixed, rest = native.parameters
        if handle is not None and native.first_type is not type(given[0]):
            given = self.to_lua(given[0]), *given[1:]
        spare = len(given) - len(fixed)
        parameters = fixed + [rest] * spare if rest else fixed
        values = [*given[: len(parameters)], *(None,) * -spare]
        for index, value in enumerate(values):
            if type(value) is not parameters[index].kind:
                values[index] = self._convert(value, parameters[index], native.name, index)
        return values

    def _convert(self, value: Any, parameter: Parameter, name: str, index: int) -> Any:
        kind = parameter.kind
        if value is None and parameter.optional:
            return False if kind is bool and parameter.default is None else parameter.default
        if kind in CLASSES:
            found = self.object_of(value)
            if isinstance(found, kind):
                return found
        elif kind is Any:
            return value
        elif kind is bool:
            return value is not None
        elif kind is Table:
            if self._lua_type(value) == "table":
                return self.fields(value)
        elif (converted := _coerce(value, kind)) is not None:
            return converted
        wanted = CLASSES.get(kind) or {str: "string", Table: "table"}.get(kind, "number")
        got = self.type_of(value)
        raise LuaError(f"argument {index + 1} of {name} must be a {wanted}, not {got}")


def _coerce(value: Any, kind: type) -> Any:
    """Lua turns numbers into strings and back, and the game drops fractions."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if kind is str:
        return str(value) if isinstance(value, int) else f"{value:.14g}"
    try:
        number = float(value)
    except ValueError:
        return None
    # C's cast makes 0 of what is no number, or too big a one.
    return number if kind is float else int(number) if abs(number) < _INTEGER_RANGE else 0
