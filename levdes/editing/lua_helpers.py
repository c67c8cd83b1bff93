"""The functions that a file or the game's Lua defines: where each is, and what it takes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

_FUNCTION = re.compile(
    r"(?m)^[ \t:]*(?:\{\{ *)?(?:local +)?"
    r"(?:function +(?P<name>[\w.:]+)|(?P<assigned>[\w.]+) *= *function) *\((?P<takes>[^()]*)\)"
)
_SUBCLASS = re.compile(r"(?m)^(\w+) *= *util\.subclass\((\w+)")
_TOKEN = re.compile(r"""--[^\n]*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\w.:]+|\S""")
_MOST_COMMENT_LINES = 12


class Helper(NamedTuple):
    name: str
    file: str
    row: int
    column: int
    parameters: tuple[str, ...]
    comment: str
    fields: tuple[str, ...] = ()
    """Those that it reads from a table that it is given."""
    passes_to: tuple[str, ...] = ()
    """The functions that it hands that table on to."""

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


class OpenCall(NamedTuple):
    """The innermost call that the cursor is in."""

    name: str
    in_table: bool
    argument: int
    given: frozenset[str]
    """The fields of its table that are written already."""
    wants_field: bool
    """Whether a field's name could come next."""


def helpers_in(text: str, file: str) -> Iterator[Helper]:
    matches, lines = list(_FUNCTION.finditer(text)), text.split("\n")
    parents = dict(_SUBCLASS.findall(text))
    bodies = [
        (match, text[match.end() : after.start() if after else len(text)])
        for match, after in zip(matches, [*matches[1:], None], strict=False)
    ]
    kept: dict[str, list[str]] = {}
    for match, body in bodies:
        # A marker keeps its table as `props`, and reads it in any of its methods.
        owner = (match["name"] or "").partition(":")[0]
        kept.setdefault(owner, []).extend(re.findall(r"\bself\.props\.([A-Za-z]\w*)", body))
    row = done = 0
    for match, body in bodies:
        group = "name" if match["name"] else "assigned"
        row, done = row + text.count("\n", done, match.start()), match.start()
        name, parameters = match[group], tuple(re.findall(r"[\w.]+", match["takes"]))
        owner = name.removesuffix(":new")
        table = next((each for each in parameters if each not in ("e", "self")), "")
        fields, passes_to = _uses(table, body)
        if owner != name:
            fields += kept[owner]
            passes_to += [f"{parents[owner]}:new"] if owner in parents else []
        yield Helper(
            name,
            file,
            row,
            match.start(group) - match.start(),
            parameters,
            _comment_above(lines, row),
            tuple(dict.fromkeys(fields)),
            tuple(dict.fromkeys(passes_to)),
        )


def _uses(table: str, body: str) -> tuple[list[str], list[str]]:
    if not table.isidentifier():
        return [], []
    body = body.partition("\nend")[0]
    called = re.findall(rf"([\w.:]++) *\((?:self, *)?{table}\)", body)
    fields = re.findall(rf"(?<![\w.]){table}\.([A-Za-z]\w*+)(?! *\()", body)
    return fields, [name.replace(".new", ":new") for name in called]


def _comment_above(lines: list[str], row: int) -> str:
    top = row
    while top and row - top < _MOST_COMMENT_LINES and lines[top - 1].lstrip().startswith("--"):
        top -= 1
    return "\n".join(line.strip().lstrip("-").strip() for line in lines[top:row]).strip()


def fields_of(name: str, helpers: Mapping[str, Helper]) -> list[str]:
    """Those that a helper reads from its table, itself or through others."""
    names, fields = [name], list[str]()
    for helper in map(helpers.get, names):
        if helper:
            fields += helper.fields
            names += [other for other in helper.passes_to if other not in names]
    return list(dict.fromkeys(fields))


def open_call(before: str) -> OpenCall | None:
    """`before` is the Lua up to the cursor, less any word that is being typed."""
    calls: list[OpenCall] = []
    previous = ""
    for token in _tokens(before):
        inner = calls[-1] if calls else None
        if token in "({":
            is_name = previous[:1].isalpha() or previous[:1] == "_"
            # `helper(e, { ... })` takes its table as does `helper { ... }`.
            is_argument = inner and not inner.in_table and token == "{"
            name = previous if is_name else inner.name if inner and is_argument else ""
            calls.append(OpenCall(name.removeprefix("lua:"), token == "{", 0, frozenset(), False))
        elif token in ")}":
            del calls[-1:]
        elif inner and token == ",":
            calls[-1] = inner._replace(argument=inner.argument + 1)
        elif inner and token == "=":
            calls[-1] = inner._replace(given=inner.given | {previous})
        previous = token
    if not calls or not calls[-1].name:
        return None
    return calls[-1]._replace(wants_field=calls[-1].in_table and previous in ("{", ","))


def _tokens(code: str) -> Iterable[str]:
    return (token for token in _TOKEN.findall(code) if token != "\\" and token[:2] != "--")
