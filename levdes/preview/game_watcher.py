"""Notices when the files of the game change under the app, as after a `git pull`."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

from levdes.engine.game.model.folder import Folder
from levdes.engine.game.stamps import RECHECK_SECONDS, source_stamp, stamp_of_files


class GameWatcher:
    def __init__(self, changed: Callable[[], object]) -> None:
        """`changed` is called on the watcher's own thread."""
        self._changed = changed
        self._watched: tuple[Folder | None, Path | None] = None, None
        self._closed = threading.Event()

    def watch(self, folder: Folder | None, open_file: Path | None) -> None:
        """The open file may be one of the game's, but the editor looks after that one."""
        if (folder, open_file) != self._watched:
            self.close()
            self._watched, self._closed = (folder, open_file), threading.Event()
            if folder:
                arguments = folder, open_file and Path(os.path.realpath(open_file)), self._closed
                threading.Thread(target=self._poll, args=arguments, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _poll(self, folder: Folder, open_file: Path | None, closed: threading.Event) -> None:
        """A change is told of once it has lasted. By then the workers will see it too."""

        def stamps() -> tuple[str, str]:
            maps = (path for path in folder.des_files() if path != open_file)
            return source_stamp(folder), stamp_of_files(maps)

        known = last = stamps()
        while not closed.wait(RECHECK_SECONDS * (2 if last == known else 1)):
            before, last = last, stamps()
            if before == last != known:
                known = last
                self._changed()
