"""The first job of the preview's worker, which is sent before Textual has loaded."""

from levdes.preview.request import Buffer


def warm_up(buffer: Buffer) -> None:
    """Loads the engine and the game, so that the first roll is quick."""
    import levdes.preview.answer  # noqa: F401

    buffer.roller()
