"""The maps of a file or of a whole folder, to search by name or tag."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from levdes.core.errors import InputError
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.parser import read_file
from levdes.process.worker import progress
from levdes.service.document import Document
from levdes.service.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    file: str
    line: int
    where: str
    """Its PLACE and DEPTH, as written."""
    tags: tuple[str, ...]


def listed_in(file: DesFile) -> list[Listed]:
    found = []
    for source in file.maps:
        depths = source.headers("PLACE", "DEPTH") or filter(None, [source.default_depth])
        where = ", ".join(header.value for header in depths if header.value)
        tags = (tag for header in source.headers("TAGS", "FLAGS") for tag in header.value.split())
        found.append(Listed(source.name, file.path, source.line, where, tuple(tags)))
    return found


def list_files(workspace: Workspace, paths: Sequence[Path], buffer: Document) -> list[Listed]:
    """In a worker. Reports what the text says at once, then adds the tags that Lua gives."""
    listed = [entry for file in _readable(paths) for entry in listed_in(file)]
    progress(listed)
    tags = {summary.name: summary.tags for summary in workspace.open(buffer).catalog.all()}
    return [
        replace(entry, tags=tuple(dict.fromkeys([*entry.tags, *sorted(tags.get(entry.name, ()))])))
        for entry in listed
    ]


def _readable(paths: Iterable[Path]) -> Iterable[DesFile]:
    for path in paths:
        try:
            yield read_file(path)
        except InputError:
            continue  # it has no maps to offer; opening it says why
