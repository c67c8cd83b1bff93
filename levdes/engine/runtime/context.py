"""What a running map can see and change. Every native is given one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from levdes.core.dice import Dice
from levdes.core.findings import Family, Finding, Severity, shortened
from levdes.core.limits import Stopwatch
from levdes.core.origin import NOWHERE, Origin
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Native, Natives
from levdes.engine.lua.chunks import Chunk, from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.draft import Draft
from levdes.engine.runtime.game_lua import GameLua
from levdes.engine.runtime.notes import Notes
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.state.game_state import GameState
from levdes.engine.state.maps_in_play import Maps
from levdes.engine.syntax.headers import positions

T = TypeVar("T")

_MOST_REPEATS = 4


@lru_cache(maxsize=4096)
def _parse(parser: Callable[[str, Game], Parsed[Any]], text: str, game: Game) -> Parsed[Any]:
    return parser(from_bytes(text), game)


class Detail(NamedTuple):
    """How much of a roll is worked out. Only `legend` ever changes its cells."""

    legend: bool = True
    """False for a load that only wants what selection needs."""
    looks: bool = True
    """Colours and tiles."""
    steps: bool = True
    """Steps, source lines, markers and properties. Tallies need none."""
    spawns: bool | None = None
    """Whether random monsters and bands are drawn. By default they are, along with `looks`."""


class LuaSource(Protocol):
    """One game's Lua, started at first need: many maps have none at all."""

    natives: Natives
    stopwatch: Stopwatch
    started: GameLua | None

    def start(self, ctx: "RollContext") -> GameLua: ...


