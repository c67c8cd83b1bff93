"""The one-line bars above and below the panes."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.widget import Widget

from levdes.printable import printable
from levdes.widgets.look import theme_of
from levdes.widgets.shell import shell_of

_GAP = "  "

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
    """When the fields do not fit, the longest is cut short."""

    _fields: Sequence[Field] = ()

    def show(self, fields: Sequence[Field]) -> None:
        if fields != self._fields:
            self._fields = fields
            self.refresh()

    def parts(self) -> list[tuple[Text, str]]:
        theme = theme_of(self)
        parts = [
            (Text.assemble((printable(text), theme.style(role))), action)
            for text, role, action in self._fields
            if text
        ]
        for _ in range(self._excess(parts) if parts else 0):
            longest = max((text for text, _ in parts), key=lambda text: text.cell_len)
            longest.truncate(max(longest.cell_len - 1, 1), overflow="ellipsis")
        return parts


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
