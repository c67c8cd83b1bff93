"""The editor for a dungeon description."""

from functools import partial
from pathlib import Path

from levdes.core.locations import shipped
from levdes.dungeon.grammar import explain
from levdes.dungeon.highlighting_lexer import DungeonLexer
from levdes.editing.reference import Topic
from levdes.storage.open_file import OpenFile
from levdes.widgets.editor.pane import EditorPane


class DungeonEditor(EditorPane):
    def __init__(self, path: Path) -> None:
        """A new file starts as the example. Raises InputError for one that cannot be read."""
        example = partial((shipped("examples") / "dungeon.def").read_text, encoding="utf-8")
        super().__init__(OpenFile(path, example), DungeonLexer())

    def _explain_text(self) -> None:
        self.help_line.show_topic(Topic("", explain(self._area.line.text)))
