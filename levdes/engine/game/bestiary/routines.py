"""Runs a function read from the game's C++ in every way that its dice can fall."""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Node = tuple[Any, ...]
"""A statement or an expression: its sort, and then its parts."""
Value = Any
"""A number, a constant's name such as `MONS_ORC`, or a level as (`BRANCH_LAIR`, 3)."""

_MOST_RUNS = 5000
_MOST_CHOICES = 100
_LEVEL_FIELDS = ("branch", "depth")
OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: int(left) * int(right),
    "/": lambda left, right: int(left / right),
    "%": lambda left, right: left - right * int(left / right),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Unread(Exception):
    """A run came to code that levdes cannot follow."""


class Routines:
    """The game's functions by name, as parameters and a body, and those that levdes supplies."""

    def __init__(
        self,
        read: Mapping[str, tuple[Sequence[str], Node]],
        supplied: Mapping[str, Callable[..., Value]],
    ) -> None:
        self.read, self.supplied = read, supplied

    def outcomes(self, code: Node, values: Mapping[str, Value], *wanted: str) -> dict[Value, float]:
        """The odds of what `code` returns, or else of what it leaves in the `wanted` variables."""
        found: dict[Value, float] = defaultdict(float)
        pending: list[tuple[int, ...]] = [()]
        for _ in range(_MOST_RUNS):
            run, variables = _Run(self, pending.pop(), pending), dict(values)
            try:
                result = run.execute(code, variables)
                result = tuple(variables[name] for name in wanted) if wanted else result
                if any(_type_of(variables[name]) != _type_of(values[name]) for name in wanted):
                    raise Unread  # such as a number that is given by a constant's name
            except (TypeError, ValueError, LookupError, ArithmeticError, RecursionError):
                raise Unread from None
            found[result] += run.odds
            if not pending:
                return found
        raise Unread

    def call(self, name: str, values: Mapping[str, Value], *arguments: Value) -> dict[Value, float]:
        given = tuple(("number", argument) for argument in arguments)
        return self.outcomes(("return", ("call", name, given)), values)


class _Run:
    """One way through. It follows `path`, and leaves the turnings past that in `pending`."""

    def __init__(
        self, routines: Routines, path: tuple[int, ...], pending: list[tuple[int, ...]]
    ) -> None:
        self._routines, self._path, self._pending = routines, path, pending
        self._taken: tuple[int, ...] = ()
        self.odds = 1.0

    def choose(self, weights: Sequence[int]) -> int:
        if min(weights) < 0 or len(self._taken) > _MOST_CHOICES:
            raise Unread
        if len(self._taken) < len(self._path):
            option = self._path[len(self._taken)]
        else:
            option, *others = (index for index, weight in enumerate(weights) if weight > 0)
            self._pending += [(*self._taken, other) for other in others]
        self._taken += (option,)
        self.odds *= weights[option] / sum(weights)
        return option

    def below(self, size: int) -> int:
        if size > _MOST_RUNS:
            raise Unread
        return self.choose([1] * size) if size > 1 else 0

    def chance(self, times: int, out_of: int) -> int:
        return self.choose((max(out_of - times, 0), times)) if times > 0 else 0

    def execute(self, node: Node, variables: dict[str, Value]) -> Value:
        """What it returns; `...` for a break, and None if it just ends."""
        match node:
            case ("block", statements):
                results = (self.execute(statement, variables) for statement in statements)
                return next((result for result in results if result is not None), None)
            case ("if", test, then, otherwise):
                return self.execute(then if self._value(test, variables) else otherwise, variables)
            case ("switch", subject, statements, labels):
                label = str(self._value(subject, variables))
                start = labels.get(label, labels.get("default", len(statements)))
                result = self.execute(("block", statements[start:]), variables)
                return None if result is ... else result
            case ("set", name, value):
                _assign(variables, name, self._value(value, variables))
                return None
            case ("return", value):
                return self._value(value, variables)
            case ("break",):
                return ...
        raise Unread

    def _value(self, node: Node, variables: dict[str, Value]) -> Value:
        match node:
            case ("number", number):
                return number
            case ("name", name):
                return _look_up(variables, name)
            case ("call", name, arguments):
                return self._call(name, [self._value(a, variables) for a in arguments], variables)
            case ("?", test, then, otherwise):
                return self._value(then if self._value(test, variables) else otherwise, variables)
            case ("&&", left, right):
                return bool(self._value(left, variables) and self._value(right, variables))
            case ("||", left, right):
                return bool(self._value(left, variables) or self._value(right, variables))
            case (sign, left, right):
                return OPERATORS[sign](self._value(left, variables), self._value(right, variables))
        raise Unread

    def _call(self, name: str, arguments: list[Value], variables: dict[str, Value]) -> Value:
        if name in _CHANCES:
            return _CHANCES[name](self, *arguments)
        if name in self._routines.read:
            parameters, body = self._routines.read[name]
            return self.execute(body, variables | dict(zip(parameters, arguments, strict=False)))
        owner, _, method = name.rpartition(".")
        if owner in variables:
            return self._routines.supplied[method](variables[owner], *arguments)
        return self._routines.supplied[name](*arguments)


def _type_of(value: Value) -> object:
    return tuple(map(_type_of, value)) if isinstance(value, tuple) else isinstance(value, int)


def _look_up(variables: Mapping[str, Value], name: str) -> Value:
    owner, _, field = name.rpartition(".")
    if owner in variables and field in _LEVEL_FIELDS:
        return variables[owner][_LEVEL_FIELDS.index(field)]
    if name in ("true", "false"):
        return name == "true"
    return name if name.isupper() and name not in variables else variables[name]


def _assign(variables: dict[str, Value], name: str, value: Value) -> None:
    owner, _, field = name.rpartition(".")
    if owner in variables and field == "depth":
        variables[owner] = variables[owner][0], value
    else:
        variables[name] = value


def _random_range(run: _Run, low: int, high: int, rolls: int = 1) -> int:
    """Several rolls are averaged, and all but the first have one more side."""
    size = high - low + 1
    return low + (run.below(size) + sum(run.below(size + 1) for _ in range(rolls - 1))) // rolls


_CHANCES: dict[str, Callable[..., Value]] = {
    "coinflip": lambda run: run.below(2),
    "one_chance_in": lambda run, times: run.chance(1, times),
    "x_chance_in_y": _Run.chance,
    "random2": _Run.below,
    "random_range": _random_range,
    "random_choose": lambda run, *options: options[run.below(len(options))],
    "random_choose_weighted": lambda run, *pairs: pairs[1::2][run.choose(pairs[::2])],
    "div_rand_round": lambda run, top, bottom: top // bottom + run.chance(top % bottom, bottom),
}
