"""A worker's job that gave no answer, as something to show."""

from dataclasses import replace

from levdes.core.errors import InputError, InternalError
from levdes.core.findings import Finding
from levdes.process.worker import Stopped
from levdes.service.document import Document


def failure(buffer: Document, line: int, error: Exception) -> Finding:
    finding = Finding(
        file=buffer.name,
        line=line,
        rule="preview",
        family="lua-error",
        severity="error",
        message=str(error),
    )
    if isinstance(error, Stopped):
        return replace(finding, line=error.line or line, map=error.map)
    if isinstance(error, InputError):
        return finding
    return replace(finding, message=str(InternalError.of(error)))
