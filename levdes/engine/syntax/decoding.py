"""Bytes to text, however the file was saved."""

from dataclasses import dataclass
from math import inf
from pathlib import Path

from levdes.core.errors import InputError

SIZE_LIMIT = 8 * 1024 * 1024

_ENCODINGS = {
    "utf_32_le": "utf-32-le",
    "utf_32_be": "utf-32-be",
    "utf_8": "utf-8",
    "utf_16_le": "utf-16-le",
    "utf_16_be": "utf-16-be",
    "latin_1": "latin-1",
}
"""By charset_normalizer's names. The first that fits wins, since any bytes are valid Latin-1."""


@dataclass(frozen=True, slots=True)
class Source:
    """`bom + text.encode(encoding)` gives the file's bytes again."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""


def decode(data: bytes, name: str = "this file") -> Source:
    from charset_normalizer import from_bytes  # a worker that is sent text never needs it

    if len(data) > SIZE_LIMIT:
        raise InputError(f"{name} is larger than the limit of 8 MB")
    # MAP rows look like noise to its test for garbled text, so that test is turned off.
    matches = from_bytes(
        data, 1, 64, threshold=inf, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False
    )
    valid = {codec for match in matches for codec in match.could_be_from_charset}
    for encoding in (encoding for codec, encoding in _ENCODINGS.items() if codec in valid):
        mark = "\ufeff".encode(encoding.replace("latin-1", "utf-8"))
        bom = mark if data.startswith(mark) else b""
        text = data[len(bom) :].decode(encoding)
        if "\0" not in text and (bom or encoding == "utf-8" or _mostly_latin(text[:200])):
            return Source(text, encoding, bom)
    raise InputError(f"{name} is a binary file; levdes reads vaults as text, from .des files")


def _mostly_latin(text: str) -> bool:
    """Nearly any bytes are valid UTF-16 too, as Chinese."""
    return 2 * len(text.encode("latin-1", "ignore")) >= len(text)


def read_source(path: Path | str) -> Source:
    try:
        with open(path, "rb") as file:
            return decode(file.read(SIZE_LIMIT + 1), str(path))
    except OSError as error:
        if Path(path).is_dir():
            raise InputError(f"{path} is a folder, and this takes one .des file") from None
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def with_newlines(text: str) -> str:
    """The text with `\\n` for each line end. A lone CR ends lines only where nothing else does."""
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
