"""What a map may ask about the player: a new character, who has found and done nothing yet.

A seed can force another answer, which is how `check` enters the branches for other characters.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.play import Play

T = TypeVar("T")

_ANSWERS: dict[str, Any] = {
    **dict.fromkeys(
        "piety piety_rank exp res_poison res_fire res_cold res_draining"
        " res_shock res_statdrain res_mutation res_slowing".split(),
        0,
    ),
    **dict.fromkeys(
        "silenced confused caught is_level_on_stack wizard"
        " turn_is_over gourmand levitating flying good_god evil_god".split(),
        False,
    ),
    **dict.fromkeys(("strength", "intelligence", "dexterity"), (10, 10)),
    "name": "Tester",
    "hp": (18, 18),
    "mp": (1, 1),
    "hunger": "not hungry",
    "transform": "",
    "los": 7,
    "spells": [],
    "abilities": [],
    "stop_activity": None,
}
# A new character's answer comes first.
_VARYING: dict[str, Sequence[int]] = {
    **dict.fromkeys(("mutation", "get_base_mutation_level"), (0, 1, 2, 3)),
    **dict.fromkeys(("skill", "base_skill"), (0, 27)),
    **dict.fromkeys(("have_rune", "have_orb", "unrands"), (False, True)),
    "zigs_completed": (0, 1, 27),
}
_LATER_LEVELS = (14, 27)


class _Supposed(dict[str, int]):
    """The option taken for each question, so that asking twice gets one answer."""


def _answer(play: Play, question: str, answers: Sequence[T]) -> T:
    if play.loading or not play.drafts or not play.dice.watched or len(answers) == 1:
        return answers[0]
    supposed = play.state(_Supposed)
    if question not in supposed:
        play.dice.line = play.origin().line
        written = (f'"{each}"' if isinstance(each, str) else str(each).lower() for each in answers)
        supposed[question] = play.dice.suppose_player([f"{question} is {w}" for w in written])
    return answers[supposed[question] % len(answers)]


def _named_answer(play: Play, question: str, own: str, variables: str) -> str:
    """The other answers are the names that the outermost map's file compares with."""
    found = play.maps.source(play.drafts[0].name) if play.drafts and play.dice.watched else None
    others = _compared_with(variables, found[0].text) if found else []
    return _answer(play, question, list(dict.fromkeys([own, *others])))


@lru_cache(maxsize=16)
def _compared_with(variables: str, text: str) -> list[str]:
    return re.findall(rf"""\b(?:{variables})(?:\(\))? *[=~]= *["']([A-Za-z][A-Za-z ]*)["']""", text)


def _declare_varying(name: str, answers: Sequence[int]) -> None:
    @native(f"you.{name}")
    def reply(play: Play, about: Any) -> int:
        argument = f'"{about}"' if isinstance(about, str) else ""
        return _answer(play, f"you.{name}({argument})", answers)


declare_answers("you", _ANSWERS)
for _name, _answers in _VARYING.items():
    _declare_varying(_name, _answers)


@native("you.uniques")
def has_met(play: Play, name: str) -> bool:
    """Maps ask this of common monsters too, for which the game always says no."""
    kind = play.game.monster(name)
    is_unique = name[:1].isupper() or (kind and kind.unique)
    return _answer(play, f'you.uniques("{name}")', (False, True) if is_unique else (False,))


@native("you.race", "you.species")
def race(play: Play) -> str:
    return _named_answer(play, "you.race()", play.player.race, "race|species")


@native("you.genus", "you.monster")
def genus(play: Play, plural: bool) -> str:
    word = play.player.race.lower().split()[-1]
    if not plural:
        return word
    return word[:-1] + "ves" if word.endswith("f") else word + "s"


@native("you.class")
def job(play: Play) -> str:
    return _named_answer(play, "you.class()", play.player.job, "class")


@native("you.xl")
def level(play: Play) -> int:
    return _answer(play, "you.xl()", (play.player.level, *_LATER_LEVELS))


@native("you.god")
def god(play: Play) -> str:
    return _named_answer(play, "you.god()", play.player.god, "god")
