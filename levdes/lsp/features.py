"""One handler for each thing that an editor can ask. To add one, write it here."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from lsprotocol import types

from levdes.core.edits import Edit, apply_edits
from levdes.lsp import presenting
from levdes.lsp.diagnostics import diagnostic
from levdes.lsp.documents import OpenDocument
from levdes.lsp.server import VaultServer
from levdes.service import language, navigation
from levdes.service.hover import hover_at

Handler = TypeVar("Handler", bound=Callable[..., object])

_FEATURES: list[tuple[str, object, Callable[..., object]]] = []
_FIXES = types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll


def serve(game: str | None, era: str | None, hints: bool) -> None:
    """Over standard input and output, until the editor says to exit or goes away."""
    server = VaultServer(game, era)
    server.diagnostics.settings = replace(server.diagnostics.settings, hints=hints)
    for method, options, handler in _FEATURES:
        server.feature(method, options)(handler)
    try:
        # pygls closes the stream that it is given.
        server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    finally:
        server.close_workers()


def _feature(method: str, options: object = None) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return add


@_feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(ls: VaultServer, params: types.DidOpenTextDocumentParams) -> None:
    ls.take(params.text_document.uri, params.text_document.version, params.text_document.text)


@_feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(ls: VaultServer, params: types.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes[-1:]:
        ls.take(params.text_document.uri, params.text_document.version, change.text)


@_feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(ls: VaultServer, params: types.DidSaveTextDocumentParams) -> None:
    """The other files may use this one's maps, and read them from the disk."""
    ls.check_again(but=params.text_document.uri)


@_feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(ls: VaultServer, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.pop(params.text_document.uri, None)
    ls.diagnostics.closed(params.text_document.uri)


@_feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=_FIXES))
async def code_action(ls: VaultServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return []
    findings = ls.diagnostics.findings_of(opened)
    edits = await ls.ask("text", language.fixes_for, opened.document, findings) or []
    actions = []
    for finding, (mend, silence) in zip(findings, edits, strict=False):
        if params.range.start.line <= finding.line - 1 <= params.range.end.line:
            for edit in filter(None, (mend, silence)):
                action = _action(edit, _FIXES[0], opened)
                action.diagnostics, action.is_preferred = (
                    [diagnostic(finding, opened)],
                    edit is mend,
                )
                actions.append(action)
    _, mends = apply_edits(opened.document.text, [mend for mend, _ in edits if mend])
    if len(mends) > 1 or (mends and params.context.only):
        changes = tuple(change for mend in mends for change in mend.changes)
        actions.append(_action(Edit("Mend all that levdes can", changes), _FIXES[1], opened))
    kinds = tuple(params.context.only or [""])
    return [action for action in actions if (action.kind or "").startswith(kinds)]


def _action(edit: Edit, kind: str, opened: OpenDocument) -> types.CodeAction:
    # With its version, an editor refuses the edit if the text has moved on.
    version = types.OptionalVersionedTextDocumentIdentifier(opened.uri, opened.version)
    changes = types.TextDocumentEdit(version, list(map(opened.text_edit, edit.changes)))
    return types.CodeAction(edit.title, kind, edit=types.WorkspaceEdit(document_changes=[changes]))


@_feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", ":"]))
async def completion(
    ls: VaultServer, params: types.CompletionParams
) -> types.CompletionList | None:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return None
    at = opened.position(params.position)
    found = await ls.ask("text", language.completions, opened.document, at)
    return presenting.completions(found, opened, at) if found else None


@_feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(["(", "{", ","]))
async def signature_help(
    ls: VaultServer, params: types.SignatureHelpParams
) -> types.SignatureHelp | None:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return None
    at = opened.position(params.position)
    found = await ls.ask("text", language.signature_at, opened.document, at)
    return presenting.signature_help(found) if found else None


@_feature(types.TEXT_DOCUMENT_HOVER)
async def hover(ls: VaultServer, params: types.HoverParams) -> types.Hover | None:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return None
    found = await ls.ask("lua", hover_at, opened.document, opened.position(params.position))
    client = ls.client_capabilities.text_document
    formats = client and client.hover and client.hover.content_format
    return presenting.hover(found, types.MarkupKind.Markdown in (formats or ())) if found else None


@_feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(ls: VaultServer, params: types.DefinitionParams) -> list[types.Location]:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return []
    at = opened.position(params.position)
    found = await ls.ask("lua", navigation.definitions_at, opened.document, at)
    return list(map(ls.location, found or ()))


@_feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(ls: VaultServer, params: types.ReferenceParams) -> list[types.Location]:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return []
    others = [document for document in ls.open_documents() if document is not opened.document]
    at = opened.position(params.position)
    # It reads the whole game, which must not hold up completion.
    found = await ls.ask("lua", navigation.references_at, opened.document, at, others)
    return list(map(ls.location, found or ()))


@_feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(ls: VaultServer, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    opened = ls.documents.get(params.text_document.uri)
    return presenting.outline(opened) if opened else []


@_feature(types.WORKSPACE_SYMBOL)
async def maps(ls: VaultServer, params: types.WorkspaceSymbolParams) -> list[types.WorkspaceSymbol]:
    found = await ls.ask(
        "lua", navigation.find_maps, params.query, ls.open_documents(), ls.folders()
    )
    return [
        types.WorkspaceSymbol(ls.location(target), target.name, types.SymbolKind.Class)
        for target in found or ()
    ]


@_feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, presenting.LEGEND)
async def colours(
    ls: VaultServer, params: types.SemanticTokensParams
) -> types.SemanticTokens | None:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return None
    runs = await ls.ask("text", language.glyph_runs, opened.document)
    return presenting.semantic_tokens(runs or (), opened)


@_feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def percentages(ls: VaultServer, params: types.InlayHintParams) -> list[types.InlayHint]:
    if not (opened := ls.documents.get(params.text_document.uri)):
        return []
    rows = range(params.range.start.line, params.range.end.line + 1)
    shares = await ls.ask("text", language.shares, opened.document, rows)
    return presenting.inlay_hints(shares or (), opened)
