"""The lines under the source: a finding, suggestions, help, or the drawing tools."""

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.editing.reference import Topic
from levdes.widgets.editor.drawing_mode import TOOLS, DrawingMode
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_theme import theme_of

Parts = Sequence[tuple[str, str]]
"""Pieces of text, each before its theme role."""

_BREAK = ("\n", "")
_ROOM_FOR_COUNT = 7


class HelpLine(Widget):
    DEFAULT_CSS = """
    HelpLine { height: 2; background: $surface; }
    HelpLine.tools { height: 5; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    _parts: Parts = ()

    def show(self, parts: Parts) -> None:
        if parts != self._parts:
            self._parts = parts
            self.refresh()

    def render(self) -> Text:
        style = theme_of(self).style
        pieces = (
            (part[0] if part == _BREAK else printable(part[0]), style(part[1]))
            for part in self._parts
        )
        return Text.assemble(*pieces)

    def show_topic(self, topic: Topic | None, action: str = "") -> None:
        """`action` is one that is of use here, and is not in the key bar."""
        parts = [*_topic(topic)]
        if key := action and self._key(action):
            parts += [("  ", ""), (key, "key"), (f" {shell_of(self).actions[action].title}", "")]
        self.show(parts)

    def show_finding(self, finding: Finding) -> None:
        self.show([(finding.message, finding.severity), (f"  {finding.fix or ''}", "muted")])

    def show_words(self, words: Sequence[str], chosen: int | None) -> None:
        """As many suggestions as fit, from the one that is in the text."""
        parts = [(self._key("complete"), "key")]
        index = chosen or 0
        for room in (self.size.width - len(parts[0][0]), self.size.width - _ROOM_FOR_COUNT):
            while (
                index < len(words) and (room := room - len(word := words[index].strip()) - 2) >= 0
            ):
                parts += [("  ", ""), (word, "editor.selection" if index == chosen else "")]
                index += 1
            parts.append(_BREAK)
        more = f"  +{len(words) - index}" if index < len(words) else ""
        self.show([*parts[:-1], (more, "muted")])

    def show_tools(self, drawing: DrawingMode, topic: Topic) -> None:
        parts = [(self._key("next_tool"), "key"), (" ", "")]
        for tool in TOOLS:
            parts += [
                (f"[{tool}]", "heading") if tool == drawing.tool else (tool, "muted"),
                (" ", ""),
            ]
        parts += [(" {},{}".format(*drawing.cell), ""), _BREAK, *self._next_step(drawing), _BREAK]
        parts += [(self._key("mirror"), "key"), (f" mirror {drawing.mirror}  ", "")]
        parts += [(self._key("stop_drawing"), "key"), (" done", ""), _BREAK]
        parts += [(self._keys("insert_row", "delete_row"), "key"), (" row  ", "")]
        parts += [(self._keys("insert_column", "delete_column"), "key"), (" column", ""), _BREAK]
        self.show([*parts, *_topic(topic)])

    def _next_step(self, drawing: DrawingMode) -> Parts:
        if drawing.tool == "fill":
            return [("Type a glyph to fill the lit area", "")]
        if drawing.corner:
            across, down = (
                abs(a - b) + 1 for a, b in zip(drawing.corner, drawing.cell, strict=True)
            )
            return [
                (f"{across}x{down}: type a glyph, or ", ""),
                (self._key("copy"), "key"),
                (" to copy", ""),
            ]
        if drawing.tool == "pen":
            return [("Type glyphs; ", ""), ("Shift+arrows", "key"), (" select", "")]
        return [(self._key("corner"), "key"), (" pins a corner; then move", "")]

    def _key(self, action: str) -> str:
        return shell_of(self).config.keymap.short_label(action)

    def _keys(self, action: str, opposite: str) -> str:
        """Such as Alt+Down/Up."""
        first = self._key(action)
        return f"{first}/{self._key(opposite).removeprefix(first[: first.rfind('+') + 1])}"


def _topic(topic: Topic | None) -> Parts:
    if topic is None:
        return []
    if topic.summary.startswith(topic.title):
        return [(topic.summary, "muted")]
    return [(topic.title.removeprefix("glyph "), "heading"), (f" {topic.summary}", "muted")]
