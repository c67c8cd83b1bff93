"""Keeps the editor's findings up with its text: the parser's at once, and the rest as they come."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from lsprotocol import types

from levdes.core.errors import InputError, InternalError
from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.engine.checks.settings import Settings
from levdes.engine.checks.spans import with_span
from levdes.lsp.documents import OpenDocument
from levdes.lsp.workers import NewestOnly, Superseded
from levdes.process.latest import politely
from levdes.process.worker import Stopped
from levdes.report.words import rate_of
from levdes.service.check import FEW_MAPS, check_one, load_findings
from levdes.service.map_choice import stopped_finding
from levdes.service.workspace import WORKSPACE

_PAUSE_SECONDS = 0.15
"""For the next key, before any Lua runs."""
_FINDINGS_PER_CHANGE = 20
"""Each message holds all of a file's findings, so a long list waits for several maps' changes."""
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}


class Diagnostics:
    def __init__(
        self,
        documents: Mapping[str, OpenDocument],
        publish: Callable[[types.PublishDiagnosticsParams], None],
        complain: Callable[[str], None],
    ) -> None:
        """`documents` has the last edited last."""
        self._documents, self._publish, self._complain = documents, publish, complain
        self.settings = Settings(hints=True)
        self._worker = NewestOnly()
        self._task: asyncio.Task[None] | None = None
        self._edited: set[str] = set()
        self._unsent = 0
        """Maps whose findings have changed since the last message."""

    def changed(self, opened: OpenDocument) -> None:
        self._edited = set(opened.findings.update(opened.file))
        self._send(opened)
        self.restart()

    def closed(self, uri: str) -> None:
        self._publish(types.PublishDiagnosticsParams(uri, []))
        self.restart()

    def restart(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.ensure_future(self._check_all())

    def close(self) -> None:
        self._worker.close()

    def findings_of(self, opened: OpenDocument) -> list[Finding]:
        wanted = filter(self.settings.wants, opened.findings.findings)
        return [_in_this_file(finding, opened) for finding in wanted]

    async def _check_all(self) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        with suppress(Superseded):
            for opened in reversed(list(self._documents.values())):
                while name := opened.findings.next_map():
                    await self._check(opened, name)

    async def _check(self, opened: OpenDocument, name: str) -> None:
        file, document = opened.file, opened.document
        thorough = name in self._edited or len(file.maps) <= FEW_MAPS
        settings = replace(self.settings, thorough=thorough)
        found: Iterable[Finding] = ()
        try:
            if thorough:
                loaded = await self._worker.ask(load_findings, WORKSPACE, document, name)
                self._record(opened, name, loaded, final=False)
            report = await self._worker.ask(
                politely, check_one, WORKSPACE, document, name, settings
            )
            found = report.findings
        except Stopped as stopped:
            source = file.find(name)
            found = [stopped_finding(stopped, file.path, source.line if source else 1, name)]
        except (InputError, InternalError) as error:
            self._complain(str(error))
        self._record(opened, name, found, final=True)

    def _record(
        self, opened: OpenDocument, name: str, found: Iterable[Finding], *, final: bool
    ) -> None:
        before = opened.findings.findings
        opened.findings.record(opened.file, name, found, final=final)
        self._unsent += opened.findings.findings != before
        is_being_edited = name in self._edited and len(self._edited) <= FEW_MAPS
        may_wait = 0 if is_being_edited else len(before) // _FINDINGS_PER_CHANGE
        if self._unsent > may_wait or not opened.findings.next_map():
            self._send(opened)

    def _send(self, opened: OpenDocument) -> None:
        self._unsent = 0
        found = [diagnostic(finding, opened) for finding in self.findings_of(opened)]
        self._publish(types.PublishDiagnosticsParams(opened.uri, found, opened.version))


def diagnostic(finding: Finding, opened: OpenDocument) -> types.Diagnostic:
    start = finding.line - 1, finding.column - 1
    end = (finding.end_line or finding.line) - 1, (finding.end_column or finding.column) - 1
    replay = f"Seed {finding.seed} at {finding.place} shows it." if finding.seed else ""
    rare = finding.rate is not None and finding.rate < 1
    lines = [f"{finding.message}, in {rate_of(finding)}" if rare else finding.message]
    lines += filter(None, [finding.fix, replay if rare else ""])
    return types.Diagnostic(
        opened.range(start, end),
        "\n".join(map(printable, lines)),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="levdes",
    )


def _in_this_file(finding: Finding, opened: OpenDocument) -> Finding:
    """A fault in another file's helper or subvault is shown on the map that runs into it."""
    file = opened.file
    if finding.file != file.path:
        source, where = file.find(finding.map or ""), PurePath(finding.file).name
        message = f"{where}:{finding.line}: {finding.message}"
        line = source.line if source else 1
        finding = replace(finding, file=file.path, line=line, column=1, message=message, cells=None)
    elif finding.end_line:
        return finding
    return with_span(finding, file)
