"""Lua code, and text in the form that Lua holds it."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Chunk:
    file: str
    line: int
    code: str
    """Starts on `line`."""


def to_bytes(text: str) -> str:
    """Lua's strings are bytes. They are kept as `str`, one byte to a character."""
    return text if text.isascii() else text.encode(errors="replace").decode("latin-1")


def from_bytes(text: str) -> str:
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text