@dataclass(slots=True, eq=False)
class RollContext:
    """Work that needs other dice, notes or parameters gets a context of its own, from a `with_`
    method. So nothing has to be put back afterwards. All contexts of one game share its `state`.
    """

    game: Game
    maps: Maps
    state: GameState
    lua_source: LuaSource
    dice: Dice
    detail: Detail
    notes: Notes
    drafts: list[Draft]
    """The maps that are running, outermost first."""
    loading: bool = False
    """True while the game would be reading its files, with no character and no level."""
    parameters: tuple[str, ...] = ()
    """What `dgn.map_parameters` says."""
    header: Origin | None = None
    """The header that is running, when it runs without Lua."""

    def _copy(self) -> "RollContext":
        # Ten times as quick as `replace`, and every roll makes a few.
        return RollContext(
            self.game,
            self.maps,
            self.state,
            self.lua_source,
            self.dice,
            self.detail,
            self.notes,
            self.drafts,
            self.loading,
            self.parameters,
            self.header,
        )

    def with_dice(self, dice: Dice) -> "RollContext":
        inner = self._copy()
        inner.dice = dice
        return inner

    def with_own_notes(self) -> "RollContext":
        """Its problems and gaps are kept apart. What it asks about still counts for this one."""
        inner = self._copy()
        inner.notes = Notes([], {}, self.notes.asked)
        return inner

    def with_header(self, header: Origin | None) -> "RollContext":
        inner = self._copy()
        inner.header = header
        return inner

    def with_parameters(self, parameters: Sequence[str]) -> "RollContext":
        """These are added to the ones in force."""
        inner = self._copy()
        inner.parameters = (*self.parameters, *parameters)
        return inner

    @property
    def lua(self) -> GameLua:
        return self.lua_source.started or self.lua_source.start(self)

    @property
    def natives(self) -> Natives:
        return self.lua_source.natives

    @property
    def stopwatch(self) -> Stopwatch:
        return self.lua_source.stopwatch

    def call(self, function: Any, *arguments: Any) -> tuple[Any, ...]:
        """Call a Lua function. Raises LuaError, which `finding` can describe."""
        return self.lua.call(self.with_header(None) if self.header else self, function, *arguments)

    def call_for(self, draft: Draft, name: str, *arguments: Any) -> tuple[Any, ...]:
        """Call a function of the library, with a draft as the map that Lua works on."""
        lua, draft.ran_lua = self.lua, True
        caller = self.with_header(None) if self.header else self
        return lua.enter(caller, lua.call_for, draft, name, *arguments)

    def evaluate(self, code: str) -> tuple[Any, ...]:
        """Run a piece of Lua that belongs to no file."""
        return self.call(self.lua.compile(Chunk("", 1, code)))

    def dispatch(self, native: Native, arguments: Sequence[Any]) -> Any:
        name, module = native.name, native.module
        if module == "you":
            self.notes.asked.add(name)
        elif self.dice.watched and module in ("crawl", "math"):
            self.dice.line = self.origin().line
        try:
            if self.detail.steps and self.drafts and (module == "dgn" or name == "column:[]="):
                return self._trace(native, arguments)
            return native.function(self, *arguments)
        except SpecError as error:
            raise LuaError(from_bytes(error.message), None, error.rule, "syntax") from None

    def _trace(self, native: Native, arguments: Sequence[Any]) -> Any:
        """Record a step if a native draws on the map and records none itself."""
        name, draft = native.name, self.drafts[-1]
        before, steps = draft.grid.cells[:], len(draft.steps)
        result = native.function(self, *arguments)
        if draft.grid.cells != before and len(draft.steps) == steps:
            draft.record(name[4:] if name.startswith("dgn.") else "mapgrd", "", b"", self.origin())
        return result

    def origin(self) -> Origin:
        """The line of a .des file that is running now."""
        lua = self.lua_source.started
        found = self.header or (lua and lua.where())
        if found:
            return found
        source = self.drafts[-1].source if self.drafts else None
        return Origin(source.file, source.line) if source else NOWHERE

    def lacks(self, what: str) -> None:
        """Note something that levdes could not honour."""
        self.notes.approximate[shortened(what)] = None

    def parse(self, parser: Callable[[str, Game], Parsed[T]], text: str) -> T:
        """Parse a spec, once, and report its unknown names. Raises SpecError."""
        parsed: Parsed[T] = _parse(parser, text, self.game)
        for name in parsed.unknown:
            if name.kind == "colour" and name.name in self.lua.colours:
                continue
            severity: Severity = "error" if name.certain else "warning"
            rule = "misread-spec" if name.kind == "value" else "unknown-name"
            self.report(rule, "bad-name", name.message, severity, (text, name.offset))
        return parsed.value

    def refuse(self, error: SpecError, text: str) -> None:
        """Report a bad spec and go on, so that one run finds all of them."""
        family: Family = "bad-name" if error.rule.startswith("unknown") else "syntax"
        self.report(error.rule, family, from_bytes(error.message), "error", (text, error.offset))

    def report(
        self,
        rule: str,
        family: Family,
        message: str,
        severity: Severity = "error",
        spec: tuple[str, int] | None = None,
    ) -> None:
        """Note a problem on the running line. `spec` is a text there, and an offset in it."""
        finding = self.finding(LuaError(message, None, rule, family))
        for line, column in self._pinpoint(finding, *spec) if spec else [(finding.line, 1)]:
            self.notes.problems.append(
                replace(finding, line=line, column=column, severity=severity)
            )

    def finding(self, error: LuaError) -> Finding:
        origin = error.origin if error.origin and error.origin.file else self.origin()
        return Finding(
            file=origin.file,
            line=origin.line,
            rule=error.rule,
            family=error.family,
            severity="error",
            message=error.message,
            map=self.drafts[0].name if self.drafts else None,
        )

    def _pinpoint(self, finding: Finding, text: str, offset: int) -> list[tuple[int, int]]:
        source, text = self.drafts[-1].source if self.drafts else None, from_bytes(text)
        if not source or source.file != finding.file:
            return [(finding.line, 1)]
        header = source.header_at(finding.line)
        if header and (found := positions(header, text, offset)):
            # Each repeat of a bad entry is run, and would report all the others again.
            return found[:_MOST_REPEATS]
        word = re.match(r"\S*", text[offset:])
        return [
            (finding.line, max(source.line_text(finding.line).find(word[0] if word else ""), 0) + 1)
        ]
