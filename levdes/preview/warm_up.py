"""The first job of the preview's worker, which is sent before Textual has loaded."""

from levdes.service.document import Document
from levdes.service.workspace import Workspace


def warm_up(workspace: Workspace, buffer: Document) -> None:
    """Loads the engine and the game, so that the first roll is quick."""
    import levdes.preview.answer  # noqa: F401

    workspace.open(buffer)
