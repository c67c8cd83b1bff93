"""Output that is not text: to a file, a device or a pipe, but never to a terminal."""

import sys
from pathlib import Path

from levdes.core.errors import InputError
from levdes.storage.writing import write_file


def write_binary(data: bytes, output: Path | None, what: str) -> None:
    """None is standard output. `what` names the data in a message."""
    try:
        if output is None:
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
        elif output.exists() and not output.is_file():  # such as /dev/null, or a pipe
            with output.open("wb") as device:
                if device.isatty():
                    raise InputError(f"{output}: a terminal, and {what} is binary")
                device.write(data)
        else:
            write_file(output, data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{output or 'standard output'}: {error.strerror}") from error
