"""The first job of the preview's worker, which is sent before Textual has loaded."""

import gc

from levdes.service.document import Document
from levdes.service.indexing import start_indexing
from levdes.service.workspace import Workspace


def warm_up(workspace: Workspace, buffer: Document) -> None:
    """Loads the engine, the game and its maps, so that the first roll and walk are quick."""
    import levdes.preview.answer  # noqa: F401

    gc.freeze()  # what was imported is never garbage
    start_indexing(workspace.open(buffer).loaded)
