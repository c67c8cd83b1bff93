"""An app that is only the editor, and a way to drive it from plain tests."""

import asyncio

from textual.screen import Screen

from levdes.widgets.editor import dialogs
from levdes.widgets.editor.dialogs import ChoiceDialog
from levdes.widgets.shell import Shell
from levdes.widgets.vault.vault_editor import VaultEditor
from tests.widgets.driving import key_event

VAULT = """\
NAME:   shrine
DEPTH:  D:4-9
MONS:   orc, gnoll
SUBST:  ? = W.
MAP
xxxxxxx
x.1?..x
@.....x
xxxxxxx
ENDMAP
"""


class EditorScreen(Screen):
    def compose(self):
        yield self.app.pane
        yield self.app.pane.help_line

    def on_mount(self):
        self.app.pane.focus()


class GivenText(VaultEditor):
    def __init__(self, path, text):
        self._given = text
        super().__init__(path, "none")

    def _new_text(self, path):
        return super()._new_text(path) if self._given is None else self._given


class EditorApp(Shell):
    def __init__(self, path=None, text=VAULT, pane=None):
        super().__init__()
        self.pane = pane or GivenText(path, text)
        self.told = []

    def get_default_screen(self):
        return EditorScreen()

    def tell(self, message, *args):
        self.told.append(message)

    async def action_quit(self):
        self.pane.confirm_close(self.exit)

    @property
    def help(self):
        return self.pane.help_line.render().plain.strip()

    @property
    def question(self):
        return " ".join(str(line.content) for line in self.screen.query("Static"))

    @property
    def rows(self):
        return self.pane.text.split("\nMAP\n")[1].split("ENDMAP")[0].split("\n")[:-1]


async def send(app, *keys):
    """Sends the keys in one burst, as a slow link does, and waits for their effects."""
    for key in keys:
        app.post_message(key_event(key))
    # The app may be busy closing a dialog, and not have seen the keys yet.
    seen = asyncio.Event()
    app.call_later(seen.set)
    await until(lambda: (seen.is_set() and app.keys_settled) or not app.is_running)
    await asyncio.sleep(0.01)


async def answer(app, key, *, sure=False):
    """Presses one key, with the pauses that a question wants. `sure` types yes too."""
    await until(lambda: isinstance(app.screen, ChoiceDialog) and app.screen.is_mounted)
    question = app.screen
    await asyncio.sleep(dialogs.PAUSE_BEFORE + 0.03)
    await send(app, key, *([*"yes", "enter"] if sure else []))
    await until(lambda: not app.is_running or app.screen is not question)
    await until(lambda: not sure or question not in app.screen_stack)
    await send(app)


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)
