"""Offers the maps of the open file, and those of the folder that levdes was started on."""

from collections.abc import Sequence
from pathlib import Path

from textual.dom import DOMNode

from levdes.engine.syntax.parser import parse
from levdes.preview.lane import Job, Lane, politely
from levdes.preview.listing import Listed, list_files, listed_in
from levdes.preview.request import Buffer
from levdes.widgets.picker import Entry, Picker

_HINT = "name, tag or depth"


class MapFinder:
    def __init__(self, owner: DOMNode, files: Sequence[Path]) -> None:
        self._owner, self._files = owner, [path.absolute() for path in files]
        self._lane: Lane | None = None
        self._open_file = ""
        self._own: list[Listed] = []
        self._others: list[Listed] = []
        self._picker: Picker[Listed] | None = None

    @property
    def busy(self) -> bool:
        return self._lane is not None

    def picker(self, buffer: Buffer, name: str) -> Picker[Listed]:
        """It opens at once; the folder's maps join it when a worker has read them."""
        self._open_file = buffer.name
        self._own = listed_in(parse(buffer.text, buffer.name))
        current = next((listed for listed in self._own if listed.name == name), None)
        self._picker = Picker(
            "Maps", self._entries(), current=current, hint=_HINT, growing=bool(self._files)
        )
        if self._files and not self._lane:
            self._read_folder(buffer)
        return self._picker

    def close(self) -> None:
        if self._lane:
            self._lane.close()
        self._lane = None

    def _read_folder(self, buffer: Buffer) -> None:
        later = self._owner.call_later
        self._lane = Lane()
        self._lane.submit(
            Job(
                politely,
                (list_files, self._files, buffer),
                progress=lambda listed: self._others or later(self._update, listed),
                done=lambda listed: later(self._finish, listed),
                failed=lambda _: later(self.close),
            )
        )

    def _finish(self, listed: list[Listed]) -> None:
        self.close()
        self._update(listed)

    def _update(self, listed: list[Listed]) -> None:
        if listed != self._others and self._picker:
            self._others = listed
            self._picker.set_entries(self._entries())

    def _entries(self) -> list[Entry[Listed]]:
        on_disk = {listed.name: listed for listed in self._others if listed.file == self._open_file}
        entries = []
        for listed in self._own:
            tags = [*listed.tags, *on_disk.get(listed.name, listed).tags]
            entries.append(_entry(listed, tags, ""))
        others = (listed for listed in self._others if listed.file != self._open_file)
        return entries + [_entry(other, other.tags, Path(other.file).name) for other in others]


def _entry(listed: Listed, tags: Sequence[str], file: str) -> Entry[Listed]:
    detail = "  ".join(filter(None, [file, listed.where, " ".join(dict.fromkeys(tags))]))
    return Entry(listed, listed.name, detail)
