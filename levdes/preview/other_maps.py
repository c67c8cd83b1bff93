"""The faults of the open file's other maps, which the background worker checks in turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from levdes.core.findings import Finding
from levdes.engine.checks.settings import Settings
from levdes.report.words import totals
from levdes.service.check import FEW_MAPS, check_one
from levdes.service.document import Document
from levdes.service.file_findings import FileFindings
from levdes.service.workspace import Workspace


class OtherMaps:
    def __init__(self) -> None:
        self._file = FileFindings()
        self._document: Document | None = None
        self._faults: list[Finding] = []

    def update(self, document: Document) -> None:
        """Takes a new text. The maps that were edited are then the first to be checked."""
        if self._document and self._document.path != document.path:
            self._file = FileFindings()
        if document != self._document:
            self._document = document
            self._file.update(document.parse())
            self._gather()

    def next_map(self) -> str | None:
        return self._file.next_map()

    def record(self, name: str, findings: Iterable[Finding]) -> None:
        if self._file.file:
            self._file.record(self._file.file, name, findings)
            self._gather()

    def faults_beside(self, name: str) -> list[Finding]:
        """The errors and warnings of every map but one."""
        return [fault for fault in self._faults if fault.map not in (None, name)]

    def line_of(self, name: str | None) -> int | None:
        source = self._file.file and self._file.file.find(name or "")
        return source.line if source else None

    def _gather(self) -> None:
        self._faults = [finding for finding in self._file.findings if finding.severity != "hint"]


def in_other_maps(faults: Sequence[Finding]) -> str:
    return f"{totals(faults)} in other maps" if faults else ""


def check_other(workspace: Workspace, document: Document, name: str) -> list[Finding]:
    """In the worker. It looks as hard as `levdes check` of the file would."""
    few = len(workspace.open(document).file.maps) <= FEW_MAPS
    report = check_one(workspace, document, name, Settings(thorough=few))
    return [replace(finding, picture=None) for finding in report.findings]
