"""What a map asks about the game that it is in, such as the player's race."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from levdes.core.errors import InputError, did_you_mean

Answer = str | int | float | bool | None
Reason = Literal["usual", "author", "veto", "seed"]
"""Why an answer was given. `veto` is because the map vetoes itself with the usual one."""

_WORDS: dict[str, Answer] = {"true": True, "yes": True, "false": False, "no": False, "nil": None}
_MOST_LISTED = 12


class Question(NamedTuple):
    name: str
    """As `--assume` takes it: `race`, `br_exists.Swamp`."""
    lua: str
    """As the map asks it: `you.race()`."""
    answers: Sequence[Answer]
    """Those that `check` tries. The usual one is first."""
    others: Sequence[Answer] = ()
    """Further ones that an author may choose."""
    closed: bool = True
    """Whether no game gives any but these."""

    @property
    def offered(self) -> list[Answer]:
        return list({spelt(each): each for each in (*self.answers, *self.others)}.values())

    def read(self, text: str) -> Answer:
        """The answer that an author means. Raises InputError."""
        offered, wanted = self.offered, plain(text)
        value = _WORDS.get(wanted, _number(text))
        alike = [each for each in offered if plain(spelt(each)) in (wanted, plain(spelt(value)))]
        # The last word will do: `7` for `temple_altars_7`, `winter` for `orb of winter`.
        partly = [each for each in offered if f" {wanted} " in f" {plain(spelt(each))} "]
        if alike or (partly and self.closed):
            return (alike or partly)[0]
        kinds = {_kind(each) for each in offered if each is not None}
        if not self.closed and (_kind(value) in kinds or kinds <= {"string"}):
            return value
        known = [spelt(each) for each in offered]
        listed = ", ".join(known[:_MOST_LISTED]) + ", ..." * (len(known) > _MOST_LISTED)
        advice = did_you_mean(text, known) or f"; try {listed}"
        raise InputError(f"{self.name} cannot be '{text}'{advice}")


class Asked(NamedTuple):
    question: Question
    answer: Answer
    reason: Reason

    def __str__(self) -> str:
        return f"{self.question.name}={spelt(self.answer)}"


def spelt(answer: Answer) -> str:
    return "nil" if answer is None else str(answer).lower() if type(answer) is bool else str(answer)


def plain(text: str) -> str:
    """An author need not mind capitals, nor quote a name for the sake of its spaces."""
    return text.strip().lower().replace("_", " ")


def _number(text: str) -> Answer:
    if re.fullmatch(r"-?[0-9]{1,9}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?[0-9]{1,9}\.[0-9]{1,9}", text) else text


def _kind(answer: Answer) -> str:
    return "string" if type(answer) is str else "boolean" if type(answer) is bool else "number"
