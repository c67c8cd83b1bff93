"""Keeps the preview up with the text: which map, seed and place, and the workers' last answers.

Data flows one way. Widgets call this class's methods, and never set what it holds. It changes the
ViewState and calls `changed`, and the widgets then draw what they read.
"""

import time
from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.core.dice import Seed
from levdes.core.findings import Finding
from levdes.preview.answer import PreviewAnswer, answer_request
from levdes.preview.background import BackgroundWork
from levdes.preview.failure import failure
from levdes.preview.request import Cause, ChosenMap, Request, Start
from levdes.preview.seeds import Seeds
from levdes.preview.view_state import ViewState
from levdes.process.latest import Dispatch, Job, LatestJobRunner
from levdes.process.worker import progress
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE

LATE = 0.5
"""Seconds without an answer, after which the user should know that one is coming."""


class PreviewController:
    def __init__(
        self,
        runner: LatestJobRunner,
        dispatch: Dispatch,
        start: Start,
        *,
        changed: Callable[[], None],
        rolled: Callable[[], None],
        idle: Callable[[Document], None],
        hints: bool,
    ) -> None:
        """`rolled` follows `changed` when the change is a worker's answer to a request.

        `idle` is given the text when the worker has time for other work on it.
        """
        self.runner, self._dispatch = runner, dispatch
        self._changed, self._rolled, self._idle = changed, rolled, idle
        self.background = BackgroundWork(dispatch, self._background_went_on, hints, runner)
        self.view_state = ViewState()
        self.seeds = Seeds(start.seed)
        self.place = start.place
        """The user's choice, for every map. None leaves each at its own."""
        self.latest: PreviewAnswer | None = None
        """Good or not; `view_state.answer` is the one on show."""
        self.error: Finding | None = None
        self.request: Request | None = None
        """The last one sent."""
        self.answered = True
        self.steps: list[str] = []
        """What the builder has begun for the level that is awaited."""
        self._behind_since = 0.0
        self._replayed: Finding | None = None
        self._source_cursor: tuple[int, int] | None = None
        """Its line and column. None since the user last pointed at something in the preview."""
        self._typing = self._unsaved = False

    @property
    def is_late(self) -> bool:
        return not self.answered and time.monotonic() - self._behind_since > LATE

    @property
    def chosen(self) -> ChosenMap | None:
        """The map that was last asked for, if its name is known yet."""
        answer, asked = self.latest, self.request
        if not asked or not answer or not answer.roll:
            return None
        if not self.answered and not answer.serves(asked.line):
            return None
        return ChosenMap(asked.buffer, answer.roll.name, asked.place or answer.places[0])

    @property
    def findings(self) -> list[Finding]:
        """Those of the roll on show, and of the map's last check."""
        return [finding for finding in self._all_findings() if not self.is_too_soon(finding)]

    @property
    def current_findings(self) -> list[Finding]:
        """Only those that were found in the latest text."""
        if not self.request or not self.answered:
            return []
        if self.background.has_checked(self.request.buffer):
            return self._all_findings()
        return (
            list(self.latest.findings)
            if self.latest and self.latest.request is self.request
            else []
        )

    @property
    def elsewhere(self) -> list[Finding]:
        """The faults of the file's other maps, but for those that `findings` has."""
        heading = self.latest and self.latest.heading
        listed = {(finding.rule, finding.line) for finding in self._all_findings()}
        faults = self.background.other_maps.faults_beside(heading.name) if heading else []
        return [fault for fault in faults if (fault.rule, fault.line) not in listed]

    @property
    def verdict(self) -> str:
        """While a roll fails or hangs, the last verdict is about some other text."""
        if self.error or self.is_late or len(self.findings) < len(self._all_findings()):
            return ""
        verdict, others = self.background.verdict, self.background.other_maps
        name = self.chosen.name if self.chosen else None
        pending = verdict.startswith("No fault") and others.next_map() not in (None, name)
        return f"{verdict}; checking other maps…" if pending else verdict

    def is_too_soon(self, finding: Finding) -> bool:
        """Whether it blames what the user is still typing."""
        if not self.request or not self._source_cursor or finding.file != self.request.buffer.name:
            return False
        line = self._source_cursor[0]
        if finding.rule == "no-final-newline" and self._unsaved:
            return line > self.request.buffer.text.count("\n")
        return self._typing and finding.line == line

    def _all_findings(self) -> list[Finding]:
        found = self.latest.findings if self.latest else ()
        found = (*found, self.error) if self.error and self.error not in found else found
        return self.background.findings_with(found, self.request.buffer) if self.request else []

    def follow(
        self, buffer: Document, line: int, column: int, *, typing: bool, unsaved: bool
    ) -> None:
        """The user may have changed the text, or moved its cursor."""
        self._source_cursor, self._typing, self._unsaved = (line, column), typing, unsaved
        self._ask_if_outdated(buffer, line)
        if self.answered:
            self.view_state.point_at(line, column)
            self._changed()

    def stop_waiting(self) -> None:
        """The user has asked for the problems, so none is held back."""
        self._typing = self._unsaved = False
        self._changed()

    def begin_background(self) -> None:
        if self.answered and (chosen := self.chosen):
            self.background.begin(chosen)

    def reload_game(self) -> None:
        """The game's files have changed."""
        self.background.start_over()
        self._background_changed()
        self._ask_again("game")

    def reroll(self) -> None:
        self.seeds.reroll()
        self._ask_again()

    def earlier_seed(self) -> bool:
        """False at the earliest."""
        if moved := self.seeds.back():
            self._ask_again()
        return moved

    def later_seed(self) -> None:
        self.seeds.forward()
        self._ask_again()

    def choose_seed(self, text: str) -> None:
        """Raises InputError."""
        self.seeds.choose(str(Seed.parse(text)))
        self._ask_again()

    def choose_place(self, place: str | None) -> None:
        self.place = place
        self._stop_replay()
        self._ask_again()

    def replay(self, finding: Finding) -> None:
        """Shows the very roll of a finding, with its cells marked."""
        self.seeds.choose(finding.seed or self.seeds.current)
        self._replayed, self._source_cursor = finding if finding.seed else None, None
        self.view_state.mark(finding.cells or ())
        self._ask_again()

    def next_view(self) -> None:
        self.view_state.next_view()
        self._changed()
        if self.view_state.view == "level":
            self._ask_again()

    def toggle_overview(self) -> None:
        self.view_state.close_up = not self.view_state.close_up
        self._changed()

    def toggle_drawn(self) -> None:
        self.view_state.drawn = not self.view_state.drawn
        self._ask_again()

    def next_heat(self) -> None:
        self.view_state.next_heat()
        self._changed()

    def turn(self) -> None:
        self.view_state.turn()
        self._changed()

    def make_plain(self) -> None:
        self.view_state.make_plain()
        self._changed()

    def step(self, by: int) -> None:
        self.view_state.step(by)
        self._pointed()

    def move_to(self, spot: Cell) -> None:
        self.view_state.move_to(spot)
        self._pointed()

    def move_by(self, dx: int, dy: int) -> None:
        self.view_state.move_by(dx, dy)
        self._pointed()

    def move_to_next_thing(self) -> None:
        self.view_state.move_to_next_thing()
        self._pointed()

    def _pointed(self) -> None:
        self._source_cursor = None
        self._changed()

    def _ask_if_outdated(self, buffer: Document, line: int) -> None:
        answer, asked = self.latest, self.request
        stays = answer is not None and answer.serves(line)
        if asked and asked.buffer == buffer:
            if asked.line == line or (stays and answer and answer.serves(asked.line)):
                return
        else:
            self.view_state.marked = ()
        if not stays:
            self._stop_replay()
        self._ask(buffer, line, "edit" if asked and asked.buffer != buffer else "user")

    def _ask_again(self, cause: Cause = "user") -> None:
        """The seed, the place, the view or the game has changed."""
        if self._replayed and self._replayed.seed != self.seeds.current:
            self._stop_replay()
        if self.request:
            self._ask(self.request.buffer, self.request.line, cause)

    def _stop_replay(self) -> None:
        self._replayed, self.view_state.marked = None, ()

    def _ask(self, buffer: Document, line: int, cause: Cause) -> None:
        heading = self.latest and self.latest.heading
        request = Request(
            buffer,
            line,
            heading.name if heading else "",
            self.seeds.current,
            self._replayed.place if self._replayed else self.place,
            self.view_state.view == "level" and not self.view_state.is_lent,
            self.view_state.drawn,
            cause,
        )
        if self.answered:
            self._behind_since = time.monotonic()
        self.request, self.answered, self.steps = request, False, []
        self.runner.submit(
            Job(
                answer_request,
                (WORKSPACE, request, progress),
                progress=self.steps.append,
                done=lambda answer: self._dispatch(self._receive, request, answer),
                failed=lambda error: self._dispatch(self._fail, request, error),
            )
        )

    def _receive(self, request: Request, answer: PreviewAnswer) -> None:
        answer.request, self._behind_since = request, time.monotonic()
        if not answer.is_same_map(self.latest):
            self.background.forget()
        self.latest = answer
        if not answer.error or not answer.is_same_map(self.view_state.answer):
            self.view_state.show(answer)
        self._finish(request, answer.error)

    def _fail(self, request: Request, error: Exception) -> None:
        self._finish(request, failure(request.buffer, request.line, error))

    def _finish(self, request: Request, error: Finding | None) -> None:
        self.error, self.answered = error, request is self.request
        if self._source_cursor and self.answered:
            self.view_state.point_at(*self._source_cursor)
            # An edit can move a map's end past the cursor.
            self._ask_if_outdated(request.buffer, self._source_cursor[0])
        self._background_changed()
        self._rolled()

    def _background_went_on(self) -> None:
        """Each of its steps may have indexed more of the game."""
        self._background_changed()
        is_free = self.answered and not self._typing and not self.background.has_index_to_fill
        if self.request and is_free:
            self._idle(self.request.buffer)

    def _background_changed(self) -> None:
        shown, background = self.view_state, self.background
        shown.odds, shown.frequency = background.odds, background.frequency
        shown.keeping = background.keeping
        self._changed()
