"""Follows a small C++ function of the game, given what is known of its inputs.

The game picks tiles in chains of `if` and `switch` that change with every release. Following them
keeps levdes right for the user's checkout. They also ask about much that only a game in progress
knows. So unlike `bestiary/routines.py`, which gives up there, this goes on: what is not known
counts as false, and assigns nothing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from levdes.engine.game.bestiary.routines import OPERATORS, Node
from levdes.engine.game.readers.cpp_routines import read_routine

Value = int | str | None
"""A number, the name of a constant such as `TILE_WALL_LAIR`, or None for unknown."""
Calls = Mapping[str, Callable[..., Value]]
"""By the last word of their names. An array is a call too, as in `brdepth[]`."""


@dataclass(slots=True)
class Run:
    """What one call of a function did."""

    variables: dict[str, Value]
    calls: Calls
    constant: Callable[[str], str]
    result: Value = None
    read: set[str] = field(default_factory=set)
    """The variables that it looked at."""

    def perform(self, node: Node) -> str:
        """Gives `break` or `return` if the statement ended with one."""
        match node:
            case ("block", statements):
                return next(filter(None, map(self.perform, statements)), "")
            case ("if", test, then, otherwise):
                return self.perform(then if self._value(test) else otherwise)
            case ("switch", subject, statements, labels):
                default = labels.get("default", len(statements))
                start = labels.get(str(self._value(subject)), default)
                return self.perform(("block", statements[start:])).replace("break", "")
            case ("set" | "store", name, expression):
                if (value := self._value(expression)) is not None:
                    self.variables[name] = value
            case ("do", call):
                self._value(call)
            case ("return", expression):
                self.result = self._value(expression)
                return "return"
        return "break" if node == ("break",) else ""

    def _value(self, node: Node) -> Value:
        match node:
            case ("number", int(number)):
                return number
            case ("name", str(name)):
                self.read.add(name)
                return self.variables.get(name, self.constant(name) if name.isupper() else None)
            case ("call", str(name), arguments):
                call = self.calls.get(name) or self.calls.get(name.rpartition(".")[2])
                return call(*map(self._value, arguments)) if call else self.variables.get(name)
            case ("?", test, then, otherwise):
                return self._value(then if self._value(test) else otherwise)
            case ("&&", left, right):
                return bool(self._value(left) and self._value(right))
            case ("||", left, right):
                return bool(self._value(left) or self._value(right))
            case (sign, left, right):
                return _combined(self._value(left), sign, self._value(right))
        return None


def follow(
    body: str,
    variables: Mapping[str, Value],
    calls: Calls | None = None,
    constant: Callable[[str], str] = str,
) -> Run:
    """`constant` gives the same name to all the constants of one value."""
    run = Run(dict(variables), calls or {}, constant)
    run.perform(_parsed(body))
    return run


@lru_cache(maxsize=64)
def _parsed(body: str) -> Node:
    return read_routine(f"{{{body}}}")


def _combined(left: Value, sign: str, right: Value) -> Value:
    if left is None or right is None:
        return None
    if sign in ("==", "!=") or (isinstance(left, int) and isinstance(right, int)):
        number = int(OPERATORS[sign](left, right)) if right or sign not in ("/", "%") else None
        return number if number is not None and abs(number) < 2**63 else None
    # A tile counted on from another: its first picture is the nearest that we can name.
    return left if isinstance(left, str) and sign in ("+", "-") else None
