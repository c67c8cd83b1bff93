"""Makes many rolls of one map quickly, by not running its Lua again where its course is known.

Each roll starts from the same Lua state, so what the Lua does next depends on nothing but what the
natives have told it so far. The calls of earlier rolls are kept as a tree that forks at each
result. A later roll makes the same calls from Python. At a result that is new, or at anything
unusual, it is made afresh with Lua.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from levdes.core.dice import Dice, Seed
from levdes.engine.game.model.places import Place
from levdes.engine.lua.binding import Native, Natives
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.interpreter import Caller
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Roll
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.phases import NeedsLua, Replay, program_of
from levdes.engine.runtime.translate import Call
from levdes.engine.specs.base import SpecError

_MOST_CALLS = 50_000
_DETAIL = Detail(looks=False, steps=False, spawns=True)
_NEEDLESS = frozenset(
    "dgn.colour dgn.tile dgn.ftile dgn.rtile dgn.fheight dgn.kprop dgn.name dgn.mapgrd_table"
    " dgn.is_validating dgn.dgn_event_type dgn.dgn_event_is_global dgn.dgn_event_is_position"
    " crawl.game_started crawl.split crawl.trim you.in_branch you.branch you.where you.depth"
    " you.absdepth".split()
)
"""At one place these always answer alike, and change nothing in a roll with no looks or steps."""


@dataclass(slots=True)
class _Call:
    function: Callable[..., Any]
    takes_map: bool
    arguments: tuple[Any, ...]
    after: dict[str | None, "_Call | None"] = field(default_factory=dict)
    """By its result. None is the end of the map."""


class Replayer:
    """Gives the very rolls that `Roller.roll` does, with no looks and no steps."""

    def __init__(self, roller: Roller, name: str, place: Place, rolls: int) -> None:
        """`rolls` is how many are wanted, of which a tenth may be spent on learning in vain."""
        self._roller, self._name, self._place = roller, name, place
        self._tree: dict[str | None, _Call | None] = {}
        self._room, self._patience = _MOST_CALLS, rolls // 10

    def roll(self, seed: Seed, new_dice: Callable[[Seed], Dice] = Dice) -> Roll:
        if self._patience <= 0:
            return self._roller.roll(
                self._name, new_dice(seed), self._place, looks=False, spawns=True, traced=False
            )
        if self._tree and (roll := self._replayed(new_dice(seed))):
            self._patience += 1
            return roll
        self._patience -= 1
        return self._recorded(new_dice(seed))

    def _new_game(self, dice: Dice) -> RollContext:
        ctx = self._roller.new_game(dice)
        ctx.state.place, ctx.detail = self._place, _DETAIL
        return ctx

    def _replayed(self, dice: Dice) -> Roll | None:
        ctx = self._new_game(dice)
        ctx.lua_source = Replay(ctx.natives, ctx.stopwatch, self._follow)
        try:
            roll = self._roller.build(self._name, ctx)
        except NeedsLua:
            return None
        return None if roll.problems or roll.approximate or roll.error else roll

    def _follow(self, ctx: RollContext, draft: Draft) -> None:
        call = self._tree[None]
        try:
            while call:
                if call.takes_map:
                    result = call.function(ctx, draft, *call.arguments)
                else:
                    result = call.function(ctx, *call.arguments)
                call = call.after.get(result if result is None else repr(result), _NOWHERE)
        except (LuaError, SpecError):
            raise NeedsLua from None

    def _recorded(self, dice: Dice) -> Roll:
        ctx, recorder = self._new_game(dice), _Recorder()
        found = ctx.maps.source(self._name)
        summary = self._roller.summary(self._name)
        if not found or summary.problems or summary.setup or summary.subvault_tags:
            self._patience = 0
            return self._roller.build(self._name, ctx)
        program = program_of(ctx, found[1])
        if program.calls is None:
            ctx.lua.listener = recorder.dispatch
        else:
            recorder.add_headers(ctx.natives, program.calls)
        try:
            roll = self._roller.build(self._name, ctx)
        finally:
            if lua := ctx.lua_source.started:
                lua.listener = None
        is_plain = not (roll.problems or roll.error or roll.approximate or roll.subvaults)
        is_one_run = program.chunks.keys() <= {"main", "epilogue"}
        if not is_one_run or ctx.game.era.deferred_transforms:
            self._patience = 0
        elif is_plain and recorder.is_whole and len(recorder.calls) <= self._room:
            self._learn(recorder.calls)
        return roll

    def _learn(self, calls: list[tuple[_Call, str | None]]) -> None:
        forks, result = self._tree, None
        for call, next_result in calls:
            known = forks.setdefault(result, call)
            assert known
            self._room -= known is call
            forks, result = known.after, next_result
        forks[result] = None


def _leave(ctx: RollContext) -> NoReturn:
    raise NeedsLua


_NOWHERE = _Call(_leave, False, ())


class _Recorder:
    """Notes each native that one roll calls, with its result."""

    def __init__(self) -> None:
        self.calls: list[tuple[_Call, str | None]] = []
        self.is_whole = True
        """False once the Lua has done something that the calls alone would not repeat."""
        self._draft: Draft | None = None
        self._in_native = False

    def add_headers(self, natives: Natives, headers: tuple[Call, ...]) -> None:
        """For a map with no Lua, whose course no result can change."""
        needed = [(natives.find(n), text, at) for n, text, at in headers if n not in _NEEDLESS]

        def run(ctx: RollContext, draft: Draft) -> None:
            ctx = ctx.with_header(None)
            for native, text, ctx.header in needed:
                if native:
                    native.function(ctx, draft, text)

        self.calls.append((_Call(run, True, ()), None))

    def dispatch(self, caller: Caller, native: Native, arguments: Sequence[Any]) -> Any:
        assert isinstance(caller, RollContext)
        draft = caller.drafts[0] if len(caller.drafts) == 1 else None
        self._draft = self._draft or draft
        self.is_whole &= draft is not None and draft is self._draft and not self._in_native
        takes_map = bool(arguments) and arguments[0] is draft
        others = tuple(arguments[takes_map:])
        if native.name == "dgn.lua_marker" and draft:
            # Its function runs once for each cell, and all that it leaves is what that calls.
            self._add(_count_cells, True, others[:1], _count_cells(caller, draft, others[0]))
            return self._guarded(caller, native, arguments)
        self._in_native = True
        try:
            result = self._guarded(caller, native, arguments)
        finally:
            self._in_native = False
        if native.name not in _NEEDLESS:
            self._add(native.function, takes_map, others, result)
        self.is_whole &= native.name not in _NEEDLESS or _is_plain(others)
        return result

    def _guarded(self, caller: Caller, native: Native, arguments: Sequence[Any]) -> Any:
        try:
            return caller.dispatch(native, arguments)
        except BaseException:  # which Lua may catch
            self.is_whole = False
            raise

    def _add(
        self, function: Callable[..., Any], takes_map: bool, arguments: tuple[Any, ...], result: Any
    ) -> None:
        self.is_whole &= len(self.calls) < _MOST_CALLS and _is_plain((arguments, result))
        if self.is_whole:
            call = _Call(function, takes_map, arguments)
            self.calls.append((call, result if result is None else repr(result)))


def _count_cells(ctx: RollContext, draft: Draft, key: str) -> int:
    return len(draft.grid.find(key.encode("latin-1")))


def _is_plain(value: Any) -> bool:
    """Whether it holds no object of Lua's or of one roll's."""
    if isinstance(value, dict):
        return all(map(_is_plain, value.items()))
    if type(value) in (tuple, list):
        return all(map(_is_plain, value))
    return value is None or type(value) in (str, int, float, bool)
