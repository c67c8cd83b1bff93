"""Works out what a simple C++ function of yes or no returns: `if`, `switch` and comparisons.

A value that cannot be told is None, and a branch on one is taken both ways.
"""

import re
from collections.abc import Callable, Mapping

from levdes.engine.game.readers.cpp import COMPARISONS

Value = int | None
Values = Mapping[str, int]
"""Of variables and constants, and of calls, which go by the function's name."""
Expression = Callable[[Values], Value]
Outcomes = set[bool | str]
"""How a statement may end: by returning true or false, with `break`, or by going `on`."""
Statement = Callable[[Values], Outcomes]

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w+(?:::\w+)*|[=!<>]=|&&|\|\||\S')
_UNFOLLOWED = frozenset({"for", "while", "do", "goto", "try"})


def may_hold(body: str) -> Callable[[Values], bool]:
    """Whether a function with this body can return anything but false."""
    tokens = _TOKEN.findall(body)
    try:
        if _UNFOLLOWED.isdisjoint(tokens):
            run = _Parser(tokens).statement()
            return lambda values: run(values) != {False}
    except (IndexError, RecursionError):
        pass
    return lambda values: True


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._left = tokens[::-1]

    def _take(self, token: str) -> bool:
        return self._left[-1] == token and bool(self._left.pop())

    def _until(self, end: str) -> list[str]:
        taken, depth = [], 0
        while depth or not self._take(end):
            taken.append(self._left.pop())
            depth += (taken[-1] in "({") - (taken[-1] in ")}")
        return taken

    def _condition(self) -> Expression:
        self._take("(")
        return _expression(self._until(")"))

    def statement(self) -> Statement:
        if self._take("{"):
            return _in_turn(self._block()[0])
        if self._take("if"):
            test, then = self._condition(), self.statement()
            return _either(test, then, self.statement() if self._take("else") else _in_turn([]))
        if self._take("switch"):
            subject = self._condition()
            self._take("{")
            return _switch(subject, *self._block())
        first, *rest = self._until(";") or [""]
        if first == "return":
            return _either(_expression(rest), lambda _: {True}, lambda _: {False})
        if first == "die":
            return lambda _: {False}
        return lambda _: {"break" if first == "break" else "on"}

    def _block(self) -> tuple[list[Statement], dict[str, int]]:
        """The statements up to the closing brace, and which one each label stands before."""
        statements: list[Statement] = []
        labels = {}
        while not self._take("}"):
            if self._take("case") or self._left[-1] == "default":
                labels["".join(self._until(":"))] = len(statements)
            else:
                statements.append(self.statement())
        return statements, labels


def _in_turn(statements: list[Statement]) -> Statement:
    def run(values: Values) -> Outcomes:
        outcomes: Outcomes = {"on"}
        for statement in statements:
            if "on" in outcomes:
                outcomes = outcomes - {"on"} | statement(values)
        return outcomes

    return run


def _either(test: Expression, then: Statement, otherwise: Statement) -> Statement:
    def run(values: Values) -> Outcomes:
        held = test(values)
        if held is None:
            return then(values) | otherwise(values)
        return then(values) if held else otherwise(values)

    return run


def _switch(subject: Expression, statements: list[Statement], labels: dict[str, int]) -> Statement:
    default = labels.pop("default", len(statements))

    def run(values: Values) -> Outcomes:
        value = subject(values)
        starts = {at for label, at in labels.items() if values.get(label) == value}
        if value is None or not starts:
            starts = {at for label, at in labels.items() if value is None or label not in values}
            starts.add(default)
        outcomes = (_in_turn(statements[start:])(values) for start in starts)
        return {"on" if outcome == "break" else outcome for each in outcomes for outcome in each}

    return run


def _expression(tokens: list[str]) -> Expression:
    outer, depth = [], 0
    for at, token in enumerate(tokens):
        depth -= token == ")"
        outer += [] if depth else [(at, token)]
        depth += token == "("
    marks = {token: at for at, token in outer}
    if "?" in marks or not tokens:
        return lambda _: None
    for sign in ("||", "&&", *COMPARISONS):
        if sign in marks:
            at = marks[sign]
            return _joined(sign, _expression(tokens[:at]), _expression(tokens[at + 1 :]))
    if tokens[0] == "!":
        return _joined("==", _expression(tokens[1:]), lambda _: 0)
    match [token for _, token in outer]:
        case ["(", ")"]:
            return _expression(tokens[1:-1])
        case ["(", ")", name] | [name] | [name, "(", ")"]:
            known = {"true": 1, "false": 0}.get(name, int(name) if name.isdecimal() else None)
            return lambda values: values.get(name, known)
    return lambda _: None


def _joined(sign: str, left: Expression, right: Expression) -> Expression:
    def value(values: Values) -> Value:
        first, second = left(values), right(values)
        if sign in COMPARISONS:
            return None if first is None or second is None else COMPARISONS[sign](first, second)
        decisive = sign == "||"
        if any(side is not None and bool(side) == decisive for side in (first, second)):
            return decisive
        return None if first is None or second is None else not decisive

    return value
