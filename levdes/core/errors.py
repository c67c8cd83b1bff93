"""Errors that end a command, and help for misspelt names."""

import os
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_NAME = 100


class InputError(Exception):
    """Bad usage or unreadable input: shown as one line, with exit status 2."""


class InternalError(Exception):
    """A fault in levdes, and not in the user's file: shown as one line, with exit status 70."""

    @classmethod
    def of(cls, error: Exception) -> "InternalError":
        """Says what a report of the bug needs: the error, where it arose, and its notes."""
        if isinstance(error, cls):
            return error
        import traceback  # slow to import, and rarely needed

        frames = traceback.extract_tb(error.__traceback__)[-1:]
        where = [f"at {os.path.basename(frame.filename)}:{frame.lineno}" for frame in frames]
        cause = f"{type(error).__name__}: {str(error)[:300]}"
        details = ", ".join([cause, *where, *getattr(error, "__notes__", ())[:1]])
        return cls(f"levdes itself failed, through no fault of the file; please report: {details}")


def closest(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches  # slow to import, and rarely needed

    if len(name) > _LONGEST_NAME:
        return None
    # difflib's own first test, that enough letters are shared, made twenty times as fast.
    letters, size = _letters(name), len(name)
    near = (
        other
        for other in known
        if 2 * (letters & _letters(other)).bit_count() >= cutoff * (size + len(other))
    )
    by_lower = {other.lower(): other for other in sorted(near)}
    matches = get_close_matches(name.lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[matches[0]] if matches else None


@lru_cache(maxsize=32768)
def _letters(word: str) -> int:
    """A bit for each character. A second `a` has another bit than the first."""
    bits = 0
    for character in word[: 2 * _LONGEST_NAME].lower():
        bit = 1 << ord(character) % 128
        while bits & bit:
            bit <<= 128
        bits |= bit
    return bits


def shortenings(word: str) -> set[str]:
    """The word, and it less any one letter. Two words that are one slip apart share one."""
    return {word, *(word[:n] + word[n + 1 :] for n in range(len(word)))}


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    match = closest(name, known)
    return f"; did you mean '{match}'?" if match else ""
