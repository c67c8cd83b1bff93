"""What a map may ask about the player: a new character, who has found and done nothing yet.

A seed can force another answer, which is how `check` enters the branches for other characters.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.runtime.context import RollContext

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


def _answer(ctx: RollContext, question: str, answers: Sequence[T]) -> T:
    if ctx.loading or not ctx.drafts or not ctx.dice.watched or len(answers) == 1:
        return answers[0]
    assumed = ctx.state.assumed.answers
    if question not in assumed:
        ctx.dice.line = ctx.origin().line
        written = (f'"{each}"' if isinstance(each, str) else str(each).lower() for each in answers)
        assumed[question] = ctx.dice.assume_player([f"{question} is {w}" for w in written])
    return answers[assumed[question] % len(answers)]


def _named_answer(ctx: RollContext, question: str, own: str, variables: str) -> str:
    """The other answers are the names that the outermost map's file compares with."""
    found = ctx.maps.source(ctx.drafts[0].name) if ctx.drafts and ctx.dice.watched else None
    others = _compared_with(variables, found[0].text) if found else []
    return _answer(ctx, question, list(dict.fromkeys([own, *others])))


@lru_cache(maxsize=16)
def _compared_with(variables: str, text: str) -> list[str]:
    return re.findall(rf"""\b(?:{variables})(?:\(\))? *[=~]= *["']([A-Za-z][A-Za-z ]*)["']""", text)


def _declare_varying(name: str, answers: Sequence[int]) -> None:
    @native(f"you.{name}")
    def reply(ctx: RollContext, about: Any) -> int:
        argument = f'"{about}"' if isinstance(about, str) else ""
        return _answer(ctx, f"you.{name}({argument})", answers)


declare_answers("you", _ANSWERS)
for _name, _answers in _VARYING.items():
    _declare_varying(_name, _answers)


@native("you.uniques")
def has_met(ctx: RollContext, name: str) -> bool:
    """Maps ask this of common monsters too, for which the game always says no."""
    kind = ctx.game.monster(name)
    is_unique = name[:1].isupper() or (kind and kind.unique)
    return _answer(ctx, f'you.uniques("{name}")', (False, True) if is_unique else (False,))


@native("you.race", "you.species")
def race(ctx: RollContext) -> str:
    return _named_answer(ctx, "you.race()", ctx.state.player.race, "race|species")


@native("you.genus", "you.monster")
def genus(ctx: RollContext, plural: bool) -> str:
    word = ctx.state.player.race.lower().split()[-1]
    if not plural:
        return word
    return word[:-1] + "ves" if word.endswith("f") else word + "s"


@native("you.class")
def job(ctx: RollContext) -> str:
    return _named_answer(ctx, "you.class()", ctx.state.player.job, "class")


@native("you.xl")
def level(ctx: RollContext) -> int:
    return _answer(ctx, "you.xl()", (ctx.state.player.level, *_LATER_LEVELS))


@native("you.god")
def god(ctx: RollContext) -> str:
    return _named_answer(ctx, "you.god()", ctx.state.player.god, "god")
