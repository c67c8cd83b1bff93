"""The worker's side of a walk. A worker holds one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from levdes.core.dice import Seed
from levdes.core.errors import InputError
from levdes.engine.maps.roller import Roller
from levdes.engine.state.level import BOARD
from levdes.preview.request import ChosenMap
from levdes.preview.walk.cells import cell_notes, source_of
from levdes.preview.walk.pages import page
from levdes.preview.walk.panel import panel, status
from levdes.preview.walk.view import WalkResult, WalkView
from levdes.preview.walk.walk_picture import frame_of, walk_picture
from levdes.process.worker import progress
from levdes.service.document import Document
from levdes.service.indexing import start_indexing
from levdes.service.workspace import Workspace
from levdes.walk.preferences import Stand
from levdes.walk.reachability import judge
from levdes.walk.session import Session

_MESSAGES_SENT = 12


class WalkHost:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._session: Session | None = None

    def begin(self, chosen: ChosenMap, seed: str, stand: Stand, played: Sequence[str]) -> WalkView:
        """`played` are the keys of a walk whose worker was lost."""
        ended, self._session = self._session, None
        if ended:
            ended.close()
        roller, place = replace(chosen, buffer=_own_copy(chosen.buffer)).open(self._workspace)
        if not roller.file.find(chosen.name):
            raise InputError(f"the file no longer has {chosen.name}")
        _load_maps(roller)
        session = Session(roller, chosen.name, Seed.parse(seed), place, stand)
        for key in played:
            session.press(key)
        session.walk.console.topic = None
        self._session = session
        return view_of(session)

    def press(self, keys: Sequence[str]) -> WalkView | None:
        """None from a new worker, which has no walk."""
        if not self._session:
            return None
        for key in keys:
            self._session.press(key)
        return view_of(self._session)


def prepare(workspace: Workspace, buffer: Document) -> Iterator[bool]:
    """Does what a first walk would begin with, a little at each step.

    A step is False if it has to wait for other workers to index the game.
    """
    roller = workspace.open(_own_copy(buffer))
    yield from roller.loaded.index().take_stored()
    yield from (True for _ in roller.catalog.load_own())


def _own_copy(buffer: Document) -> Document:
    """It gets a roller of its own, since a roll for the preview would end the game in progress."""
    return replace(buffer, version="walk")


def _load_maps(roller: Roller) -> None:
    """The file's own come first, as no other worker can help with those."""
    start_indexing(roller.loaded)
    roller.catalog.own()
    index = roller.loaded.index()
    index.load(index.paths, progress)
    progress(None)


def view_of(session: Session) -> WalkView:
    walk, console = session.walk, session.walk.console
    verdict = judge(walk)
    topic, console.topic = console.topic, None
    pointed = BOARD.cells(console.highlight)
    if console.cursor:
        messages = list(cell_notes(walk, verdict, console.cursor))
    else:
        messages = [[(line.text, line.role)] for line in list(console.log)[-_MESSAGES_SENT:]]
    source = source_of(walk, console.cursor or walk.position)
    return WalkView(
        picture=walk_picture(walk, verdict),
        frame=frame_of(walk),
        player=walk.position,
        cursor=console.cursor,
        focus=console.cursor or (pointed[len(pointed) // 2] if pointed else walk.position),
        status=status(walk),
        panel=[] if console.whole_map else list(panel(walk, verdict)),
        messages=messages,
        prompt=console.prompt,
        page=page(topic, walk, verdict) if topic else None,
        result=WalkResult(source, session.stand(), str(walk.seed)),
    )
