"""One sandboxed Lua state."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from levdes.core import limits
from levdes.core.limits import Stopwatch
from levdes.core.origin import Origin
from levdes.engine.lua.binding import Native, Natives
from levdes.engine.lua.chunks import Chunk, from_bytes
from levdes.engine.lua.dropped_states import STATES
from levdes.engine.lua.faults import Halt, LuaError, PastLimit
from levdes.engine.lua.values import Values

_POSITION = re.compile(r"des#(\d+):(\d+): ")
_OWN_POSITION = re.compile(r'\[string "<python>"\]:\d+: ')
# The worker has 512 MB in all, and Python needs its share.
_LUA_BYTES = (limits.ROLL_MEGABYTES - 128) * 1024 * 1024
_FIRST_CALLER = 4
"""On Lua's stack, above `where` itself, Python and the sandbox's way into Python."""


class Caller(Protocol):
    """On whose behalf Lua is running."""

    @property
    def stopwatch(self) -> Stopwatch: ...
    def dispatch(self, native: Native, arguments: Sequence[Any]) -> Any: ...
    def lacks(self, what: str) -> None: ...


@cache
def _own_code(name: str) -> str:
    return Path(__file__).with_name(name).read_text("latin-1")


def _refuse_attribute(*_: Any) -> None:
    raise AttributeError("Lua may not look inside Python objects")


class Interpreter:
    def __init__(
        self,
        version: str,
        natives: Natives,
        names: Sequence[str],
        read_library: Callable[[str], str | None],
        caller: Caller,
    ) -> None:
        """`names` are the functions that Lua is to see, whether or not `natives` has them."""
        self._table, self._names, self._read_library = natives, list(names), read_library
        self.caller, self._stopwatch = caller, caller.stopwatch
        STATES.add(self)
        lupa = import_module("lupa.lua" + version.replace(".", ""))
        self._lupa_error = lupa.LuaError
        self._runtime = lupa.LuaRuntime(
            encoding="latin-1",
            source_encoding="latin-1",
            register_eval=False,
            register_builtins=False,
            attribute_filter=_refuse_attribute,
            unpack_returned_tuples=True,
            max_memory=_LUA_BYTES,
        )
        self._natives: dict[int, Native] = {}
        self._files: list[str] = []
        self._origins: dict[object, Origin] = {}
        self._chunks: WeakKeyDictionary[Chunk, Any] = WeakKeyDictionary()
        self._library: dict[str, Any] = {}
        self._raised: BaseException | None = None
        self.listener: Callable[[Caller, Native, Sequence[Any]], Any] | None = None
        """If set, it is given each call of a native, to pass on to the caller."""
        self._depth = 0
        self._touched = False
        hooks = self._call_native, self._is_overdue, self._compile_library, self._compile_text
        self._host = self._runtime.execute(_own_code("sandbox.lua"), *hooks)
        self._call, self._where = self._host.call, self._host.where
        self._snapshot = self._runtime.execute(_own_code("snapshot.lua"), self._host)
        self.globals = self._host.raw_globals
        self.values = Values(
            self._runtime, lupa.lua_type, self._host, self._define_class, natives.load_all
        )
        self._host.install(" ".join(self._names))

    def order_keys(self) -> None:
        """Make `pairs` go through a table in the same order in every process."""
        self.run_own(_own_code("key_order.lua"))

    def run_own(self, code: str, *arguments: Any) -> Any:
        """Run Lua of levdes's own, which is given the sandbox's inner functions first."""
        return self._runtime.execute(code, self._host, *arguments)

    def remember(self) -> None:
        """Make the present state the one that `restore` goes back to."""
        self._snapshot.take()
        self.values.remember()
        self._touched = False

    def restore(self, narrow: bool) -> bool:
        """Undo all since `remember`; False if that cannot be done.

        `narrow` says that other Lua is to run now, so that what the last reached is no guide.
        """
        self._host.halt(False)  # or a halt that no call has reported would end the next game
        if self._touched and not self._snapshot.restore():
            return False
        if narrow:
            self._snapshot.narrow()
        self.values.forget()
        self._raised, self._touched = None, False
        return True

    def where(self) -> Origin | None:
        found: tuple[int, int] | None = self._where(_FIRST_CALLER)
        if origin := self._origins.get(found):
            return origin
        return found and self._origins.setdefault(found, Origin(self._files[found[0]], found[1]))

    def sort_key(self, value: Any) -> str:
        """The same in every process."""
        kind = self.values.type_of(value)
        return (
            str(self._host.describe(value)) if kind in ("function", "table") else f"{kind} {value}"
        )

    def compile(self, chunk: Chunk) -> Any:
        if chunk not in self._chunks:
            if chunk.file not in self._files:
                self._files.append(chunk.file)
            name = f"=des#{self._files.index(chunk.file)}"
            self._chunks[chunk] = self._load("\n" * (chunk.line - 1) + chunk.code, name)
        return self._chunks[chunk]

    def call(self, caller: Caller, function: Any, *arguments: Any) -> tuple[Any, ...]:
        """The results of a Lua function. Raises LuaError, or a Halt from a native."""
        return self.enter(caller, self._call, function, *arguments)

    def enter(self, caller: Caller, entry: Any, *arguments: Any) -> tuple[Any, ...]:
        """As `call`, for Lua of levdes's own that ends in the sandbox's `call`."""
        self._touched = True
        self._depth += 1
        outer, self.caller = self.caller, caller
        self._stopwatch.start("", "", 0)
        try:
            outcome = entry(*map(self.values.to_lua, arguments))
        except (self._lupa_error, MemoryError) as error:
            outcome = False, str(error) or "not enough memory"
        finally:
            self._stopwatch.stop()
            self._depth -= 1
            self.caller = outer
        if outcome is True:
            return ()
        if outcome[0]:
            return tuple(outcome[1:])
        raise self._failure(*outcome[1:])

    def _failure(self, message: Any, file: Any = None, line: Any = None) -> BaseException:
        origin = Origin(self._files[file], line) if line else None
        raised, message = self._raised, str(message)
        if raised and not (type(raised) is LuaError and not message.endswith(raised.message)):
            self._raised = None
            self._host.halt(False)
            if isinstance(raised, LuaError) and not raised.origin:
                raised.origin = origin
            return raised
        if "not enough memory" in message:
            return PastLimit(limits.TOO_BIG, origin)
        return self._located(message, origin)

    def _located(self, message: str, origin: Origin | None, **kind: Any) -> LuaError:
        message = _OWN_POSITION.sub("", message)
        match = _POSITION.match(message)
        if match and int(match[1]) < len(self._files):
            origin = Origin(self._files[int(match[1])], int(match[2]))
        return LuaError(from_bytes(_POSITION.sub("", message)), origin, **kind)

    def _load(self, code: str, name: str) -> Any:
        try:
            compiled = self._host.compile(code, name)
        except MemoryError:
            raise PastLimit(limits.TOO_BIG) from None
        if isinstance(compiled, tuple):
            raise self._located(compiled[1], None, rule="lua-syntax", family="syntax")
        return compiled

    def _is_overdue(self) -> bool:
        if not self._depth or self._stopwatch.elapsed() < limits.ROLL_SECONDS:
            return False
        self._raised = PastLimit(limits.TOO_SLOW)
        return True

    def _call_native(self, index: int, handle: int | None, *given: Any) -> Any:
        """`handle` stands for the first argument, if that is a Python object."""
        to_lua = self.values.to_lua
        try:
            native = self._natives.get(index) or self._resolve(index)
            arguments = self.values.arguments(native, handle, given)
            if self.listener:
                result = self.listener(self.caller, native, arguments)
            else:
                result = self.caller.dispatch(native, arguments)
            if result is None:
                return True
            return (True, *map(to_lua, result)) if type(result) is tuple else (True, to_lua(result))
        except BaseException as error:
            return self._refuse(error, self._names[index])

    def _refuse(self, error: BaseException, name: str) -> tuple[bool, str]:
        """Lua gets a message. An exception object would be a way into Python."""
        if isinstance(error, RecursionError):
            error = LuaError("stack overflow")
        elif isinstance(error, MemoryError):
            error = PastLimit(limits.TOO_BIG)
        elif isinstance(error, self._lupa_error):
            error = self._located(str(error), None)
        elif not isinstance(error, LuaError | Halt):
            error.add_note(f"in {name}")
        self._raised = error
        if isinstance(error, Halt) or not isinstance(error, LuaError):
            self._host.halt(True)
        return False, self.values.to_lua(str(error))

    def _compile_library(self, name: Any, nesting: int = 0) -> tuple[bool, Any]:
        try:
            if nesting >= limits.NESTING:
                raise PastLimit(f"require is nested past the limit of {limits.NESTING}")
            name = str(name)
            if name not in self._library:
                code = self._read_library(name)
                self._library[name] = self._load(code or "", f"={name}")
            return True, self._library[name]
        except BaseException as error:
            return self._refuse(error, "require")

    def _compile_text(self, code: Any) -> tuple[Any, ...]:
        try:
            return True, self._load(str(code), "=string")
        except LuaError as error:
            return True, None, self.values.to_lua(error.message)

    def _resolve(self, index: int) -> Native:
        """A native that the game has and levdes lacks makes the roll approximate."""
        name = self._names[index]

        def note(caller: Caller) -> None:
            caller.lacks(name)

        native = self._natives[index] = self._table.find(name) or Native(name, note)
        return native

    def _define_class(self, name: str) -> Any:
        """The Lua function that makes a handle of this class."""
        methods: dict[str, Any] = {}
        fields: dict[str, Any] = {}
        for full in sorted(n for n in self._table.names if n.startswith(f"{name}:")):
            self._names.append(full)
            member = full.removeprefix(f"{name}:")
            table = fields if member.startswith(":") else methods
            table[member.removeprefix(":")] = self._host.native(len(self._names) - 1)
        indexers = methods.pop("[]", None), methods.pop("[]=", None)
        return self._host["class"](*map(self._runtime.table_from, (methods, fields)), *indexers)
