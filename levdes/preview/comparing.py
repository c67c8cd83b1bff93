"""Compares the current map with its saved file, or with git's HEAD."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Literal

from levdes.core.errors import InputError
from levdes.core.overlay import FileOverlay
from levdes.engine.checks.settings import Settings
from levdes.service.diff import diff_here
from levdes.service.diff_request import DiffRequest
from levdes.service.diff_result import DiffResult
from levdes.service.document import Document
from levdes.service.revisions import Revisions, in_git
from levdes.service.workspace import Workspace

Base = Literal["the saved file", "git's HEAD"]


def compare_map(workspace: Workspace, buffer: Document, name: str, base: Base) -> DiffResult:
    """In a worker."""
    if not buffer.path:
        raise InputError("this text has never been saved, so there is no old version")
    path = Path(os.path.realpath(buffer.path))
    text = buffer.text.replace("\n", "\r") if buffer.lone_cr else buffer.text
    typed = FileOverlay({path: ("\ufeff" * buffer.bom + text).encode(buffer.encoding, "replace")})
    revisions = Revisions((path,), FileOverlay(), typed, base, "the editor")
    if base == "git's HEAD":
        old = in_git("HEAD", [path.parent]).old
        revisions = replace(revisions, changed=tuple(sorted({path, *old.files})), old=old)
    return diff_here(
        workspace, DiffRequest(revisions, Settings(), buffer.game, buffer.era, (name,))
    )
