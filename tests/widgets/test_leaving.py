"""On a real pty: no size and no moment of leaving gives a traceback, on the screen or after it.

For a longer run of random keys, set LEVDES_FUZZ to a number of seeds.
"""

import os
import sys
import time
from random import Random

import pytest

from tests.widgets.driving import SHRINE
from tests.widgets.terminal import LEVDES, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

QUIT, WALK, MAPS, PAGE_DOWN, PAGE_UP = "\x11", "\x14", "\x0f", "\x1b[6~", "\x1b[5~"
LEAVES_THE_SCREEN = b"\x1b[?1049l"
FUNCTION_KEYS = ["\x1bOP", "\x1bOQ", "\x1bOS", *(f"\x1b[{n}~" for n in (15, 17, 18, 19, 20, 21))]
KEYS = [*FUNCTION_KEYS, WALK, MAPS, PAGE_DOWN, PAGE_UP, *"\x10\x12\x0c\x06\x07", "\x1b[B"]
"""None changes the text, so that quitting never asks."""
SIZES = [(80, 4), (80, 1), (1, 1), (2, 24), (12, 5), (80, 24)]


def start(folder, size):
    (folder / "a.des").write_text(SHRINE)
    return Terminal(*LEVDES, folder / "a.des", "--game", "none", size=size)


def printed_after_quitting(terminal):
    """The first presses may only close dialogs."""
    output, deadline = b"", time.monotonic() + 60
    while LEAVES_THE_SCREEN not in output:
        assert time.monotonic() < deadline, output[-2000:]
        terminal.send(QUIT)
        output += terminal.until_quiet(0.2)
    status = terminal.process.wait(60)
    after = (output + terminal.until_quiet(0.1)).partition(LEAVES_THE_SCREEN)[2]
    return status, [line for line in after.decode().splitlines() if " " in line]


def test_paging_a_picker_that_has_no_room(tmp_path):
    with start(tmp_path, (80, 4)) as terminal:
        terminal.until("seed 1")
        terminal.send(MAPS)
        terminal.until("Maps")
        terminal.until_quiet(0.3)
        terminal.send(PAGE_DOWN + PAGE_UP)
        assert printed_after_quitting(terminal) == (0, [])


def test_quitting_while_a_walk_begins(tmp_path):
    with start(tmp_path, (80, 24)) as terminal:
        terminal.until("seed 1")
        terminal.send(WALK)
        terminal.until("Building a level")
        assert printed_after_quitting(terminal) == (0, [])


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEVDES_FUZZ", 2))))
def test_quitting_at_any_moment_prints_nothing(tmp_path, seed):
    random = Random(seed)
    with start(tmp_path, random.choice(SIZES)) as terminal:
        terminal.until("\x1b[?2004h")
        for _ in range(random.randrange(1, 25)):
            terminal.send(random.choice(KEYS))
            terminal.read(random.choice([0, 0, 0.05, 0.3]))
            if random.random() < 0.1:
                terminal.resize(random.choice(SIZES))
        assert printed_after_quitting(terminal) == (0, [])
