"""Keeps keys in order when several arrive at once, as they do over a slow link.

Textual gives a letter straight to the focused widget, but a bound key takes effect only after it
has bubbled up to the app. So `ab<Backspace>c` in one packet deletes the c, and what is typed after
ctrl+f goes into the file. Here each key waits until the one before has had all its effects.
"""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import takewhile

from textual import events
from textual.app import App, ScreenStackError
from textual.message_pump import MessagePump
from textual.widgets import TextArea

_LOOK_AGAIN_SECONDS = 0.05
_MOST_TYPED_AHEAD = 100
"""A longer run is a paste by a terminal that does not mark them. Key by key, it would be slow, and
its line ends and tabs would indent and complete."""
_PASTED_AS = {"enter": "\n", "tab": "\t"}


class OrderedKeys(App[None], inherit_bindings=False):
    _waiting: deque[events.Event] | None = None
    _delivery: asyncio.Task[None] | None = None
    """None until the first key."""

    @property
    def keys_settled(self) -> bool:
        return self._waiting is None

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if isinstance(event, events.Key) and event.key.startswith("alt+"):
            event.character = None  # or Textual types the letter, and skips the key's binding
        if not is_input:
            await super().on_event(event)
        elif self._waiting is not None:
            self._waiting.append(event)
        else:
            self._waiting = deque()
            if self._delivery or self.focused:
                await super().on_event(event)
            else:  # typed during the start, before any widget has the focus
                self._waiting.append(event)
            # In a task, since the app's own queue must go on while this waits.
            self._delivery = asyncio.create_task(self._deliver_next())

    async def _deliver_next(self) -> None:
        with suppress(ScreenStackError):
            await self._settle()
        self.call_later(self._release)

    async def _release(self) -> None:
        if not self._waiting:
            self._waiting = None
            return
        event = self._unmarked_paste(self._waiting) or self._waiting.popleft()
        await super().on_event(event)
        # Letters for one widget stay in order by themselves, and a long run of them is quicker so.
        while self._waiting and self._is_typed(event) and self._is_typed(self._waiting[0]):
            await super().on_event(self._waiting.popleft())
        self._delivery = asyncio.create_task(self._deliver_next())

    def _unmarked_paste(self, waiting: deque[events.Event]) -> events.Paste | None:
        if not isinstance(self.focused, TextArea):
            return None
        text = "".join(takewhile(bool, map(_as_text, waiting)))
        if len(text) <= _MOST_TYPED_AHEAD:
            return None
        for _ in text:
            waiting.popleft()
        return events.Paste(text)

    def _is_typed(self, event: events.Event) -> bool:
        if not isinstance(event, events.Key) or not self.focused:
            return False
        return self.focused.check_consume_key(event.key, event.character)

    async def _settle(self) -> None:
        """Follows the last key up to the app, and again if that has moved the focus."""
        target = None
        while target is not (self.focused or self.screen):
            target = self.focused or self.screen
            for node in target.ancestors_with_self:
                await _caught_up(node)


def _as_text(event: events.Event) -> str:
    if not isinstance(event, events.Key):
        return ""
    return (event.character or "") if event.is_printable else _PASTED_AS.get(event.key, "")


async def _caught_up(node: MessagePump) -> None:
    """However long it takes on a busy machine. Only a node that is being removed never answers."""
    done = asyncio.Event()
    asked = node.call_later(done.set)
    while asked and not done.is_set():
        try:
            async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                await done.wait()
        except TimeoutError:
            asked = node.is_attached
