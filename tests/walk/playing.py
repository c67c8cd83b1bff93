"""Plays the walk screen under Textual's pilot, with its real worker."""

import asyncio
import time
from contextlib import asynccontextmanager

from levdes.preview.request import ChosenMap
from levdes.process.worker import Worker
from levdes.service.document import Document
from levdes.walk.preferences import Stand, WalkOptions
from levdes.widgets.shell import Shell
from levdes.widgets.walk.walk_screen import WalkScreen
from tests.walk.walker import flat, keys_of
from tests.widgets.driving import key_event


class WalkApp(Shell):
    def __init__(self, text, name, place, *, game="none", era=None, bare=False):
        super().__init__()
        subject = ChosenMap(Document(text, None, game, era), name, place)
        self.worker = Worker()
        self.walk_screen = WalkScreen(self.worker, subject, "1", Stand(WalkOptions(bare=bare)))

    def on_mount(self):
        self.push_screen(self.walk_screen)

    def on_unmount(self):
        self.worker.close()


class Player:
    def __init__(self, pilot, screen):
        self.pilot, self.app, self.screen = pilot, pilot.app, screen

    async def press(self, *parts):
        for key in keys_of(parts):
            self.app.post_message(key_event(key))
        deadline = time.monotonic() + 300
        await self.pilot.pause(0)
        while not (self.app.keys_settled and self.screen.settled):
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)
        await self.pilot.pause(0)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def status(self):
        return self.text.split("\n")[0]

    @property
    def log(self):
        return flat(self.screen.view.messages)

    async def underfoot(self):
        await self.press("x")
        headline = flat(self.screen.view.messages[:1])
        await self.press("x")
        return headline


@asynccontextmanager
async def playing(*arguments, **options):
    app = WalkApp(*arguments, **options)
    async with app.run_test(size=(80, 24)) as pilot:
        player = Player(pilot, app.walk_screen)
        await player.press()
        yield player
