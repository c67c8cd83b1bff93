"""Mends or silences the findings on the cursor's line, with the edits of `levdes check --fix`."""

from collections.abc import Sequence

from levdes.core.edits import Edit, apply_edits
from levdes.core.findings import Finding
from levdes.engine.checks.fixes import edit_for, silencing
from levdes.engine.checks.spans import with_span
from levdes.service.document import Document
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of
from levdes.widgets.vault.vault_editor import VaultEditor


def quick_fix(editor: VaultEditor, document: Document, findings: Sequence[Finding]) -> None:
    """`findings` must be of this very text. A lone mend is made at once; silencing is chosen."""
    file, shell = document.parse(), shell_of(editor)
    here = [with_span(finding, file) for finding in findings]
    mends = {edit: f for f in here if (edit := edit_for(f, file, editor.game.era))}
    edits = mends | {edit: f for f in here if (edit := silencing(f, file))}

    def apply(edit: Edit | None) -> None:
        if edit and editor.text == document.text:
            editor.replace_text(apply_edits(document.text, [edit])[0])

    if not edits:
        shell.tell("This has no certain fix." if here else "There is no problem on this line.")
    elif len(edits) == len(mends) == 1:
        apply(*mends)
    else:
        entries = [PickerEntry(edit, edit.title, f.message) for edit, f in edits.items()]
        shell.push_screen(Picker("Fix", entries), apply)
