"""The line under the panes: a finding, suggestions, help, or the drawing tools."""

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.editing.reference import Topic
from levdes.report.words import rate_of
from levdes.widgets.editor.drawing_mode import TOOLS, DrawingMode
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_theme import theme_of

Parts = Sequence[tuple[str, str]]
"""Pieces of text, each before its theme role."""

_BREAK = ("\n", "")
_ROOM_FOR_COUNT = 7


class HelpLine(Widget):
    DEFAULT_CSS = """
    HelpLine { height: 1; padding: 0 1; background: $surface; text-overflow: ellipsis; }
    HelpLine.finding, HelpLine.tools { height: 2; }
    HelpLine.tools { text-wrap: nowrap; }
    """
    _parts: Parts = ()

    def show(self, parts: Parts, *, finding: bool = False) -> None:
        if finding != self.has_class("finding"):
            self.set_class(finding, "finding")
        if parts != self._parts:
            self._parts = parts
            self.refresh()

    def render(self) -> Text:
        style = theme_of(self).style
        pieces = (
            (part[0] if part == _BREAK else printable(part[0]), style(part[1]))
            for part in self._parts
        )
        text = Text.assemble(*pieces)
        if self.size.height == 1:
            text.truncate(self.size.width, overflow="ellipsis")
        return text

    def show_topic(self, topic: Topic | None, action: str = "") -> None:
        """`action` is one that is of use here, and is not in the key bar."""
        parts = [*_topic(topic)]
        if key := action and self._key(action):
            parts += [("  ", ""), (key, "key"), (f" {shell_of(self).actions[action].title}", "")]
        self.show(parts)

    def show_finding(self, finding: Finding) -> None:
        rate = f", in {rate_of(finding)}" if finding.rate and finding.rate < 1 else ""
        parts = [(finding.message, finding.severity), (rate, "heading")]
        self.show([*parts, (f"  {finding.fix or ''}", "muted")], finding=True)

    def show_words(self, words: Sequence[str], chosen: int | None) -> None:
        """As many suggestions as fit, from the one that is in the text."""
        parts = [(self._key("complete"), "key")]
        index = chosen or 0
        room = self.size.width - len(parts[0][0]) - _ROOM_FOR_COUNT
        while index < len(words) and (room := room - len(word := words[index].strip()) - 2) >= 0:
            parts += [("  ", ""), (word, "editor.selection" if index == chosen else "")]
            index += 1
        more = f"  +{len(words) - index}" if index < len(words) else ""
        self.show([*parts, (more, "muted")])

    def show_tools(self, drawing: DrawingMode, topic: Topic) -> None:
        parts = [(self._key("next_tool"), "key"), (" ", "")]
        for tool in TOOLS:
            parts += [
                (f"[{tool}]", "heading") if tool == drawing.tool else (tool, "muted"),
                (" ", ""),
            ]
        parts += [(" ", ""), *self._next_step(drawing), _BREAK]
        parts += [(self._key("stop_drawing"), "key"), (" done  ", "")]
        parts += [(self._key("mirror"), "key"), (f" mirror {drawing.mirror}  ", "")]
        parts += [(self._keys("insert_row", "delete_row"), "key"), (" row  ", "")]
        parts += [(self._keys("insert_column", "delete_column"), "key"), (" column  ", "")]
        self.show([*parts, ("{},{} ".format(*drawing.cell), ""), *_topic(topic)])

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
