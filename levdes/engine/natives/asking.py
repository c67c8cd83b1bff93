"""Answers a question whose answer differs between games.

It gets the usual answer, unless the author assumes another or a seed forces one. Forcing is how
`check` tries the rest.
"""

from collections.abc import Sequence
from typing import Literal

from levdes.engine.roll.questions import Answer, Asked, Question, Reason, spelt
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE

Kind = Literal["game", "player"]
"""The game draws its answers at its start, so `check` can weigh them. A player's have no odds."""


def ask(ctx: RollContext, question: Question, kind: Kind = "player") -> Answer:
    """Asking twice gets one answer."""
    assumed = ctx.state.assumed
    if question.name in assumed.settled:
        return assumed.asked[question.name].answer
    return ask_anew(ctx, question, kind)


def ask_anew(ctx: RollContext, question: Question, kind: Kind) -> Answer:
    if kind == "player" or not question.closed:
        ctx.notes.asked.add(UNKNOWABLE)
    if ctx.loading:
        return question.answers[0]
    answers, index, assumed = list(question.answers), 0, ctx.state.assumed
    reason: Reason = "usual"
    if given := ctx.state.player.assumption(question.name):
        answer, reason = question.read(given.value), "veto" if given.for_veto else "author"
        answers += [answer] if spelt(answer) not in map(spelt, answers) else []
        index = [*map(spelt, answers)].index(spelt(answer))
    if ctx.drafts and len(answers) > 1:
        ctx.dice.drawn |= kind == "game"
        if ctx.dice.watched:
            ctx.dice.line = ctx.origin().line
            said = [f"{question.lua} is {_as_lua(each)}" for each in answers]
            taken = ctx.dice.assume(said, index, kind)
            index, reason = taken, reason if taken == index else "seed"
            assumed.settled.add(question.name)
    assumed.asked[question.name] = Asked(question, answers[index], reason)
    return answers[index]


def is_the_one(ctx: RollContext, own: Question, rivals: Sequence[Question]) -> bool:
    """Of some things each game has exactly one. As a rule it is the first that a map asks about."""
    known = [_known(ctx, rival) for rival in rivals]
    if _known(ctx, own) is None and (True in known or None not in known):
        return True not in known
    return bool(ask(ctx, own, "game"))


def _known(ctx: RollContext, question: Question) -> Answer:
    if ctx.state.player.assumption(question.name):
        return ask(ctx, question, "game")
    found = ctx.state.assumed.asked.get(question.name)
    return found.answer if found else None


def _as_lua(answer: Answer) -> str:
    return f'"{answer}"' if isinstance(answer, str) else spelt(answer)
