"""One sandboxed Lua state, with the game's library and one file's prelude loaded."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

from levdes.core import limits
from levdes.core.limits import stopwatch
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Native
from levdes.engine.lua.chunks import Chunk, from_bytes
from levdes.engine.lua.faults import Halt, LuaError, PastLimit
from levdes.engine.lua.values import Values
from levdes.engine.natives.table import find_native, native_names
from levdes.engine.roll.result import Origin
from levdes.engine.runtime.lua_library import HERE, boot_files, read_library
from levdes.engine.specs.base import SpecError

_POSITION = re.compile(r"des#(\d+):(\d+): ")
_OWN_POSITION = re.compile(r'\[string "<python>"\]:\d+: ')
# The worker has 512 MB in all, and Python needs its share.
_LUA_BYTES = (limits.ROLL_MEGABYTES - 128) * 1024 * 1024

Dispatch = Callable[[Native, list[Any]], Any]


@cache
def _own_code(name: str) -> str:
    return (HERE.with_name("lua") / name).read_text("latin-1")


def _refuse_attribute(*_: Any) -> None:
    raise AttributeError("Lua may not look inside Python objects")


class Interpreter:
    """`dispatch` runs a native for the game in progress; `lacks` hears of each missing one."""

    def __init__(self, game: Game, dispatch: Dispatch, lacks: Callable[[str], None]) -> None:
        self._game, self.dispatch, self._lacks = game, dispatch, lacks
        lupa = import_module("lupa.lua" + game.era.lua.replace(".", ""))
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
        self.colours: set[str] = set()
        """Those that Lua has added to the game's own."""
        self._natives: dict[int, Native] = {}
        self._files: list[str] = []
        self._chunks: WeakKeyDictionary[Chunk, Any] = WeakKeyDictionary()
        self._library: dict[str, Any] = {}
        self._raised: BaseException | None = None
        self._first_colours: frozenset[str] = frozenset()
        self._depth = 0
        self._touched = False
        hooks = self._call_native, self._is_overdue, self._compile_library, self._compile_text
        self._host = self._runtime.execute(_own_code("sandbox.lua"), *hooks)
        self._call, self._where = self._host.call, self._host.where
        self._snapshot = self._runtime.execute(_own_code("snapshot.lua"), self._host)
        self.globals = self._host.raw_globals
        self.values = Values(self._runtime, lupa.lua_type, self._host, self._define_class)
        self._install_natives()
        self._runtime.execute(_own_code("key_order.lua"), self._host)

    def boot(self) -> None:
        for name in boot_files(self._game):
            self.call(self.globals.require, name)
        self.environment = self._runtime.execute(
            _own_code("../runtime/environment.lua"), self._host, self._lacks
        )
        if not self._game.dat:
            self.environment.allow_stand_ins()

    def remember(self) -> None:
        """Make the present state the one that `restore` goes back to."""
        self._snapshot.take()
        self.values.remember()
        self._first_colours, self._touched = frozenset(self.colours), False

    def restore(self, narrow: bool) -> bool:
        """Undo all since `remember`; False if that cannot be done.

        `narrow` says that other Lua is to run now, so that what the last reached is no guide.
        """
        if self._touched and not self._snapshot.restore():
            return False
        if narrow:
            self._snapshot.narrow()
        self.values.forget()
        self.colours, self._raised, self._touched = set(self._first_colours), None, False
        return True

    def where(self) -> Origin | None:
        found = self._where()
        return Origin(self._files[found[0]], found[1]) if found else None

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

    def call(self, function: Any, *arguments: Any) -> tuple[Any, ...]:
        """The results of a Lua function. Raises LuaError, or a Halt from a native."""
        self._touched = True
        self._depth += 1
        stopwatch.start("", "", 0)
        try:
            outcome = self._call(function, *map(self.values.to_lua, arguments))
        except (self._lupa_error, MemoryError) as error:
            outcome = False, str(error) or "not enough memory"
        finally:
            stopwatch.stop()
            self._depth -= 1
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
        if not self._depth or stopwatch.elapsed() < limits.ROLL_SECONDS:
            return False
        self._raised = PastLimit(limits.TOO_SLOW)
        return True

    def _call_native(self, index: int, *given: Any) -> tuple[Any, ...]:
        to_lua = self.values.to_lua
        try:
            native = self._natives.get(index) or self._resolve(index)
            result = self.dispatch(native, self.values.arguments(native, given))
            if result is None:
                return (True,)
            return (True, *map(to_lua, result)) if type(result) is tuple else (True, to_lua(result))
        except BaseException as error:
            return self._refuse(error, self._names[index])

    def _refuse(self, error: BaseException, name: str) -> tuple[bool, str]:
        """Lua gets a message. An exception object would be a way into Python."""
        if isinstance(error, SpecError):
            error = LuaError(from_bytes(error.message), None, error.rule, "syntax")
        elif isinstance(error, RecursionError):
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
                code = read_library(self._game, name)
                self._library[name] = self._load(code or "", f"={name}")
            return True, self._library[name]
        except BaseException as error:
            return self._refuse(error, "require")

    def _compile_text(self, code: Any) -> tuple[Any, ...]:
        try:
            return True, self._load(str(code), "=string")
        except LuaError as error:
            return True, None, self.values.to_lua(error.message)

    def _install_natives(self) -> None:
        self._names = list(_module_members(self._game))
        self._host.install(" ".join(self._names))
        self._runtime.execute(_own_code("../runtime/control.lua"), self._host)

    def _resolve(self, index: int) -> Native:
        """A native that the game has and levdes lacks makes the roll approximate."""
        name = self._names[index]

        def note(ctx: Any) -> None:
            self._lacks(name)

        native = self._natives[index] = find_native(name) or Native(name, note)
        return native

    def _define_class(self, name: str) -> Any:
        """The Lua function that makes a handle of this class."""
        methods: dict[str, Any] = {}
        fields: dict[str, Any] = {}
        for full in sorted(n for n in native_names() if n.startswith(f"{name}:")):
            self._names.append(full)
            member = full.removeprefix(f"{name}:")
            table = fields if member.startswith(":") else methods
            table[member.removeprefix(":")] = self._host.native(len(self._names) - 1)
        indexers = methods.pop("[]", None), methods.pop("[]=", None)
        return self._host["class"](*map(self._runtime.table_from, (methods, fields)), *indexers)


@lru_cache(maxsize=8)
def _module_members(game: Game) -> tuple[str, ...]:
    """Natives must be real entries of their tables, since the library goes through them all."""
    theirs = (f"{module}.{name}" for module, names in game.natives.items() for name in names)
    return tuple(sorted(name for name in native_names().union(theirs) if ":" not in name))
