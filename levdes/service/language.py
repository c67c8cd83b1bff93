"""What an editor asks of a document's text. No Lua runs, so these answers are always quick."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from levdes.core.edits import Edit
from levdes.core.findings import Finding
from levdes.editing.changes import Position
from levdes.editing.completion import Completion, complete, lua_before
from levdes.editing.glyph_lines import GlyphRole, roles
from levdes.editing.lua_helpers import Helper, fields_of, open_call
from levdes.editing.outline import section_at
from levdes.editing.vocabulary import Vocabulary
from levdes.editing.weights import Share, shares_in
from levdes.engine.checks.fixes import edit_for, silencing
from levdes.service.document import Document
from levdes.service.workspace import Workspace

vocabulary_of = lru_cache(maxsize=4)(Vocabulary)


class GlyphRun(NamedTuple):
    row: int
    start: int
    end: int
    role: GlyphRole


class Signature(NamedTuple):
    helper: Helper
    fields: list[str]
    argument: int


def completions(workspace: Workspace, document: Document, at: Position) -> Completion:
    roller, (row, column) = workspace.open(document), at
    section = section_at(roller.file.lines, row)
    above = section.lines[: row - section.top]
    return complete(section[row], column, vocabulary_of(roller.game), roller.file.text, above)


def signature_at(workspace: Workspace, document: Document, at: Position) -> Signature | None:
    roller, (row, column) = workspace.open(document), at
    section = section_at(roller.file.lines, row)
    call = open_call(lua_before(section[row], column, section.lines[: row - section.top]))
    helpers = vocabulary_of(roller.game).helpers_with(roller.file.text, roller.file.path)
    if not call or not (helper := helpers.get(call.name)):
        return None
    argument = 0 if call.in_table else call.argument
    return Signature(helper, fields_of(helper.name, helpers), argument)


def glyph_runs(workspace: Workspace, document: Document) -> list[GlyphRun]:
    """The stretches of each MAP row whose glyphs have one role."""
    roller, runs = workspace.open(document), list[GlyphRun]()
    lines = roller.file.lines
    for source in roller.file.maps:
        role_of = roles(source, lines, roller.game)
        for row in (each.line - 1 for each in source.rows):
            for column, role in enumerate(map(role_of.get, lines[row])):
                if role and runs and runs[-1] == (row, runs[-1].start, column, role):
                    runs[-1] = runs[-1]._replace(end=column + 1)
                elif role:
                    runs.append(GlyphRun(row, column, column + 1, role))
    return runs


def shares(workspace: Workspace, document: Document, rows: range) -> list[Share]:
    roller = workspace.open(document)
    return list(shares_in(roller.file, rows, roller.game))


def fixes_for(
    workspace: Workspace, document: Document, findings: Sequence[Finding]
) -> list[tuple[Edit | None, Edit | None]]:
    """For each finding, the edit that mends it and the one that silences it."""
    roller = workspace.open(document)
    file = roller.file
    return [(edit_for(f, file, roller.game.era), silencing(f, file)) for f in findings]
