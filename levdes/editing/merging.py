"""Joins two edits of one text."""

from difflib import SequenceMatcher

from levdes.editing.changes import common_ends

Hunk = tuple[int, int, tuple[str, ...]]
"""The old rows from one number up to another, and the lines that take their place."""


def merged(base: str, mine: str, theirs: str) -> str | None:
    """None if the two changed the same lines, or neighbouring ones, in different ways."""
    old = base.split("\n")
    lines: list[str] = []
    done = None
    for start, end, new in sorted(_hunks(old, mine) | _hunks(old, theirs)):
        if done is not None and start <= done:
            return None
        lines += [*old[done or 0 : start], *new]
        done = end
    return "\n".join(lines + old[done or 0 :])


def row_after(old: str, new: str, row: int) -> int:
    """Where a row of one text has gone in another."""
    above = (hunk for hunk in _hunks(old.split("\n"), new) if hunk[1] <= row)
    return row + sum(len(lines) - (end - start) for start, end, lines in above)


def _hunks(old: list[str], text: str) -> set[Hunk]:
    new = text.split("\n")
    return {
        (start, end, tuple(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in line_changes(old, new)
        if kind != "equal"
    }


def line_changes(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    """As difflib's opcodes. It is slow, so it sees only what lies between the common ends."""
    head, tail = common_ends(old, new)
    old_end, new_end = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes()
    return [
        ("equal", 0, head, 0, head),
        *((kind, head + a, head + b, head + c, head + d) for kind, a, b, c, d in middle),
        ("equal", old_end, len(old), new_end, len(new)),
    ]
