"""The findings of a file that is being edited, and which of its maps to check next."""

import re
from collections.abc import Iterable
from dataclasses import replace

from levdes.core.findings import Finding
from levdes.editing.changes import common_ends
from levdes.engine.syntax.des_file import DesFile, MapSource


class FileFindings:
    """Each map keeps its findings until it is checked again, so that nothing flickers."""

    def __init__(self) -> None:
        self.file: DesFile | None = None
        self._found: dict[str, list[Finding]] = {}
        self._waiting: dict[str, None] = {}
        """The maps to check, the most urgent first."""

    @property
    def findings(self) -> list[Finding]:
        """The parser's are always current. Those of the file as a whole come with every map."""
        parsed = self.file.findings if self.file else ()
        first: dict[object, Finding] = {}
        for f in (*(f for found in self._found.values() for f in found), *parsed):
            first.setdefault((f.file, f.line, f.rule, f.message, f.cells), f)
        return sorted(first.values(), key=lambda f: (f.line, f.column))

    def next_map(self) -> str | None:
        return next(iter(self._waiting), None)

    def update(self, file: DesFile) -> list[str]:
        """Take a new text. Gives the maps that were edited, which are now the first to check."""
        old, self.file = self.file, file
        names = [source.name for source in file.maps]
        if not old:
            self._waiting = dict.fromkeys(names)
            return []
        edited = [s.name for s in file.maps if not _has(old, s)]
        gone = [source for source in old.maps if not _has(file, source)]
        if [piece.code for piece in old.prelude] != [piece.code for piece in file.prelude]:
            affected = names
        else:
            affected = _users(file, [*gone, *filter(None, map(file.find, edited))])
        kept = (name for name in self._waiting if file.find(name))
        self._waiting = dict.fromkeys([*edited, *affected, *kept])
        self._follow(old, file)
        return edited

    def check_again(self) -> None:
        """For when something outside the file has changed."""
        self._waiting |= dict.fromkeys(s.name for s in (self.file.maps if self.file else ()))

    def record(
        self, file: DesFile, name: str, findings: Iterable[Finding], *, final: bool = True
    ) -> None:
        """What the check of one map found in `file`. It is dropped if the text has changed since.

        Findings that are not `final` are added to those that the map has.
        """
        if file is not self.file:
            return
        if final:
            self._waiting.pop(name, None)
            # Only the newest word on the file as a whole stands.
            self._found = {n: [f for f in found if f.map] for n, found in self._found.items()}
        self._found[name] = [*findings, *(() if final else self._found.get(name, ()))]

    def _follow(self, old: DesFile, new: DesFile) -> None:
        """Findings move with their lines, and go with the lines that were edited."""
        before, after = old.lines, new.lines
        head, tail = common_ends(before, after)
        shift, parsed = len(after) - len(before), {(f.line, f.rule) for f in old.findings}

        def moved(finding: Finding) -> Finding | None:
            if finding.file != old.path:
                return finding
            was, now = old.find(finding.map or ""), new.find(finding.map or "")
            if (finding.line, finding.rule) in parsed:
                return None
            if was and now and was.text == now.text and was.line <= finding.line <= was.last_line:
                by = now.line - was.line
            elif finding.line <= head or finding.line > len(before) - tail:
                by = shift if finding.line > head else 0
            else:
                return None
            end = finding.end_line and finding.end_line + by
            # An edit is for the very text that was checked.
            return replace(finding, line=finding.line + by, end_line=end, edit=None)

        self._found = {
            name: list(filter(None, map(moved, found)))
            for name, found in self._found.items()
            if new.find(name)
        }


def _has(file: DesFile, source: MapSource) -> bool:
    found = file.find(source.name)
    return found is not None and found.written == source.written


def _users(file: DesFile, changed: list[MapSource]) -> list[str]:
    """The maps that may use these as subvaults or portals, or be used by them."""
    given = {word for source in changed for word in _tags(source)}
    asked = {word for source in changed for word in _asks_for(source)}
    return [s.name for s in file.maps if given & _asks_for(s) or asked & _tags(s)]


def _tags(source: MapSource) -> set[str]:
    return {source.name, *(tag for h in source.headers("TAGS") for tag in h.value.split())}


def _asks_for(source: MapSource) -> set[str]:
    texts = [
        *(h.value for h in source.headers("SUBVAULT", "MARKER")),
        *(c.code for c in source.lua()),
    ]
    return set(re.findall(r"[\w-]+", " ".join(texts)))
