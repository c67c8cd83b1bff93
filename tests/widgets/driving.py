"""Runs the real app, with its workers, under Textual's pilot."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from levdes.app import LevdesApp
from levdes.preview.request import Start

SHRINE = """\
NAME:   pool
DEPTH:  D:4-9
MONS:   orc / w:3 orc priest
SUBST:  ? = .:7 w:3
KITEM:  e = potion of curing
MAP
ccccccc
c.???.c
@..1.ec
ccccccc
ENDMAP

NAME:   nook
DEPTH:  Lair:2-3
TAGS:   cosy
SUBST:  ? = .:9 x:1
MAP
xxxxxx
@.?.$x
xxxxxx
ENDMAP
"""


def synchronous(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, None)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.screen, self.editor = self.app.vaults, self.app.editor
        self.controller, self.view_state = self.screen.controller, self.screen.controller.view_state

    async def until(self, condition):
        deadline = time.monotonic() + 60
        await asyncio.sleep(0)
        while not (self.app.message_queue_size == 0 and condition()):
            assert self.app.return_code is None, "the app has ended"
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)
        await self.pilot.pause(0)

    async def rolled(self):
        await self.until(lambda: self.controller.answered and not self.controller.runner.busy)

    async def studied(self):
        await self.until(lambda: self.screen.settled)

    async def drawn(self):
        """A change of layout takes several refreshes to reach every widget."""
        shown = []
        while len(shown) < 3 or len(set(shown[-3:])) > 1:
            await self.pilot.pause(0.03)
            shown.append(self.text)

    async def press(self, *keys):
        await self.send(*keys)
        await self.rolled()

    async def send(self, *keys):
        """All at once, as over a slow link; the pilot's own `press` waits for an idle CPU."""
        for key in keys:
            self.app.post_message(key_event(key))
        await self.pilot.pause(0)
        await self.until(lambda: self.app.keys_settled)

    async def go_to(self, line, column=1):
        self.editor.go_to(line, column)
        await self.pilot.pause(0)
        await self.rolled()

    @property
    def text(self):
        """All that is on the screen."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    @property
    def picture(self):
        return self.screen.preview.map_view.picture

    def cells_under(self, overlay):
        rows = enumerate(self.picture.rows)
        return {(x, y) for y, row in rows for x, look in enumerate(row) if look.overlay == overlay}


def make_app(runner, folder, text=SHRINE, ascii_only=False, **start):
    path = folder / "vault.des"
    path.write_text(text, encoding="utf-8")
    return LevdesApp(Start(path, **{"game": "none"} | start), runner, ascii_only=ascii_only)


@asynccontextmanager
async def driving(app, size=(110, 30)):
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot)
        await driver.until(lambda: driver.controller.request)
        await driver.rolled()
        yield driver
