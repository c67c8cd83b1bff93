"""Answers the topics that the rolls or the check of one file's maps have noted.

An answer need not be the one that the work got. It must only change whenever that one would.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from levdes.core.digests import digest_of
from levdes.core.topics import Topic
from levdes.engine.dependencies.own_file import OwnFile
from levdes.engine.maps.copies import replaced_by


class FileInputs:
    def __init__(self, file: OwnFile) -> None:
        self.file, self._shared = file, file.shared
        self.state = digest_of(file.shared.state, file.digest, [f.digest for f in file.around])
        """While this stays the same, so does every answer."""
        self._answers: dict[Topic, str] = {}

    def answer(self, topic: Topic) -> str:
        if topic not in self._answers:
            self._answers[topic] = digest_of(self._look_up(topic))
        return self._answers[topic]

    def _look_up(self, topic: Topic) -> object:
        file, shared = self.file, self._shared
        match topic:
            case ("map", name):
                return self._map(name)
            case ("tag" | "parents" | "placed" | "all", *_):
                return self._pick(" ".join(topic))
            case ("own",):
                return file.picks.get("all") if file.picks else self.state
            case ("loads", name) if loads := file.loads:
                return [loads[each.digest] for each in file.maps.get(name, ())]
            case ("mentioning", text) if not shared.library.holding(text):
                return self._texts(shared.vaults.holding(text)), self._of_lua()
            case ("libraries",):
                return shared.required
            case ("text", path):
                return self._is_own(path) and file.digest, self._texts([Path(path)])
            case ("found", path, pattern):
                found = self._is_own(path) and re.findall(pattern, file.text)
                return found, self._texts([Path(path)])
            case ("line", number):
                return self._at(int(number))
            case ("prelude",):
                return file.prelude
            case ("library",):
                return shared.library.digest
            case ("hidden",):
                return self._hidden()
            case ("tables",):
                return shared.tables
            case ("rules of a roll",):
                return shared.rules_of_a_roll
            case ("everything" | "loads" | "mentioning", *_):
                return self.state
        raise LookupError(f"no answer is known for the topic {topic}")

    def _map(self, name: str) -> object:
        """Another file's map counts with all of that file, as findings give lines of it."""
        own = self.file.maps.get(name, ())
        others = self._texts(p for files in self.file.around for p in files.homes.get(name, ()))
        runs_lua = others or any(each.has_lua for each in own)
        return [each.digest for each in own], others, runs_lua and self._of_lua()

    def _of_lua(self) -> str:
        return self.file.prelude + self._shared.library.digest

    def _pick(self, topic: str) -> object:
        if (own := self.file.picks) is None:
            return self.state
        others = [self._shared.among(files, topic) for files in self.file.around]
        # The library's text decides in which files the catalog looks for a tag.
        return own.get(topic), others, self._shared.library.digest

    def _at(self, line: int) -> object:
        """The map or the piece of the prelude that holds a line, and where that starts."""
        parts = (*self.file.digests.maps, *self.file.digests.prelude)
        return next((p for p in parts if p.line <= line <= p.last_line), self.file.digest)

    def _hidden(self) -> object:
        """The files and the maps that this file's own take the place of."""
        names, hidden = frozenset(self.file.maps), []
        for files in self.file.around:
            replaced = replaced_by(self.file.path, names, files.names)
            shared = (name for name in names if not replaced.issuperset(files.homes.get(name, ())))
            hidden.append((sorted(map(str, replaced)), sorted(shared)))
        return hidden

    def _texts(self, paths: Iterable[Path]) -> list[tuple[str, str]]:
        """The digests of those that are other files than this one."""
        return [
            (str(path), files.digests[path])
            for path in paths
            for files in self.file.around
            if path in files.digests and path not in self.file.on_disk
        ]

    def _is_own(self, path: str) -> bool:
        return path == self.file.path or Path(path) in self.file.on_disk
