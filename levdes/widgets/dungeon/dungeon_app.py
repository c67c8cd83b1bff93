"""The app for a dungeon description. It only joins the parts."""

from pathlib import Path

from textual.screen import Screen

from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.settings.dungeon_actions import SECTIONS
from levdes.widgets.dungeon.dungeon_editor import DungeonEditor
from levdes.widgets.dungeon.dungeon_screen import DungeonScreen
from levdes.widgets.shell import Shell


class DungeonApp(Shell):
    sections = SECTIONS

    def __init__(self, path: Path, seed: DungeonSeed, *, ascii_only: bool = False) -> None:
        """Raises InputError for a file that cannot be read."""
        super().__init__(ascii_only=ascii_only)
        self.editor = DungeonEditor(path)
        self.dungeon = DungeonScreen(self.editor, seed, hints=self.config.hints)

    def get_default_screen(self) -> Screen[None]:
        return self.dungeon

    async def action_quit(self) -> None:
        self.editor.confirm_close(self.exit)
