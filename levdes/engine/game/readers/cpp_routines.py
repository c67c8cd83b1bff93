"""Reads short C++ functions into trees of tuples, to be run by the bestiary or the tiles.

The game keeps some rules in code rather than in tables. Only `if`, `switch`,
assignment, calls, `return` and whole-number expressions are read. Anything else becomes an `unread`
node, which matters only if a run comes to it.
"""

import re

from levdes.engine.game.bestiary.routines import Node

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w+(?:(?:\.|::|->)\w+)*|[-+=!<>]=|&&|\|\||\+\+|--|\S')
_NAME = re.compile(r"[A-Za-z_][\w.:>-]*")
_LOOSEST_FIRST = (
    ("||",),
    ("&&",),
    ("==", "!="),
    ("<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "/", "%"),
)
_WITHOUT_EFFECT = ("ASSERT", "COMPILE_CHECK", "dprf", "mprf", "UNUSED")
_OPENING, _CLOSING = ("(", "{", "["), (")", "}", "]")
_NOTHING: Node = ("block", ())


def read_routine(text: str) -> Node:
    """The first statement of `text`, which may be a whole body in braces."""
    try:
        return _Statements(_TOKEN.findall(text)).next()
    except (IndexError, RecursionError):
        return ("unread",)


class _Tokens:
    def __init__(self, tokens: list[str]) -> None:
        self.left = tokens[::-1]

    def take(self, token: str) -> bool:
        return self.left[-1:] == [token] and bool(self.left.pop())

    def until(self, end: str) -> list[str]:
        taken, depth = [], 0
        while depth or not self.take(end):
            taken.append(self.left.pop())
            depth += (taken[-1] in _OPENING) - (taken[-1] in _CLOSING)
        return taken


class _Statements(_Tokens):
    def next(self) -> Node:
        if self.take("{"):
            return ("block", self._block()[0])
        if self.take("if"):
            test, then = self._condition(), self.next()
            return ("if", test, then, self.next() if self.take("else") else _NOTHING)
        if self.take("switch"):
            subject = self._condition()
            self.take("{")
            return ("switch", subject, *self._block())
        if self.take("for") or self.take("while"):
            self._condition()
            self.next()
            return ("unread",)
        return _simple(self.until(";"))

    def _condition(self) -> Node:
        self.take("(")
        return _expression(self.until(")"))

    def _block(self) -> tuple[tuple[Node, ...], dict[str, int]]:
        """The statements up to the closing brace, and which one each label stands before."""
        statements: list[Node] = []
        labels = {}
        while not self.take("}"):
            if self.take("case") or self.left[-1] == "default":
                labels["".join(self.until(":"))] = len(statements)
            else:
                statements.append(self.next())
        return tuple(statements), labels


def _simple(tokens: list[str]) -> Node:
    if not tokens or tokens[0].startswith(_WITHOUT_EFFECT):
        return _NOTHING
    if tokens == ["break"]:
        return ("break",)
    if tokens[0] == "return":
        return ("return", _expression(tokens[1:]) if tokens[1:] else ("number", 0))
    for at, token in enumerate(tokens):
        if at and token in ("=", "+=", "-="):  # any words before the name are its type
            name, value = tokens[at - 1], _expression(tokens[at + 1 :])
            return ("set", name, value if token == "=" else (token[0], ("name", name), value))
        if not _NAME.fullmatch(token):
            break
    if "=" not in tokens:
        return ("do", _expression(tokens))
    # Into an array, of which the first element stands for all, or into a part of a call's result.
    target, given = tokens[: tokens.index("=")], tokens[tokens.index("=") + 1 :]
    if given[:1] == ["{"] and "[" in target[1:]:
        return ("store", target[target.index("[") - 1] + "[]", _expression(given[1:2]))
    return ("store", "".join(target), _expression(given))


def _expression(tokens: list[str]) -> Node:
    reader = _Expressions(tokens)
    try:
        node = reader.next()
    except (IndexError, ValueError):
        return ("unread",)
    return ("unread",) if reader.left else node


class _Expressions(_Tokens):
    def next(self) -> Node:
        test = self._binary(0)
        if not self.take("?"):
            return test
        then = self.next()
        self.take(":")
        return ("?", test, then, self.next())

    def _binary(self, level: int) -> Node:
        if level == len(_LOOSEST_FIRST):
            return self._operand()
        node = self._binary(level + 1)
        while self.left and self.left[-1] in _LOOSEST_FIRST[level]:
            node = (self.left.pop(), node, self._binary(level + 1))
        return node

    def _operand(self) -> Node:
        token = self.left.pop()
        if token == "(":
            return _expression(self.until(")"))
        if token in ("!", "-"):
            return ("==" if token == "!" else "-", ("number", 0), self._operand())
        if not _NAME.fullmatch(token):
            return ("number", int(token))
        if self.take("["):
            index = _expression(self.until("]"))
            field = f".{self.left.pop()}" if self.take(".") else ""
            return ("call", f"{token}[]{field}", (index,))
        if not self.take("("):
            return ("name", token)
        arguments = []
        while not self.take(")"):
            arguments.append(self.next())
            self.take(",")
        if self.take("."):  # the object is left out
            match self._operand():
                case ("call", method, given):
                    return ("call", f"{token}().{method}", given)
            return ("unread",)
        return ("call", token, tuple(arguments))
