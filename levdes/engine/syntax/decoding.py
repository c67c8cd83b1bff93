"""Bytes to text, however the file was saved."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from levdes.core.errors import InputError

SIZE_LIMIT = 8 * 1024 * 1024

# UTF-32's marks start with UTF-16's, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True, slots=True)
class Source:
    """`bom + text.encode(encoding)` gives the file's bytes again."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""


def decode(data: bytes, name: str = "this file") -> Source:
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{name} is larger than the limit of 8 MB")
    bom, encoding = next((m for m in _MARKS if data.startswith(m[0])), (b"", _unmarked(data)))
    try:
        text = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError:
        text, encoding = data[len(bom) :].decode("latin-1"), "latin-1"
    if "\0" in text:
        raise InputError(f"{name} is a binary file; levdes reads vaults as text, from .des files")
    return Source(text, encoding, bom)


def _unmarked(data: bytes) -> str:
    """Mostly-ASCII UTF-16 has a zero in every other byte."""
    even, odd = data[:400:2], data[1:400:2]
    if odd.count(0) > 0.8 * len(odd) and 0 not in even:
        return "utf-16-le"
    if even.count(0) > 0.8 * len(even) and 0 not in odd:
        return "utf-16-be"
    return "utf-8"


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
