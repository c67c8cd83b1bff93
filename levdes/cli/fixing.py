"""`check --fix`: writes the edits of a check's findings into their files."""

import sys
from pathlib import Path

from levdes.core.edits import apply_edits
from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.service.check import CheckResult
from levdes.storage.text_file import TextFile
from levdes.storage.writing import write_file


def fix_files(result: CheckResult) -> bool:
    """Whether anything was written. Each edit is told on standard error."""
    written = False
    for name, checked in result.files.items():
        mended = {f.edit: f for f in result.findings if f.edit and f.file == name}
        if not mended:
            continue
        file = TextFile.read(Path(name))
        if file.text != checked.text:
            raise InputError(f"{name} changed while it was being checked, and was left as it is")
        text, applied = apply_edits(file.text, mended)
        write_file(Path(name), file.edited(text).data)
        for edit in applied:
            finding = mended[edit]
            print(printable(f"fixed {name}:{finding.line}: {edit.title}"), file=sys.stderr)
        written = True
    return written
