"""The server's state: the open documents, its settings and its workers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar, TypeVarTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from levdes import __version__
from levdes.core.errors import InputError, InternalError
from levdes.core.printable import printable
from levdes.engine.game.finder import find_game
from levdes.engine.syntax.decoding import with_newlines
from levdes.lsp.diagnostics import Diagnostics
from levdes.lsp.documents import OpenDocument, location, path_of
from levdes.lsp.protocol import AnsweringProtocol, log_plainly
from levdes.lsp.workers import InOrder, NewestOnly, Superseded
from levdes.preview.game_watcher import GameWatcher
from levdes.process.worker import Stopped
from levdes.service.document import Document
from levdes.service.navigation import Target
from levdes.service.workspace import WORKSPACE, Workspace

R = TypeVar("R")
Ts = TypeVarTuple("Ts")


class VaultServer(LanguageServer):
    def __init__(self, game: str | None, era: str | None) -> None:
        whole_text = types.TextDocumentSyncKind.Full
        super().__init__("levdes", __version__, whole_text, protocol_cls=AnsweringProtocol)
        log_plainly()
        self._game, self._era = game, era
        self.documents: dict[str, OpenDocument] = {}
        """By URI, the last edited last."""
        publish = self.text_document_publish_diagnostics
        self.diagnostics = Diagnostics(self.documents, publish, self.complain)
        self._workers: dict[str, InOrder | NewestOnly] = {"text": InOrder(), "lua": NewestOnly()}
        self._complaints: set[str] = set()
        self._game_watcher: GameWatcher | None = None

    def take(self, uri: str, version: int, text: str) -> None:
        """A document's new text."""
        document = Document(with_newlines(text), path_of(uri), self._game, self._era)
        opened = OpenDocument(uri, version, document, self.workspace.position_codec)
        if uri != next(reversed(self.documents), None):
            self._watch_game_of(document)
        if before := self.documents.pop(uri, None):
            opened = replace(opened, findings=before.findings)
        self.documents[uri] = opened
        self.diagnostics.changed(opened)

    def check_again(self, but: str = "") -> None:
        """For when files on disk have changed. `but` is the URI of one that they cannot affect."""
        for uri, opened in self.documents.items():
            if uri != but:
                opened.findings.check_again()
        self.diagnostics.restart()

    def _watch_game_of(self, document: Document) -> None:
        changed = partial(asyncio.get_running_loop().call_soon_threadsafe, self.check_again)
        self._game_watcher = self._game_watcher or GameWatcher(changed)
        with suppress(InputError):  # its check will say why there is no game
            game = find_game(document.path, document.text, game=self._game, era=self._era)
            self._game_watcher.watch(game.folder, document.path)

    async def ask(
        self,
        worker: Literal["text", "lua"],
        service: Callable[[Workspace, *Ts], R],
        *arguments: *Ts,
    ) -> R | None:
        """None where there is no answer. A map that overruns has a finding that says so."""
        try:
            return await self._workers[worker].ask(service, WORKSPACE, *arguments)
        except (Superseded, Stopped):
            return None
        except (InputError, InternalError) as error:
            self.complain(str(error))
            return None

    def complain(self, message: str) -> None:
        """Once, though the cause may come up at every key."""
        if message not in self._complaints:
            self._complaints.add(message)
            shown = types.ShowMessageParams(types.MessageType.Error, printable(message))
            self.window_show_message(shown)

    def location(self, target: Target) -> types.Location:
        uris = (uri for uri, each in self.documents.items() if each.document.name == target.file)
        return location(target, self.workspace.position_codec, next(uris, None))

    def open_documents(self) -> list[Document]:
        """The last edited first."""
        return [opened.document for opened in reversed(self.documents.values())]

    def folders(self) -> list[Path]:
        uris = [*self.workspace.folders] or [self.workspace.root_uri or ""]
        return list(filter(None, map(path_of, uris)))

    def close_workers(self) -> None:
        if self._game_watcher:
            self._game_watcher.close()
        self.diagnostics.close()
        for worker in self._workers.values():
            worker.close()
