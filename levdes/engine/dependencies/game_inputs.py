"""A game's files as they are now, with what all the files that are rolled in it can share."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from levdes.core.digests import digest_of, levdes_digest
from levdes.core.locations import vaults_in
from levdes.engine.dependencies.batches import Batch, Runner
from levdes.engine.dependencies.file_set import FileSet
from levdes.engine.dependencies.loaded_maps import as_spelt, load_file
from levdes.engine.dependencies.table_digests import table_digests
from levdes.engine.game.cache import recall, remember
from levdes.engine.game.game import Game
from levdes.engine.syntax.decoding import Source
from levdes.engine.syntax.scanning import required_by

_OF_A_ROLL = ("outline", "spec-words", "builder-signs", "natives", "natives-in-use", "answers")


class _Picks(NamedTuple):
    by_topic: dict[str, list[tuple[str, str]]]
    unloaded: list[str]
    """The digests of the files that could not be loaded, and so may bear on any topic."""


class GameInputs:
    def __init__(self, game: Game, runner: Runner) -> None:
        # A game remembers the words of its maps, and they may have been edited since.
        self.game = game = Game(game.era.name, game.folder)
        self.runner = runner
        self.exact = True
        """Whether to read all the game's tables and load all its maps, which takes some seconds.
        If not, any edit of its source redoes every result, and any edit of a map those that
        rest on a pick among maps. Set it before the first answer.
        """
        self.vaults = FileSet(game.des_files())
        self.library = FileSet(sorted(game.dat.rglob("*.lua")) if game.dat else ())
        self.state = digest_of(game.fingerprint, self.vaults.digest, self.library.digest)
        self._folders: dict[Path, FileSet] = {}
        self._picks: dict[FileSet, _Picks] = {}

    def around(self, folder: Path) -> Sequence[FileSet]:
        """The files in which the catalog of one in this folder looks for maps."""
        if self.game.dat and folder.is_relative_to(self.game.dat):
            return [self.vaults]
        if folder not in self._folders:
            self._folders[folder] = FileSet(vaults_in(folder))
        return [self.vaults, self._folders[folder]]

    def is_current(self, *vaults: FileSet) -> bool:
        """False if a worker may have read other files than those that the answers are of."""
        return not self.game.is_outdated() and all(f.is_current() for f in (self.library, *vaults))

    def batch(self, file: str, names: Sequence[str] = (), source: Source | None = None) -> Batch:
        state = digest_of(self.state, [files.digest for files in self._folders.values()])
        game = str(self.game.dat or "none"), self.game.era.name
        return Batch(*game, state, file, tuple(names), source)

    def entry_name(self, kind: str, *parts: object) -> str:
        return f"{kind}-{digest_of(str(self.game.dat), self.game.era.name, parts)}"

    @cached_property
    def tables(self) -> str:
        """A digest of all that levdes reads from the game's source."""
        read = self._tables if self.exact else self.game.fingerprint
        return digest_of(read, sorted(self.game.names("colour").names))

    @cached_property
    def rules_of_a_roll(self) -> str:
        """As `tables`, but for the lists of names and the figures of monsters."""
        return digest_of([self._tables.get(name) for name in _OF_A_ROLL])

    @cached_property
    def of_a_load(self) -> str:
        """A digest of all that loading a map rests on, besides its file."""
        return digest_of(levdes_digest(), self.tables, self.library.digest)

    @cached_property
    def required(self) -> str:
        return digest_of(required_by(self.vaults.data.values()))

    def among(self, files: FileSet, topic: str) -> object:
        """What some files add to the answer of a topic that picks among maps."""
        if files not in self._picks:
            self._picks[files] = self._load(files)
        by_topic, unloaded = self._picks[files]
        return by_topic.get(topic), unloaded

    @cached_property
    def _tables(self) -> dict[str, str]:
        return table_digests(self.game)

    def _load(self, files: FileSet) -> _Picks:
        entries = {
            path: (self.entry_name("picks", str(path)), self.of_a_load + digest)
            for path, digest in files.digests.items()
        }
        found = {path: recall(*entry) for path, entry in entries.items()}
        batches = [self.batch(str(path)) for path in found if found[path] is None]
        made = {
            Path(batch.file): as_spelt(answers, files.data[Path(batch.file)])
            for batch, answers in (self.runner(load_file, batches) if batches else ())
            if not isinstance(answers, str)
        }
        for path in made if made and self.is_current(files) else ():
            remember(*entries[path], made[path])
        found |= made
        picks = _Picks({}, [entries[path][1] for path in found if found[path] is None])
        for path, answers in found.items():
            for topic, digest in (answers or {}).items():
                picks.by_topic.setdefault(topic, []).append((str(path), digest))
        return picks
