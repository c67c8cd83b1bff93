"""Offers words while one types, and goes round them."""

from collections.abc import Callable

from levdes.editing.changes import Change
from levdes.editing.completion import Completion, complete
from levdes.editing.outline import section_at
from levdes.editing.vocabulary import Vocabulary
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.picker import Picker, PickerEntry

_INDENT = "  "


class Completer:
    """It takes no key but its own, so Enter and the arrows always do what they usually do."""

    def __init__(self, area: SourceArea, vocabulary: Callable[[], Vocabulary]) -> None:
        self._area, self._vocabulary = area, vocabulary
        self._offer = Completion(0, [])
        self._offered_at: tuple[int, tuple[int, int]] | None = None
        self.chosen: int | None = None

    @property
    def words(self) -> list[str]:
        """What is on offer, until the cursor moves or the text changes."""
        return self._offer.words if self._offered_at == self._now else []

    def typed(self) -> None:
        row, column = self._area.cursor_location
        by_key = self._area.typed_up_to == (row, column)
        letter = self._area.lines[row][column - 1 : column].strip()
        if by_key and letter and self._offered_at != self._now:
            self._look()
            if self._offer.start == column:
                self._offered_at = None

    def step(self, direction: int) -> None:
        area = self._area
        if not self.words:
            self._look()
        if self.words:
            first = 0 if direction > 0 else -1
            index = first if self.chosen is None else self.chosen + direction
            self.chosen = index % len(self.words)
            self._take(self.words[self.chosen])
            # A lone word leaves nothing to go round, so the next press looks at what may follow.
            self._offered_at = self._now if len(self._offer.words) > 1 else None
        elif area.line.kind == "lua" and not area.line.text[: area.cursor_location[1]].strip():
            area.insert(_INDENT)

    def list_all(self) -> None:
        self._look()
        entries = [PickerEntry(word, word) for word in self.words]
        self._area.app.push_screen(Picker("Completions", entries), self._take)

    @property
    def _now(self) -> tuple[int, tuple[int, int]]:
        return self._area.document.edits, self._area.cursor_location

    def _look(self) -> None:
        area, (row, column) = self._area, self._area.cursor_location
        section = section_at(area.lines, row)
        above = section.lines[: row - section.top]
        start, words = complete(area.line, column, self._vocabulary(), area.text, above)
        typed = area.line.text[start:column]
        self._offer = Completion(start, [word for word in words if word != typed])
        self._offered_at, self.chosen = self._now, None

    def _take(self, word: str | None) -> None:
        if word:
            cursor = self._area.cursor_location
            self._area.apply(Change((cursor[0], self._offer.start), cursor, word))
