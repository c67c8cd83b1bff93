"""Keeps what `check` found in each file, until something that it depends on changes.

That is the file's own text, the flags, levdes, the game's source and Lua, and what the other vault
files show of themselves. A plain map, which no other can pick by tag, shows only how it is placed.
So an edit to such a map costs a new check of its own file alone.
"""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from functools import cache
from pathlib import Path
from typing import Any

import levdes
from levdes.core.edits import Edit, TextChange
from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.core.locations import files_under, vaults_in
from levdes.engine.checks.facts.game_words import asking_words
from levdes.engine.checks.facts.tag_meanings import is_flag
from levdes.engine.checks.map_report import MapReport
from levdes.engine.contents.outlines import digest_of
from levdes.engine.game.cache import cached, recall, remember
from levdes.engine.game.finder import find_game
from levdes.engine.game.game import Game
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.parser import read_file
from levdes.service.check_batch import Outcome, Task

_OF_PLACEMENT = ("TAGS", "FLAGS", "DEPTH", "PLACE", "WEIGHT", "CHANCE", "ORIENT", "ORDER")
_DIGITS = "0123456789"

_Face = tuple[str, frozenset[str], frozenset[str]]
"""A digest of what a file shows; its tags and map names; and its words that could name one."""


class CheckCache:
    def __init__(self) -> None:
        own = files_under(Path(levdes.__file__).parent, lambda name: not name.endswith(".pyc"))
        self._levdes = digest_of(_stamps(own))
        self._surroundings = cache(self._read_surroundings)
        self._face = cache(self._read_face)
        self._entries: dict[str, tuple[str, str]] = {}

    def recall(self, task: Task) -> Outcome | None:
        """For a task that has all of a file's maps."""
        document, settings = task.document, task.settings
        game = find_game(document.path, document.text, game=document.game, era=document.era)
        folder = Path(os.path.realpath(document.name)).parent
        # Hints compare a map with its peers, and so depend on all that the others hold.
        around = self._surroundings(game, folder, settings.hints or bool(settings.select))
        flags = [
            sorted(each) if isinstance(each, frozenset) else each for each in astuple(settings)
        ]
        name = f"check-{digest_of(str(folder), document.name, flags, task.names)}"
        entry = self._entries[document.name] = (
            name,
            digest_of(self._levdes, around, astuple(document)),
        )
        if (stored := recall(*entry)) is None:
            return None
        reports = (
            MapReport(**{**row, "findings": tuple(map(_finding, row["findings"]))})
            for row in stored["maps"]
        )
        return Outcome(tuple(reports), tuple(map(_finding, stored["findings"])))

    def remember(self, task: Task, outcome: Outcome) -> None:
        """It uses the key that `recall` made, so an edit made meanwhile is not missed."""
        found = [*outcome.findings, *(f for report in outcome.maps for f in report.findings)]
        if all(finding.rule != "limit-exceeded" for finding in found):  # CPU time varies
            remember(*self._entries[task.document.name], _plain(asdict(outcome)))

    def _read_surroundings(self, game: Game, folder: Path, whole: bool) -> str:
        beside = [] if game.dat and folder.is_relative_to(game.dat) else vaults_in(folder)
        paths = [*game.des_files(), *beside]
        scripts = _stamps(sorted(game.dat.rglob("*.lua"))) if game.dat else []
        if whole:
            return digest_of(game.fingerprint, scripts, _stamps(paths))
        faces = [self._face(path, game) for path in paths]
        names = frozenset[str]().union(*(names for _, names, _ in faces))
        asked = (sorted(names & words) for _, _, words in faces)
        shown = zip(map(str, paths), (digest for digest, _, _ in faces), asked, strict=True)
        return digest_of(game.fingerprint, scripts, list(shown))

    def _read_face(self, path: Path, game: Game) -> _Face:
        stamp = digest_of(self._levdes, game.fingerprint, _stamps([path]))
        return cached(f"face-{digest_of(str(path))}", stamp, lambda: _face_of(path, game))


def _face_of(path: Path, game: Game) -> _Face:
    try:
        file = read_file(path)
    except InputError:
        return "", frozenset(), frozenset()
    words = asking_words(file.text)
    names = {name for source in file.maps for name in (source.name, *_tags(source))}
    shown = [[piece.code for piece in file.prelude], [_shown(each, game) for each in file.maps]]
    # Lua can put a tag together from parts, each with an underscore.
    digest = digest_of(shown, sorted(word for word in words if "_" in word))
    stems = (name.rstrip(_DIGITS) for name in names)
    return digest, frozenset(names.union(stems)), frozenset(w for w in words if "_" not in w)


def _tags(source: MapSource) -> list[str]:
    return [tag for header in source.headers("TAGS", "FLAGS") for tag in header.value.split()]


def _shown(source: MapSource, game: Game) -> object:
    default = source.default_depth and source.default_depth.value
    is_plain = all(is_flag(tag, game) for tag in _tags(source)) and not (
        source.lua() or source.broken or re.search(r"SUBVAULT|PLACE|lua:|\bgem\b", source.text)
    )
    if not is_plain:  # a fault in it is reported with its line, also for the maps that use it
        return source.text, source.line, default
    placement = [(header.keyword, header.value) for header in source.headers(*_OF_PLACEMENT)]
    return source.name, default, placement, [len(row.glyphs) for row in source.rows]


def _stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    found = ((path, path.stat()) for path in paths if path.is_file())
    return [(str(path), status.st_size, status.st_mtime_ns) for path, status in found]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _finding(row: dict[str, Any]) -> Finding:
    edit = row["edit"] and Edit(row["edit"][0], tuple(TextChange(*c) for c in row["edit"][1]))
    return Finding(**{**row, "edit": edit})


def joined(outcomes: Sequence[Outcome]) -> Outcome:
    findings = dict.fromkeys(finding for outcome in outcomes for finding in outcome.findings)
    return Outcome(tuple(report for each in outcomes for report in each.maps), tuple(findings))
