"""Lets the author answer what the map on show asks about its game."""

from collections.abc import Callable, Sequence

from textual.widget import Widget

from levdes.core.errors import InputError
from levdes.engine.roll.questions import Asked, Question, plain, spelt
from levdes.engine.state.player import Assumption
from levdes.preview.request import ChosenMap
from levdes.process.latest import Job, LatestJobRunner
from levdes.service.questions import questions_of_map
from levdes.service.workspace import WORKSPACE
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of

_USUAL = "(usual)"


class AssumePicker:
    def __init__(self, owner: Widget, assumed: Sequence[str], changed: Callable[[], None]) -> None:
        self._owner, self._changed = owner, changed
        self._given = {plain(each.name): each for each in map(Assumption.parse, assumed)}
        self._runner: LatestJobRunner | None = None
        self._questions: dict[str, Question] = {}
        self._answers: dict[str, Asked] = {}

    @property
    def assumed(self) -> tuple[str, ...]:
        """They hold for every map, as a place does."""
        return tuple(map(str, self._given.values()))

    @property
    def busy(self) -> bool:
        return self._runner is not None

    def summary(self, asked: Sequence[Asked]) -> str:
        """For the status bar: the author's own, and what a veto or a seed has added to them."""
        shown = {name: (each.name, each.value) for name, each in self._given.items()}
        for question, answer, reason in asked:
            if reason != "usual":
                shown[plain(question.name)] = question.name, spelt(answer)
        return ", ".join(_briefly(name, value) for name, value in shown.values())

    def open(self, chosen: ChosenMap, asked: Sequence[Asked]) -> None:
        """It opens at once with the questions of the roll on show. Those of other rolls follow."""
        self._answers = {plain(each.question.name): each for each in asked}
        self._questions = {name: each.question for name, each in self._answers.items()}
        title = f"What {chosen.name} asks about its game"
        picker = Picker(title, self._entries(), growing=True)

        def add(questions: list[Question]) -> None:
            self.close()
            self._questions |= {plain(each.name): each for each in questions}
            picker.set_entries(self._entries())
            if picker.is_active and not self._entries():
                picker.dismiss(None)
                shell_of(self._owner).tell(f"{chosen.name} asks nothing about its game.")

        self.close()
        self._runner, later = LatestJobRunner(), self._owner.call_later
        self._runner.submit(
            Job(
                questions_of_map,
                (WORKSPACE, chosen.buffer, chosen.name, chosen.place),
                done=lambda questions: later(add, questions),
                failed=lambda _: later(add, []),
            )
        )
        self._owner.app.push_screen(picker, self._choose_value)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._runner = None

    def _entries(self) -> list[PickerEntry[str]]:
        entries = []
        for name, question in self._questions.items():
            known = self._answers.get(name)
            answer = spelt(known.answer if known else question.answers[0])
            value = self._given[name].value if name in self._given and not known else answer
            why = "assumed" if name in self._given else _why(known)
            entries.append(PickerEntry(name, question.name, f"{question.lua}  {why}", value))
        for name, each in self._given.items():
            if name not in self._questions:
                entries.append(
                    PickerEntry(name, each.name, "not asked; Enter drops it", each.value)
                )
        return entries

    def _choose_value(self, name: str | None) -> None:
        if name is None:
            return
        if not (question := self._questions.get(name)):
            self._assume(name, None)
            return
        values = [spelt(each) for each in question.offered]
        entries = [PickerEntry(_USUAL, _USUAL, "assume nothing")]
        entries += [PickerEntry(value, value) for value in values]
        current = self._given[name].value if name in self._given else _USUAL
        picker = Picker(
            question.lua, entries, current=current, typed=None if question.closed else str
        )
        self._owner.app.push_screen(picker, lambda value: self._take(question, value))

    def _take(self, question: Question, value: str | None) -> None:
        if value == _USUAL:
            self._assume(plain(question.name), None)
        elif value:
            try:
                answer = question.read(value)
            except InputError as error:
                shell_of(self._owner).tell(str(error), "warning")
            else:
                self._assume(plain(question.name), Assumption(question.name, spelt(answer)))

    def _assume(self, name: str, assumption: Assumption | None) -> None:
        self._given.pop(name, None)
        if assumption:
            self._given[name] = assumption
        self._changed()


def _why(known: Asked | None) -> str:
    words = {"veto": "or else it vetoes itself", "seed": "forced by the seed"}
    return words.get(known.reason, "") if known else ""


def _briefly(name: str, value: str) -> str:
    """The bar is short, and a word such as `Felid` speaks for itself."""
    is_word = value[:1].isalpha() and value.lower() not in ("true", "false", "yes", "no", "nil")
    return value if is_word and ":" not in value else f"{name.rpartition('.')[2]}={value}"
