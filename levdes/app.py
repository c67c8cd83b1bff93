"""The app for vault files. It only joins the parts."""

import sys

from textual.screen import Screen

from levdes.preview.request import Start
from levdes.process.latest import LatestJobRunner
from levdes.widgets.shell import Shell
from levdes.widgets.vault.vault_editor import VaultEditor
from levdes.widgets.vault.vault_screen import VaultScreen

_SWITCH_SECONDS = 0.0002
"""At Python's 5 ms, the thread that sends a request would wait for a whole frame to be drawn."""


class LevdesApp(Shell):
    def __init__(self, start: Start, runner: LatestJobRunner, *, ascii_only: bool = False) -> None:
        """Raises InputError for a file that cannot be read. The caller closes the runner."""
        super().__init__(ascii_only=ascii_only)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.editor = VaultEditor(start.path, start.game, start.era)
        self.vaults = VaultScreen(self.editor, runner, start, hints=self.config.hints)

    def get_default_screen(self) -> Screen[None]:
        return self.vaults

    async def action_quit(self) -> None:
        self.editor.confirm_close(self.exit)
