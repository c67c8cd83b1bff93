"""The one-line bars above and below the panes."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.widget import Widget

from levdes.core.printable import printable
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_theme import theme_of

_GAP = "  "
_KEPT_END = 10
_SHORTEST_CUT = 20

Field = tuple[str, str, str]
"""Its text, its theme role, and the action that a click runs."""


class _Bar(Widget):
    """Parts in a row, each of which may run an action when clicked."""

    DEFAULT_CSS = "_Bar { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"
    ALLOW_SELECT = False

    def parts(self) -> list[tuple[Text, str]]:
        raise NotImplementedError

    def render(self) -> Text:
        return Text(_GAP).join(text for text, _ in self.parts())

    def on_click(self, event: events.Click) -> None:
        left = self.gutter.left
        for text, action in self.parts():
            if action and left <= event.x < left + text.cell_len:
                shell_of(self).perform(action)
            left += text.cell_len + len(_GAP)

    def _excess(self, parts: list[tuple[Text, str]]) -> int:
        return sum(text.cell_len + len(_GAP) for text, _ in parts) - len(_GAP) - self.size.width


class StatusBar(_Bar):
    """When the fields do not fit, the longest are cut short, and then the last give way."""

    _fields: Sequence[Field] = ()

    def show(self, fields: Sequence[Field]) -> None:
        if fields != self._fields:
            self._fields = fields
            self.refresh()

    def parts(self) -> list[tuple[Text, str]]:
        style = theme_of(self).style
        fields = [(printable(text), role, action) for text, role, action in self._fields if text]
        widest = max((len(text) for text, _, _ in fields), default=0)
        while True:
            parts = [
                (Text.assemble((_shortened(text, widest), style(role))), action)
                for text, role, action in fields
            ]
            if len(fields) < 2 or self._excess(parts) <= 0:
                return parts
            if widest > _SHORTEST_CUT:
                widest -= 1
            else:
                fields.pop()


def _shortened(text: str, widest: int) -> str:
    """The end stays, since it tells most: a counter, or the mark of unsaved text."""
    return text if len(text) <= widest else f"{text[: widest - _KEPT_END - 1]}…{text[-_KEPT_END:]}"


class KeyBar(_Bar):
    """Keys with their titles. When they do not fit, those before the last two give way."""

    def __init__(self, actions: Sequence[str] = ()) -> None:
        super().__init__()
        self._actions = actions

    def show(self, actions: Sequence[str]) -> None:
        if actions != self._actions:
            self._actions = actions
            self.refresh()

    def parts(self) -> list[tuple[Text, str]]:
        shell, style = shell_of(self), theme_of(self).style("key")
        parts = [
            (Text.assemble((key, style), " ", shell.actions[action].title), action)
            for action in self._actions
            if (key := shell.config.keymap.short_label(action))
        ]
        while len(parts) > 2 and self._excess(parts) > 0:
            del parts[-3]
        return parts
