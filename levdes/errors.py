"""The error for input that levdes cannot work with at all, and help for misspelt names."""

from collections.abc import Iterable


class InputError(Exception):
    """Bad usage or unreadable input: shown as one line, with exit status 2."""


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches  # slow to import, and rarely needed

    by_lower = {other.lower(): other for other in sorted(known)}
    matches = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.7)
    return by_lower[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    match = closest(name, known)
    return f"; did you mean '{match}'?" if match else ""
