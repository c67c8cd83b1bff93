"""Runs a program on a real pty, for tests and benchmarks that count bytes or time. Unix only."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

LEVDES = (sys.executable, "-m", "levdes")


class Terminal:
    def __init__(self, *command, size=(100, 30), **environment):
        import termios

        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "COLORTERM")
        }
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
            self.until_quiet(0.5)
            self.process.kill()
        self.process.wait()
        os.close(self._master)

    def vanish(self):
        """Closes the terminal. It is not the program's controlling one, so no signal is sent."""
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), self._master)

    def resize(self, size):
        import termios

        termios.tcsetwinsize(self._master, size[::-1])
        self.process.send_signal(signal.SIGWINCH)

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """What comes next, or nothing after so long."""
        if select.select([self._master], [], [], seconds)[0]:
            with suppress(OSError):  # the program has ended
                return os.read(self._master, 1 << 16)
        return b""

    def until(self, wanted, seconds=60):
        """All output up to the read that holds some text."""
        output, deadline = b"", time.monotonic() + seconds
        while wanted.encode() not in output:
            output += (more := self.read(1))
            ended = not more and self.process.poll() is not None
            assert not ended and time.monotonic() < deadline, f"no {wanted!r} in {output[-3000:]!r}"
        return output

    def until_quiet(self, seconds):
        output = b""
        while more := self.read(seconds):
            output += more
        return output
