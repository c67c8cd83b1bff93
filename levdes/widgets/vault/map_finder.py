"""Offers the maps of the open file, of those open before, and of the folder that was given."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from textual.dom import DOMNode

from levdes.core.printable import printable
from levdes.engine.syntax.parser import parse
from levdes.preview.background import BackgroundWork
from levdes.preview.index_work import to_go
from levdes.preview.listing import Listed, list_files, listed_in
from levdes.process.latest import Job, LatestJobRunner, politely
from levdes.report.words import counted
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE
from levdes.widgets.picker import Picker, PickerEntry

_HINT = "name, tag or depth; or a question, such as monster:orc priest place:D"
_LISTING_MEGABYTES = 90
_PLACE = attrgetter("name", "file", "line")


class MapFinder:
    def __init__(self, owner: DOMNode, files: Sequence[Path], background: BackgroundWork) -> None:
        self._owner, self._background = owner, background
        self._files = dict.fromkeys(path.absolute() for path in files)
        self._runner: LatestJobRunner | None = None
        self._open_file = self._awaited = ""
        self._own: list[Listed] = []
        self._others: list[Listed] = []
        self._picker: Picker[Listed | str] | None = None

    @property
    def busy(self) -> bool:
        return self._runner is not None

    def remember(self, path: Path | None) -> None:
        """So that there is a way back from a subvault in one of the game's files."""
        if path:
            self._files[path] = None

    def picker(self, buffer: Document, name: str) -> Picker[Listed | str]:
        """It opens at once; the folder's maps join it when a worker has read them.

        It gives a map, or the text of a question for `search`.
        """
        self._open_file = buffer.name
        self._own = listed_in(parse(buffer.text, buffer.name))
        current = next((listed for listed in self._own if listed.name == name), None)
        more = any(path != buffer.path for path in self._files)
        if more and not self._runner:
            self._read_folder(buffer)
        self._picker = Picker(
            "Maps",
            self._entries(),
            current=current,
            typed=_question,
            hint=_HINT,
            growing=more,
            awaited=self._awaited,
        )
        return self._picker

    def search(self, buffer: Document, question: str) -> Picker[Listed | str]:
        """The maps that can place something. The index goes on growing if this is closed."""
        from levdes.preview.map_search import search_maps

        picker = Picker[Listed | str](question, [], growing=True, awaited="Searching…")

        def say(words: str) -> None:
            picker.set_entries([], printable(words))

        def finish(found: tuple[list[Listed], str]) -> None:
            maps, notes = found
            entries = [PickerEntry[Listed | str](each, each.name, each.where) for each in maps]
            picker.set_entries(entries, printable(notes))

        self._background.give_way()
        self._background.fill_index(
            Job(
                search_maps,
                (buffer, question, list(self._files)),
                progress=lambda left: say(f"Indexing: {to_go(*left)}…"),
                done=finish,
                failed=lambda error: say(str(error)),
            )
        )
        return picker

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._runner = None

    def _read_folder(self, buffer: Document) -> None:
        self._awaited = f"Indexing the maps of {counted(len(self._files), 'file')}…"
        later = self._owner.call_later
        self._background.give_way(_LISTING_MEGABYTES)
        self._runner = LatestJobRunner()
        self._runner.submit(
            Job(
                politely,
                (list_files, WORKSPACE, list(self._files), buffer),
                progress=lambda listed: later(self._update_if_moved, listed),
                done=lambda listed: later(self._finish, listed),
                failed=lambda _: later(self._finish, self._others),
            )
        )

    def _update_if_moved(self, listed: list[Listed]) -> None:
        """The first answer lacks the tags that Lua gives, which an older one has."""
        moved = list(map(_PLACE, listed)) != list(map(_PLACE, self._others))
        self._update(listed if moved else self._others, "Indexing the tags that Lua gives…")

    def _finish(self, listed: list[Listed]) -> None:
        self.close()
        self._update(listed, "")

    def _update(self, listed: list[Listed], awaited: str) -> None:
        self._others, self._awaited = listed, awaited
        if self._picker:
            self._picker.set_entries(self._entries(), awaited)

    def _entries(self) -> list[PickerEntry[Listed | str]]:
        on_disk = {listed.name: listed for listed in self._others if listed.file == self._open_file}
        entries = []
        for listed in self._own:
            tags = [*listed.tags, *on_disk.get(listed.name, listed).tags]
            entries.append(_entry(listed, tags, ""))
        others = (listed for listed in self._others if listed.file != self._open_file)
        return entries + [_entry(other, other.tags, Path(other.file).name) for other in others]


def _question(text: str) -> str | None:
    if ":" not in text:
        return None
    from levdes.service.find import request_from_words  # slow to import, and seldom needed

    return text if request_from_words(text) else None


def _entry(listed: Listed, tags: Sequence[str], file: str) -> PickerEntry[Listed | str]:
    detail = "  ".join(filter(None, [file, listed.where, " ".join(dict.fromkeys(tags))]))
    return PickerEntry(listed, listed.name, detail)
