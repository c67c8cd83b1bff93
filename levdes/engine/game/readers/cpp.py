"""Just enough C++ to read a game's tables: comments, version conditions, macros and braces."""

import operator
import re
from collections.abc import Iterator

_STRING = r'"(?:\\.|[^"\\\n])*"'
_LITERAL = _STRING + r"|'(?:\\.|[^'\\\n]){1,4}'"
_COMMENT = re.compile(rf"({_LITERAL})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_PUNCTUATION = re.compile(rf"{_LITERAL}|[(){{}},]")
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)(.*)", re.MULTILINE)
_VERSION_TEST = re.compile(r"\s*TAG_MAJOR_VERSION\s*([<>=!]=|[<>])\s*(\d{1,6})\s*")
COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def strings(text: str) -> list[str]:
    return [literal[1:-1].replace("\\", "") for literal in re.findall(_STRING, text)]


def enclosed(text: str, start: int) -> tuple[list[str], int]:
    """The comma-separated pieces inside the bracket at `start`, and the offset past its end."""
    pieces, depth, piece_start = [], 0, start + 1
    for mark in _PUNCTUATION.finditer(text, start):
        depth += (mark[0] in "({") - (mark[0] in ")}")
        if depth == 0 or (depth == 1 and mark[0] == ","):
            pieces.append(text[piece_start : mark.start()].strip())
            piece_start = mark.end()
        if depth == 0:
            return pieces, mark.end()
    return pieces, len(text)


class Code:
    """Source text as compiled for one version of the save format.

    Both sides of any other condition are kept: a name too many is better than one too few.
    """

    def __init__(self, text: str, save_version: int = 34) -> None:
        self._macros: dict[str, tuple[list[str], str]] = {}
        bare = _COMMENT.sub(lambda match: match[1] or " ", text.replace("\\\n", " "))
        self.text = "".join(self._compiled(bare, save_version))

    def function(self, name: str) -> str:
        """The bodies of all the functions whose name matches the pattern."""
        heading = rf"{name}\s*\([^;{{}}()]*\)\s*(?:const\s*)?\{{"
        starts = (match.end() - 1 for match in re.finditer(heading, self.text))
        return "\n".join(self.text[start : enclosed(self.text, start)[1]] for start in starts)

    def array(self, name: str) -> list[str]:
        """The elements of all the arrays whose name matches the pattern."""
        return [element for _, elements in self.arrays(name) for element in elements]

    def arrays(self, name: str) -> Iterator[tuple[str, list[str]]]:
        for match in re.finditer(rf"\b({name})\s*(?:\[[^]\n]*\]\s*)+=\s*\{{", self.text):
            start = match.end() - 1
            body = self.expand(self.text[start : enclosed(self.text, start)[1]])
            yield match[1], list(filter(None, enclosed(body, 0)[0]))

    def rows(self, name: str) -> list[list[str]]:
        """The fields of each struct in an array."""
        return [enclosed(row, 0)[0] for row in self.array(name) if row.startswith("{")]

    def enum(self, name: str) -> dict[str, int]:
        match = re.search(rf"\benum\s+{name}\s*(?::[\w\s]+)?\{{", self.text)
        values: dict[str, int] = {}
        value = -1
        for entry in filter(None, enclosed(self.text, match.end() - 1)[0] if match else ()):
            member, _, given = map(str.strip, entry.partition("="))
            value = (
                int(given) if re.fullmatch("-?[0-9]{1,9}", given) else values.get(given, value + 1)
            )
            values[member] = value
        return values

    def expand(self, text: str) -> str:
        """Apply the file's macros that take arguments, and join neighbouring strings."""
        for name in reversed(self._macros):  # a macro may use those defined before it
            pieces, done = [], 0
            for call in re.finditer(rf"{name}(?<!\w{name})\s*\(", text):
                if call.start() >= done:
                    arguments, end = enclosed(text, call.end() - 1)
                    pieces += [text[done : call.start()], self._applied(name, arguments)]
                    done = end
            text = "".join(pieces) + text[done:]
        return re.sub(rf"{_STRING}(?:\s*{_STRING})*|{_LITERAL}", _joined, text)

    def _applied(self, name: str, arguments: list[str]) -> str:
        parameters, body = self._macros[name]
        given = dict(zip(parameters, arguments, strict=False))

        def fill(word: re.Match[str]) -> str:
            if word[2] not in given:
                return word[0]
            return f'"{given[word[2]]}"' if word[1] else given[word[2]]

        filled = re.sub(rf"{_LITERAL}|((?<!#)#)?\b(\w+)", fill, body)
        return re.sub(r"\s*##\s*", "", filled)

    def _compiled(self, text: str, save_version: int) -> Iterator[str]:
        conditions: list[bool | None] = []  # None where we cannot tell
        done = 0
        for directive in _DIRECTIVE.finditer(text):
            word, rest = directive.groups()
            if False not in conditions:
                yield text[done : directive.start()]
                if word == "define" and (macro := re.match(r"\s*(\w+)\(([^)]*)\)(.*)", rest)):
                    self._macros[macro[1]] = re.findall(r"\w+", macro[2]), macro[3]
            done = directive.end()
            if word.startswith("if"):
                conditions.append(_holds(rest, save_version))
            elif word == "else" and conditions and conditions[-1] is not None:
                conditions[-1] = not conditions[-1]
            elif word == "elif" and conditions:
                conditions[-1] = None
            elif word == "endif" and conditions:
                conditions.pop()
        yield text[done:]


def _holds(condition: str, save_version: int) -> bool | None:
    if test := _VERSION_TEST.fullmatch(condition):
        return bool(COMPARISONS[test[1]](save_version, int(test[2])))
    return False if condition.strip() == "0" else None


def _joined(run: re.Match[str]) -> str:
    if run[0].startswith("'"):
        return run[0]
    return '"' + "".join(literal[1:-1] for literal in re.findall(_STRING, run[0])) + '"'


def returned_names(body: str, prefix: str) -> list[tuple[str, str]]:
    """Each `case PREFIX_X:` of a switch, with the string that follows it, or both of a choice."""
    pattern = rf"case\s+({prefix}\w*)\s*:[^\";]*({_STRING}(?:\s*:\s*{_STRING})?)"
    found = re.findall(pattern, body)
    return [(member, name) for member, literals in found for name in strings(literals)]


def with_plain_macros(text: str) -> str:
    """Expands the macros that take no arguments."""
    pattern = r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t](.*)"
    text = text.replace("\\\n", " ")
    macros, text = dict(re.findall(pattern, text)), re.sub(pattern, "", text)
    for name, body in reversed(macros.items()):
        text = re.sub(rf"\b{name}\b", body.replace("\\", "") + "\n", text)
    return text
