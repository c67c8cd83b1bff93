"""Follows a small C++ function of the game, given what is known of its inputs.

The game picks tiles in chains of `if` and `switch` that change with every release. Following them
keeps levdes right for the user's checkout. Only those two statements, assignments, calls and
`return` are followed, so it always ends. What is not known counts as false, and assigns nothing.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

Value = int | str | None
"""A number, the name of a constant such as `TILE_WALL_LAIR`, or None for unknown."""
Calls = Mapping[str, Callable[..., Value]]

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w+|::|\S')
# An array holds only its first element, which serves for every index.
_ASSIGNMENT = re.compile(r"(?:[\w:]+ )*([\w.()]+)(?:\[\d*\])? ?(\+?)=(?!=) ?(?:\{([^,}]*).*|(.*))")
_DEEPEST = 200
_ON_NUMBERS: Mapping[type[ast.AST], Callable[[int, int], int]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda left, right: left * right % 2**32,
    ast.Mod: lambda left, right: left % right if right else 0,
}


class _If(NamedTuple):
    condition: str
    then: "_Statement"
    otherwise: "_Statement"


class _Switch(NamedTuple):
    subject: str
    starts: dict[str, int]
    """The first statement of each label, `default` included."""
    body: "list[_Statement]"


_Statement = str | _If | _Switch | list["_Statement"]


@dataclass(slots=True)
class Run:
    """What one call of a function did."""

    variables: dict[str, Value]
    """By their text without spaces, such as `you.depth` or `brdepth[BRANCH_DUNGEON]`."""
    calls: Calls
    result: Value = None
    read: set[str] = field(default_factory=set)
    """The variables that it looked at."""

    def perform(self, statement: _Statement) -> str:
        """Gives `break` or `return` if the statement ended with one."""
        if isinstance(statement, list):
            return next(filter(None, map(self.perform, statement)), "")
        if isinstance(statement, _If):
            holds = self.evaluate(statement.condition)
            return self.perform(statement.then if holds else statement.otherwise)
        if isinstance(statement, _Switch):
            subject, starts = self.evaluate(statement.subject), statement.starts
            start = starts.get(str(subject), starts.get("default", len(statement.body)))
            return self.perform(statement.body[start:]).replace("break", "")
        word, _, rest = statement.partition(" ")
        if word == "return":
            self.result = self.evaluate(rest)
        elif assignment := _ASSIGNMENT.fullmatch(statement):
            name, plus, text = assignment[1], assignment[2], assignment[3] or assignment[4] or ""
            if (value := self.evaluate(f"{name}+({text})" if plus else text)) is not None:
                self.variables[name] = value
        else:
            self.evaluate(statement)
        return word if word in ("break", "return") else ""

    def evaluate(self, text: str) -> Value:
        condition, asks, options = text.partition("?")
        if asks:
            first, _, second = options.partition(" : ")
            return self.evaluate(first if self.evaluate(condition) else second)
        return self._value(_expression(text))

    def _value(self, node: ast.AST | None) -> Value:
        match node:
            case ast.Constant(value=int(number)):
                return number
            case ast.Name(id=name):
                self.read.add(name)
                of_array = self.variables.get(name.partition("[")[0])
                return self.variables.get(name, name if name.isupper() else of_array)
            case ast.Call(func=ast.Name(id=name)) if name in self.calls:
                return self.calls[name](*map(self._value, node.args))
            case ast.UnaryOp(op=ast.Invert()):
                value = self._value(node.operand)
                return None if value is None else not value
            case ast.BoolOp(op=ast.And()):
                return all(map(self._value, node.values))
            case ast.BoolOp():
                return any(map(self._value, node.values))
            case (
                ast.BinOp(left=left, op=sign, right=right)
                | ast.Compare(left=left, ops=[sign], comparators=[right])
            ):
                return _combined(self._value(left), sign, self._value(right))
        return None


def follow(body: str, variables: Mapping[str, Value], calls: Calls | None = None) -> Run:
    """`calls` stands in for the functions that it calls, by the last word of their names."""
    run = Run(dict(variables), calls or {})
    run.perform(_parsed(body))
    return run


def _combined(left: Value, sign: ast.AST, right: Value) -> Value:
    if left is None or right is None:
        return None
    if isinstance(sign, ast.Eq | ast.NotEq):
        return (left == right) == isinstance(sign, ast.Eq)
    if isinstance(left, int) and isinstance(right, int) and type(sign) in _ON_NUMBERS:
        return _ON_NUMBERS[type(sign)](left, right)
    # A tile counted on from another: its first picture is the nearest that we can name.
    return left if isinstance(left, str) and isinstance(sign, ast.Add) else None


class _Flattener(ast.NodeTransformer):
    """Makes one name of `a.b[C].d`, so that it can be looked up as a variable."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = ast.unparse(node.func).rpartition(".")[2]
        return ast.Call(ast.Name(name), [self.visit(given) for given in node.args], [])

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> ast.AST:
        return ast.Name(ast.unparse(node).replace(" ", ""))

    visit_Subscript = visit_Attribute


@lru_cache(maxsize=4096)
def _expression(text: str) -> ast.AST | None:
    """Python's parser reads the rest of what we need. Its `~` binds as tightly as `!` does."""
    text = re.sub(r"!(?!=)", "~", text).replace("&&", " and ").replace("||", " or ")
    if len(text) > 1000 or '"' in text:
        return None
    try:
        tree: ast.AST = _Flattener().visit(
            ast.parse(f"({text.replace('->', '.')})", mode="eval").body
        )
    except (SyntaxError, ValueError, RecursionError):
        return None
    return tree


@lru_cache(maxsize=64)
def _parsed(body: str) -> _Statement:
    return _Parser(f"{{{body}}}").statement(0)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))[::-1]

    def statement(self, depth: int) -> _Statement:
        if depth > _DEEPEST:
            self._tokens.clear()
        if self._take("{"):
            return self._block(depth)[1]
        if self._take("if"):
            condition, then = self._until(")"), self.statement(depth + 1)
            return _If(condition, then, self.statement(depth + 1) if self._take("else") else [])
        if self._take("switch"):
            subject = self._until(")")
            self._take("{")
            return _Switch(subject, *self._block(depth))
        if self._take("for") or self._take("while"):
            self._until(")")
            self.statement(depth + 1)
            return []
        return self._until(";").removesuffix(";").strip()

    def _block(self, depth: int) -> tuple[dict[str, int], list[_Statement]]:
        starts: dict[str, int] = {}
        body: list[_Statement] = []
        while self._tokens and not self._take("}"):
            if self._take("case") or self._tokens[-1][0] == "default":
                starts.setdefault(self._until(":").removesuffix(":").strip(), len(body))
            else:
                body.append(self.statement(depth + 1))
        return starts, body

    def _take(self, word: str) -> bool:
        found = bool(self._tokens) and self._tokens[-1][0] == word
        if found:
            self._tokens.pop()
        return found

    def _until(self, last: str) -> str:
        """The text up to and including a sign that no bracket encloses."""
        start = end = self._tokens[-1].start() if self._tokens else 0
        depth = 0
        while self._tokens:
            token = self._tokens.pop()
            depth += (token[0] in "({") - (token[0] in ")}")
            end = token.end()
            if depth <= 0 and token[0] == last:
                break
        return " ".join(self._text[start:end].split())
