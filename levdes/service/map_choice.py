"""Finds the maps and the place that a request names."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Finding
from levdes.process.worker import Stopped
from levdes.service.document import Document
from levdes.service.workspace import Workspace

if TYPE_CHECKING:
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller


@dataclass(frozen=True, slots=True)
class MapChoice:
    document: Document
    maps: tuple[str, ...] = ()
    """Names, or globs such as `ann_*`. Empty for all of the document's maps."""
    place: str | None = None
    """By default, each map's own first place."""

    def open(self, workspace: Workspace) -> tuple[Roller, list[str], Place | None]:
        roller = workspace.open(self.document)
        file = roller.file
        if not file.maps:
            if cause := next(iter(file.findings), None):
                raise InputError(located(cause) + (f". {cause.fix}" if cause.fix else ""))
            raise InputError(f"{file.path} has no maps; a map starts with a NAME: line")
        place = roller.game.place(self.place) if self.place else None
        return roller, matching(self.maps, [m.name for m in file.maps], file.path), place


def matching(patterns: Iterable[str], names: Sequence[str], file: str = "") -> list[str]:
    """The names that each name or glob matches, in turn; all, for no pattern. Each must match."""
    known, found = dict.fromkeys(names), list[str]()
    for pattern in patterns:
        matched = [pattern] if pattern in known else [n for n in known if fnmatchcase(n, pattern)]
        if not matched and file:
            advice = did_you_mean(pattern, known) or f"; its first is '{names[0]}'"
            raise InputError(f"{file} has no map named '{pattern}'{advice}")
        if not matched:
            raise InputError(f"there is no map '{pattern}'{did_you_mean(pattern, known)}")
        found += matched
    return list(dict.fromkeys(found or known))


def map_at(document: Document, line: int) -> tuple[str, ...]:
    """The name of the map that holds a line, or of the first if it is above them all."""
    file = document.parse()
    if not 1 <= line <= len(file.lines):
        raise InputError(f"{file.path} has no line {line}")
    source = file.map_at(line)
    return (source.name,) if source else ()


def located(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}: {finding.message}"


def stopped_finding(stopped: Stopped, file: str, line: int, name: str | None) -> Finding:
    return Finding(
        file=file,
        line=line,
        rule="limit-exceeded",
        family="lua-error",
        severity="error",
        message=stopped.message,
        map=name,
    )


def stopped_in(document: Document, stopped: Stopped) -> str:
    return f"{document.name}:{stopped.line or 1}: {stopped.message}"


def caveats(roller: Roller, names: Collection[str]) -> list[str]:
    """What the game would refuse in the text of these maps, although levdes can roll them."""
    from levdes.engine.game.finder import config_fault

    errors = (finding for finding in roller.file.findings if finding.severity == "error")
    faults = [located(f) for f in errors if f.map is None or f.map in names]
    return [*filter(None, [config_fault()]), *faults]


def unused_assumptions(roller: Roller, names: Iterable[str], place: Place | None) -> list[str]:
    """A note for each that none of these maps asks about. Raises InputError for a bad value."""
    from levdes.engine.roll.questions import plain

    unused, asked = {plain(each.name): each for each in roller.assumptions}, set()
    for name in names:
        if not unused:
            break
        for question in roller.questions(name, place or roller.places(name)[0]):
            asked.add(question.name)
            unused.pop(plain(question.name), None)
    instead = f"; they ask about {', '.join(sorted(asked))}" if asked else ""
    return [
        f"--assume {each}: these maps do not seem to ask about that"
        + (did_you_mean(each.name, asked) or instead)
        for each in unused.values()
    ]
