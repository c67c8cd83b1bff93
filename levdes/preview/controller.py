"""Keeps the preview up with the text: which map, seed and place, and the worker's last answer."""

import time
from collections.abc import Callable
from dataclasses import replace

from levdes.core.errors import InputError, InternalError
from levdes.core.findings import Finding
from levdes.preview.answer import PreviewAnswer, answer_request
from levdes.preview.request import ChosenMap, Request
from levdes.preview.seeds import Seeds
from levdes.preview.view_state import ViewState
from levdes.process.latest import Job, LatestJobRunner
from levdes.process.worker import Stopped
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE

Dispatch = Callable[..., object]
"""Calls a function, with arguments, on the screen's thread."""

LATE = 0.5
"""Seconds without an answer, after which the user should know that one is coming."""


class PreviewController:
    def __init__(
        self,
        lane: LatestJobRunner,
        dispatch: Dispatch,
        changed: Callable[[], None],
        seed: str,
        place: str | None,
    ) -> None:
        self.lane, self._dispatch, self._changed = lane, dispatch, changed
        self.viewing = ViewState()
        self.seeds = Seeds(seed)
        self.place = place
        """The user's choice, for every map. None leaves each at its own."""
        self.latest: PreviewAnswer | None = None
        """Good or not; `viewing.scene` is the one on show."""
        self.error: Finding | None = None
        self.request: Request | None = None
        """The last one sent."""
        self.answered = True
        self._behind_since = 0.0
        self._replayed: Finding | None = None

    @property
    def is_late(self) -> bool:
        return not self.answered and time.monotonic() - self._behind_since > LATE

    @property
    def subject(self) -> ChosenMap | None:
        """The map that was last asked for, if its name is known yet."""
        scene, asked = self.latest, self.request
        if not asked or not scene or not scene.roll:
            return None
        if not self.answered and not scene.serves(asked.line):
            return None
        return ChosenMap(asked.buffer, scene.roll.name, asked.place or scene.places[0])

    @property
    def findings(self) -> tuple[Finding, ...]:
        found = self.latest.findings if self.latest else ()
        return (*found, self.error) if self.error and self.error not in found else found

    def follow(self, buffer: Document, line: int) -> None:
        """The text or the cursor may have changed."""
        scene, asked = self.latest, self.request
        stays = scene is not None and scene.serves(line)
        if asked and asked.buffer == buffer:
            if asked.line == line or (stays and scene and scene.serves(asked.line)):
                return
        else:
            self.viewing.marked = ()
        if not stays:
            self._stop_replay()
        self._ask(buffer, line)

    def again(self) -> None:
        """The seed, the place or the view has changed."""
        if self._replayed and self._replayed.seed != self.seeds.current:
            self._stop_replay()
        if self.request:
            self._ask(self.request.buffer, self.request.line)

    def choose_place(self, place: str | None) -> None:
        self.place = place
        self._stop_replay()
        self.again()

    def replay(self, finding: Finding) -> None:
        """Shows the very roll of a finding, with its cells marked."""
        self.seeds.choose(finding.seed or self.seeds.current)
        self._replayed = finding if finding.seed else None
        self.viewing.make_plain()
        self.viewing.marked = finding.cells or ()
        self.again()

    def _stop_replay(self) -> None:
        self._replayed, self.viewing.marked = None, ()

    def _ask(self, buffer: Document, line: int) -> None:
        heading = self.latest and self.latest.heading
        request = Request(
            buffer,
            line,
            heading.name if heading else "",
            self.seeds.current,
            self._replayed.place if self._replayed else self.place,
            self.viewing.view == "level",
        )
        if self.answered:
            self._behind_since = time.monotonic()
        self.request, self.answered = request, False
        self.lane.submit(
            Job(
                answer_request,
                (WORKSPACE, request),
                done=lambda scene: self._dispatch(self._receive, request, scene),
                failed=lambda error: self._dispatch(self._fail, request, error),
            )
        )

    def _receive(self, request: Request, scene: PreviewAnswer) -> None:
        scene.request, self._behind_since = request, time.monotonic()
        self.latest, self.error, self.answered = scene, scene.error, request is self.request
        if not scene.error or not scene.is_same_map(self.viewing.scene):
            self.viewing.show(scene)
        self._changed()

    def _fail(self, request: Request, error: Exception) -> None:
        self.error, self.answered = (
            failure(request.buffer, request.line, error),
            request is self.request,
        )
        self._changed()


def failure(buffer: Document, line: int, error: Exception) -> Finding:
    """A job that gave no answer, as something to show."""
    finding = Finding(
        file=buffer.name,
        line=line,
        rule="preview",
        family="lua-error",
        severity="error",
        message=str(error),
    )
    if isinstance(error, Stopped):
        return replace(finding, line=error.line or line, map=error.map)
    if isinstance(error, InputError):
        return finding
    return replace(finding, message=str(InternalError.of(error)))
