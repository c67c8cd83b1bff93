"""The app for a dungeon description. It only joins the parts."""

from pathlib import Path

from textual.screen import Screen

from levdes.dungeon.dice import Seed
from levdes.dungeon.grammar import explain
from levdes.dungeon.lexer import DungeonLexer
from levdes.locations import shipped
from levdes.settings.dungeon_actions import SECTIONS
from levdes.widgets.dungeon.screen import DungeonScreen
from levdes.widgets.editor.pane import EditorPane
from levdes.widgets.shell import Shell


class DungeonApp(Shell):
    sections = SECTIONS

    def __init__(self, path: Path, seed: Seed, *, ascii_only: bool = False) -> None:
        """A new file starts as the example. Raises InputError for one that cannot be read."""
        super().__init__(ascii_only=ascii_only)
        example = (shipped("examples") / "dungeon.def").read_text(encoding="utf-8")
        self.editor = EditorPane(path, text=example, lexer=DungeonLexer(), help_for=explain)
        self.dungeon = DungeonScreen(self.editor, seed, hints=self.config.hints)

    def get_default_screen(self) -> Screen[None]:
        return self.dungeon

    async def action_quit(self) -> None:
        self.editor.confirm_close(self.exit)
