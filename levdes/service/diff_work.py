"""The worker's side of `diff`: it opens both versions, and compares their maps."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from levdes.core.dice import Dice
from levdes.core.findings import Finding
from levdes.core.overlay import FileOverlay
from levdes.engine.changes.affected import affected_maps
from levdes.engine.changes.change import Comparison, Example
from levdes.engine.changes.compare import compare, describe
from levdes.engine.changes.finding_changes import new_and_fixed
from levdes.engine.changes.lua_uses import definitions
from levdes.engine.changes.map_pairs import MapPair
from levdes.engine.checks.checker import check_file, check_map
from levdes.engine.game.finder import find_game
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.decoding import SIZE_LIMIT, Source, decode
from levdes.pictures.game_view import roll_picture
from levdes.service.diff_request import DiffRequest
from levdes.service.diff_result import DiffResult, DiffStatus, LitRoll, MapDiff
from levdes.service.document import Document
from levdes.service.map_choice import matching
from levdes.service.workspace import Workspace

_OTHER_PROGRAM = (
    "The game's source on disk is not that of both versions. Both were read with its monsters, "
    "items and names, so changes to those are not shown."
)
_NO_USER = "Shared Lua was edited, but no map uses it by name."


class _Revision:
    def __init__(
        self,
        workspace: Workspace,
        request: DiffRequest,
        overlay: FileOverlay,
        version: str,
        label: str,
    ) -> None:
        self._workspace, self._request, self._overlay = workspace, request, overlay
        self._version, self._label = version, label
        self.source = cache(self._source)
        self.eras: dict[str, str] = {}
        """By file. Both versions have the same, although their texts could suggest two."""

    def name_of(self, path: Path) -> str:
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

    def roller(self, file: str) -> Roller:
        source, era = self.source(file), self.eras.get(file, self._request.era)
        document = Document(source.text, Path(file), self._request.game, era, source.encoding)
        document = replace(document, bom=bool(source.bom), version=self._version)
        return self._workspace.open(replace(document, overlay=self._overlay))

    def game_at(self, path: Path) -> LoadedGame:
        game = find_game(path, game=self._request.game, era=self._request.era)
        return self._workspace.load(game, self._overlay)

    def _source(self, file: str) -> Source:
        try:
            data = self._overlay.read(Path(os.path.abspath(file)), SIZE_LIMIT + 1)
        except FileNotFoundError:
            return Source("")
        return decode(data, f"{file} in {self._label}" if self._label != file else file)


class Review:
    def __init__(self, workspace: Workspace, request: DiffRequest) -> None:
        self._request, sides = request, request.revisions
        self._old = old = _Revision(workspace, request, sides.old, "old", sides.old_label)
        self._new = new = _Revision(workspace, request, sides.new, "new", sides.new_label)
        self._files = [new.name_of(path) for path in sides.changed if path.suffix.lower() != ".lua"]
        for file in self._files:
            text = new.source(file).text or old.source(file).text
            era = find_game(Path(file), text, game=request.game, era=request.era).era.name
            old.eras[file] = new.eras[file] = era

    def plan(self) -> tuple[list[MapPair], DiffResult]:
        """The maps to compare, and a result with all that does not depend on them."""
        request, sides = self._request, self._request.revisions
        reached = affected_maps(self._old, self._new, sides.changed)
        pairs = self._chosen(reached)
        new: list[Finding] = []
        fixed: list[Finding] = []
        lua_edited = False
        for file in self._files:
            old_roller, roller = self._old.roller(file), self._new.roller(file)
            was, now = (definitions(each.file.prelude) for each in (old_roller, roller))
            lua_edited |= bool(was and now and was != now)
            if _frame_of(old_roller) != _frame_of(roller):
                before, after = (
                    check_file(each, request.settings) for each in (old_roller, roller)
                )
                found = new_and_fixed(before, old_roller.file, after, roller.file, Comparison())
                new, fixed = new + found[0], fixed + found[1]
        notes = [_OTHER_PROGRAM] if sides.program_differs and pairs else []
        if (lua_edited or len(self._files) < len(sides.changed)) and not any(
            pair.helpers_changed for pair in reached
        ):
            notes.append(_NO_USER)
        return pairs, DiffResult(
            old_label=sides.old_label,
            new_label=sides.new_label,
            maps=[],
            new_findings=new,
            fixed_findings=list(map(self._as_old, fixed)),
            files=len(sides.changed),
            notes=tuple(notes),
            sources={file: self._new.source(file).text for file in self._files},
        )

    def _chosen(self, pairs: list[MapPair]) -> list[MapPair]:
        def names(pair: MapPair) -> list[str]:
            return [key[1] for key in (pair.old, pair.new) if key]

        if not self._request.maps:
            return pairs
        untouched = (m.name for file in self._files for m in self._new.roller(file).file.maps)
        known = [*(name for pair in pairs for name in names(pair)), *untouched]
        wanted = set(matching(self._request.maps, known))
        return [pair for pair in pairs if not wanted.isdisjoint(names(pair))]

    def compare(self, pair: MapPair, *, thorough: bool) -> MapDiff | None:
        """None for an unedited map that rolls as it did."""
        settings = replace(self._request.settings, thorough=thorough)
        old = (self._old.roller(pair.old[0]), pair.old[1]) if pair.old else None
        new = (self._new.roller(pair.new[0]), pair.new[1]) if pair.new else None
        latest = new or old
        assert latest
        roller, name = latest
        if not (old and new):
            comparison = describe(*latest, is_new=bool(new))
        elif pair.reworded or pair.through:
            comparison = compare(*old, *new, settings.effort, helpers_changed=pair.helpers_changed)
        else:
            comparison = Comparison()
        if not (pair.edited or comparison.changes):
            return None
        found: tuple[list[Finding], list[Finding]] = [], []
        if new:
            after = check_map(*new, settings).findings
            before = check_map(*old, settings).findings if old else ()
            found = new_and_fixed(before, old and old[0].file, after, new[0].file, comparison)
        source, shown = roller.file.find(name), bool(comparison.changes)
        return MapDiff(
            name=name,
            file=roller.file.path if new else self._old_path(roller.file.path),
            line=source.line if source else 1,
            status=_status(pair, comparison),
            old_name=pair.old and pair.old[1],
            old_file=pair.old and pair.old[0],
            through=pair.through,
            comparison=comparison,
            before=self._draw(*old, comparison.old_example) if old and shown else None,
            after=self._draw(*new, comparison.new_example) if new and shown else None,
            new_findings=tuple(found[0]),
            fixed_findings=tuple(map(self._as_old, filter(self._was_real, found[1]))),
        )

    def _old_path(self, file: str) -> str:
        return str(self._request.revisions.old_paths.get(Path(os.path.abspath(file)), file))

    def _as_old(self, finding: Finding) -> Finding:
        return replace(finding, file=self._old_path(finding.file))

    def _was_real(self, finding: Finding) -> bool:
        """The old version's own game may have known a name that today's does not."""
        return not (self._request.revisions.program_differs and finding.family == "bad-name")

    def _draw(self, roller: Roller, name: str, example: Example | None) -> LitRoll | None:
        if not example:
            return None
        roll = roller.roll(name, Dice(example.seed), roller.game.place(example.place), spawns=False)
        if not roll.glyphs.strip():
            return None
        cells = frozenset(
            c for c in example.cells if 0 <= c[0] < roll.width and 0 <= c[1] < roll.height
        )
        png = None
        if self._request.tiles:
            from levdes.engine.tiles.tileset import tileset_of
            from levdes.pictures.png import picture_png  # it loads Pillow

            png = (
                picture_png(roll, roller.game, marked=cells).data
                if tileset_of(roller.game)
                else None
            )
        return LitRoll(roll_picture(roll, roller.game), cells, example.place, png)


def _frame_of(roller: Roller) -> object:
    """All that the findings of a file as a whole come from."""
    own = (finding for finding in roller.file.findings if finding.map is None)
    return [piece.code for piece in roller.file.prelude], [(f.rule, f.message) for f in own]


def _status(pair: MapPair, comparison: Comparison) -> DiffStatus:
    if not (pair.old and pair.new):
        return "added" if pair.new else "removed"
    if pair.old[1] != pair.new[1]:
        return "renamed"
    return "changed" if comparison.changes else "same"
