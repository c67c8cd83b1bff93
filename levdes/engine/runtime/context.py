"""One game in progress: what natives see and change."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from levdes.core.dice import Dice
from levdes.core.findings import Family, Finding, Severity, shortened
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.lua.binding import Native
from levdes.engine.lua.chunks import Chunk, from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.interpreter import Interpreter
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Origin
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.state.player import Player
from levdes.engine.state.usage import Used
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.headers import positions

T = TypeVar("T")

NOWHERE = Origin("", 0)
_MOST_REPEATS = 4


class Maps(Protocol):
    """All the maps that a game can draw on."""

    def all(self) -> Sequence[Summary]: ...
    def named(self, name: str) -> Summary | None: ...
    def tagged(self, tag: str) -> Sequence[Summary]: ...
    def subvaults(self, tag: str) -> Sequence[Summary]: ...
    def libraries(self) -> Sequence[str]: ...
    def mentioning(self, text: str) -> Sequence[DesFile]: ...
    def source(self, name: str) -> tuple[DesFile, MapSource] | None: ...


class NoMaps:
    """What a map can draw on while it is being loaded."""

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


@lru_cache(maxsize=32768)
def _parse(parser: Callable[[str, Game], Parsed[Any]], text: str, game: Game) -> Parsed[Any]:
    return parser(from_bytes(text), game)


class RollContext:
    def __init__(
        self,
        game: Game,
        maps: Maps,
        start_lua: Callable[["RollContext"], Interpreter],
        dice: Dice,
        place: Place,
        player: Player,
    ) -> None:
        self.game, self.maps, self.dice, self.place, self.player = game, maps, dice, place, player
        self._start_lua = start_lua
        self.interpreter: Interpreter | None = None
        self.loading = False
        """True while the game would be reading its files, with no character and no level."""
        self.skimming = False
        """True while loading only for what selection needs, which no legend bears on."""
        self.traced = True
        """Whether to keep steps, source lines, markers and properties. Tallies need none."""
        self.looks = True
        """Whether to keep colours and tiles."""
        self.level: Any = None
        """The level being built or walked, if there is one."""
        self.parameters: list[str] = []
        self.used = Used()
        self.drafts: list[Draft] = []
        """The maps that are running, outermost first."""
        self.built: dict[str, Draft] = {}
        """The latest finished draft of each map, whose hooks and epilogue may yet run."""
        self.markers: list[Any] = []
        """The Lua tables of markers, by handle."""
        self.preludes: set[str] = set()
        self.problems: list[Finding] = []
        self.approximate: dict[str, None] = {}
        self.asked: set[str] = set()
        self.header: Origin | None = None
        """The header that is running, when it runs without Lua."""
        self._states: dict[type, Any] = {}

    @property
    def lua(self) -> Interpreter:
        """Started at first need: many maps have no Lua at all."""
        return self.interpreter or self._start_lua(self)

    def state(self, kind: type[T]) -> T:
        """This game's one instance of a class, for natives to keep things in."""
        if kind not in self._states:
            self._states[kind] = kind()
        state: T = self._states[kind]
        return state

    def call(self, function: Any, *arguments: Any) -> tuple[Any, ...]:
        """Call a Lua function. Raises LuaError, which `finding` can describe."""
        header, self.header = self.header, None
        try:
            return self.lua.call(function, *arguments)
        finally:
            self.header = header

    def evaluate(self, code: str) -> tuple[Any, ...]:
        """Run a piece of Lua that belongs to no file."""
        return self.call(self.lua.compile(Chunk("", 1, code)))

    def dispatch(self, native: Native, arguments: list[Any]) -> Any:
        name, module = native.name, native.module
        if module == "you":
            self.asked.add(name)
        elif self.dice.watched and module in ("crawl", "math"):
            self.dice.line = self.origin().line
        elif self.traced and self.drafts and (module == "dgn" or name == "column:[]="):
            return self._trace(native, arguments)
        return native.function(self, *arguments)

    def _trace(self, native: Native, arguments: list[Any]) -> Any:
        """Record a step if a native draws on the map and records none itself."""
        name, draft = native.name, self.drafts[-1]
        before, steps = draft.grid.cells[:], len(draft.steps)
        result = native.function(self, *arguments)
        if draft.grid.cells != before and len(draft.steps) == steps:
            draft.record(name[4:] if name.startswith("dgn.") else "mapgrd", "", b"", self.origin())
        return result

    def origin(self) -> Origin:
        """The line of a .des file that is running now."""
        found = self.header or (self.interpreter and self.interpreter.where())
        if found:
            return found
        source = self.drafts[-1].source if self.drafts else None
        return Origin(source.file, source.line) if source else NOWHERE

    def lacks(self, what: str) -> None:
        """Note something that levdes could not honour."""
        self.approximate[shortened(what)] = None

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
            self.problems.append(replace(finding, line=line, column=column, severity=severity))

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
