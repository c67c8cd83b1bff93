"""Finds where things are defined and named, in the open documents and in the game's files."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from levdes.core.errors import InputError
from levdes.core.locations import files_under, is_vault_name
from levdes.editing.changes import Position
from levdes.editing.glyph_lines import definitions
from levdes.editing.lua_helpers import Helper
from levdes.editing.mentions import Mention, mention_at, mentions_of, search_word
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.decoding import read_source, with_newlines
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.parser import read_file
from levdes.service.document import Document
from levdes.service.language import vocabulary_of
from levdes.service.workspace import Workspace

_MOST_MAPS = 500
_LUA_NAME = re.compile(r"[A-Za-z_][\w.:]*\w")


class Target(NamedTuple):
    """A stretch of one line."""

    file: str
    row: int
    start: int
    end: int
    line: str
    """All of its text, since editors count columns in different units."""
    name: str = ""


def name_target(source: MapSource) -> Target:
    line = source.line_text(source.line)
    start = max(line.find(source.name, line.find(":")), 0)
    return Target(source.file, source.line - 1, start, start + len(source.name), line, source.name)


def helper_at(roller: Roller, at: Position) -> Helper | None:
    file, (row, column) = roller.file, at
    words = _LUA_NAME.finditer(file.lines[row])
    word = next((word[0] for word in words if word.start() <= column <= word.end()), "")
    helpers = vocabulary_of(roller.game).helpers_with(file.text, file.path)
    return helpers.get(word.removeprefix("lua:")) or helpers.get(word.removeprefix("e."))


def glyph_at(file: DesFile, at: Position) -> tuple[MapSource, str] | None:
    source, (row, column) = file.map_at(at[0] + 1), at
    if source and any(each.line == row + 1 for each in source.rows):
        return source, source.line_text(row + 1)[column : column + 1]
    return None


def definitions_at(workspace: Workspace, document: Document, at: Position) -> list[Target]:
    """Runs Lua, since a map's tags and places are known only once it is loaded."""
    roller = workspace.open(document)
    file, lines = roller.file, roller.file.lines
    if on_glyph := glyph_at(file, at):
        specs = definitions(on_glyph[0], lines).get(on_glyph[1], [])
        return [_target(file.path, spec.at(0), spec.at(len(spec.text)), lines) for spec in specs]
    if mention := mention_at(file, at, roller.game):
        found = (roller.catalog.source(summary.name) for summary in _maps_behind(mention, roller))
        return [name_target(source) for _, source in filter(None, found)]
    if helper := helper_at(roller, at):
        with suppress(InputError):
            if helper.file != file.path:
                lines = with_newlines(read_source(Path(helper.file)).text).split("\n")
            start = helper.row, helper.column
            return [_target(helper.file, start, (start[0], start[1] + len(helper.name)), lines)]
    return []


def _maps_behind(mention: Mention, roller: Roller) -> Sequence[Summary]:
    """Those that a tag picks, or that a portal or a branch's entrance leads to."""
    catalog, game = roller.catalog, roller.game
    branches = game.branches.values()
    if mention.kind == "feature":
        behind = {branch.name for branch in branches if branch.entry_feature == mention.name}
    elif mention.kind == "tag":
        named = catalog.named(mention.name)
        if found := catalog.subvaults(mention.name) or ([named] if named else []):
            return found
        behind = {b.name for b in branches if b.portal and b.name.lower() == mention.name.lower()}
    else:
        return []

    def is_there(summary: Summary) -> bool:
        places = [*summary.place.places(game), *summary.depths.places(game)]
        whole = summary.orient == "encompass" or bool(summary.place)
        return whole and any(place.branch in behind for place in places)

    return list(filter(is_there, catalog.all())) if behind else []


def references_at(
    workspace: Workspace, document: Document, at: Position, others: Sequence[Document]
) -> list[Target]:
    """`others` are the other open documents, which stand in for their files."""
    roller = workspace.open(document)
    if not (wanted := mention_at(roller.file, at, roller.game)):
        return []
    paths = [*roller.loaded.index().paths, *roller.loaded.index_beside(document.name).paths]
    found = []
    for file in _files_with(search_word(wanted), [document, *others], paths):
        lines = file.lines
        mentions = mentions_of(wanted, file, roller.game)
        found += [_target(file.path, each.start, each.end, lines) for each in mentions]
    return found


def find_maps(
    workspace: Workspace, query: str, documents: Sequence[Document], folders: Sequence[Path]
) -> list[Target]:
    """The maps whose names hold every word of a query."""
    words = query.lower().split()
    paths = [path for folder in folders for path in files_under(folder, is_vault_name)]
    for document in documents[:1]:
        paths += workspace.open(document).loaded.index().paths
    files = _files_with(max(words, key=len, default=""), documents, paths)
    maps = (s for file in files for s in file.maps if all(w in s.name.lower() for w in words))
    return list(map(name_target, islice(maps, _MOST_MAPS)))


def _files_with(
    word: str, documents: Sequence[Document], paths: Iterable[Path]
) -> Iterator[DesFile]:
    yield from (document.parse() for document in documents)
    seen = {os.path.realpath(document.name) for document in documents}
    for path in paths:
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            with suppress(InputError):  # it has no maps to offer, and opening it says why
                if word in read_source(path).text.lower():
                    yield read_file(path)


def _target(file: str, start: Position, end: Position, lines: Sequence[str]) -> Target:
    line = lines[start[0]]
    return Target(file, *start, end[1] if end[0] == start[0] else len(line), line)
