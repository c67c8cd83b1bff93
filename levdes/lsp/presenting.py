"""The services' answers in the protocol's types."""

import re
from collections.abc import Iterable

from lsprotocol import types

from levdes.core.printable import printable
from levdes.editing.changes import Position
from levdes.editing.completion import Completion
from levdes.editing.glyph_lines import GlyphRole
from levdes.editing.lua_helpers import helpers_in
from levdes.editing.weights import Share
from levdes.lsp.documents import OpenDocument
from levdes.report.words import percent
from levdes.service.hover import Hover
from levdes.service.language import GlyphRun, Signature
from levdes.service.navigation import name_target

# The protocol's own types, since every editor's themes have colours for those.
_TOKEN_TYPES: dict[GlyphRole, str] = {
    "wall": "comment",
    "water": "type",
    "lava": "regexp",
    "plant": "string",
    "feature": "function",
    "monster": "keyword",
    "item": "number",
    "varies": "macro",
}
LEGEND = types.SemanticTokensLegend(list(_TOKEN_TYPES.values()), [])
_MOST_COMPLETIONS = 200


def hover(found: Hover, markdown: bool) -> types.Hover:
    odds = [f"{percent(share):>6} {what}" for share, what in found.odds]
    text = "\n".join(map(printable, [found.title, *found.lines, *odds, *found.picture]))
    if not markdown:
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text))
    # Glyphs are Markdown's own punctuation. In a fence that they cannot close, they stay text.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, f"{fence}\n{text}\n{fence}"))


def completions(found: Completion, opened: OpenDocument, at: Position) -> types.CompletionList:
    typed = opened.range((at[0], found.start), at)
    prefix = opened.lines[at[0]][found.start : at[1]]
    items = [
        types.CompletionItem(
            word.strip(),
            sort_text=f"{rank:04}",
            # A word may match in its middle, which an editor's own filter would not let through.
            filter_text=word if word.startswith(prefix) else prefix,
            text_edit=types.TextEdit(typed, word),
        )
        for rank, word in enumerate(found.words[:_MOST_COMPLETIONS])
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def signature_help(found: Signature) -> types.SignatureHelp:
    helper = found.helper
    fields = [f"Fields: {', '.join(found.fields)}"] if found.fields else []
    notes = "\n".join(map(printable, [*helper.comment.splitlines(), *fields]))
    parameters = [types.ParameterInformation(name) for name in helper.parameters]
    signature = types.SignatureInformation(helper.signature, notes, parameters)
    return types.SignatureHelp([signature], 0, found.argument)


def outline(opened: OpenDocument) -> list[types.DocumentSymbol]:
    symbols = []
    for source in opened.file.maps:
        name, last = name_target(source), source.last_line - 1
        where = ", ".join(h.value for h in source.headers("PLACE", "DEPTH", "ORIENT"))
        symbols.append(
            types.DocumentSymbol(
                printable(source.name) or "(no name)",
                types.SymbolKind.Class,
                opened.range((name.row, 0), (last, len(opened.lines[last]))),
                opened.range((name.row, name.start), (name.row, name.end)),
                detail=printable(where),
            )
        )
    in_prelude = {
        c.line - 1 + n for c in opened.file.prelude for n in range(c.code.count("\n") + 1)
    }
    for helper in helpers_in(opened.document.text, ""):
        if helper.row in in_prelude:
            start, end = (helper.row, helper.column), (helper.row, helper.column + len(helper.name))
            span = opened.range(start, end)
            symbols.append(types.DocumentSymbol(helper.name, types.SymbolKind.Function, span, span))
    return sorted(symbols, key=lambda symbol: symbol.range.start.line)


def semantic_tokens(runs: Iterable[GlyphRun], opened: OpenDocument) -> types.SemanticTokens:
    data, last, numbers = [], types.Position(0, 0), {role: n for n, role in enumerate(_TOKEN_TYPES)}
    for run in runs:
        start, end = opened.point(run.row, run.start), opened.point(run.row, run.end)
        across = start.character - last.character * (start.line == last.line)
        length = end.character - start.character
        data += [start.line - last.line, across, length, numbers[run.role], 0]
        last = start
    return types.SemanticTokens(data)


def inlay_hints(shares: Iterable[Share], opened: OpenDocument) -> list[types.InlayHint]:
    return [
        types.InlayHint(opened.point(*each.after), percent(each.share), padding_left=True)
        for each in shares
    ]
