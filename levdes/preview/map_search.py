"""A question typed into the map finder, put to the index of what maps can place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from levdes.engine.contents.store import Progress
from levdes.engine.dependencies.batches import Runner
from levdes.engine.game.finder import find_game
from levdes.preview.listing import Listed
from levdes.report.text.found_text import found_in_words
from levdes.service.document import Document
from levdes.service.find import find_maps, request_from_words


def search_maps(
    buffer: Document, question: str, files: Sequence[Path], runner: Runner, progress: Progress
) -> tuple[list[Listed], str]:
    """In a worker. It searches the game and these files, as they are saved.

    Gives the maps, each with its odds in place of its depths, and any notes.
    """
    game = find_game(buffer.path, buffer.text, game=buffer.game, era=buffer.era)
    request = request_from_words(question)
    assert request
    paths = [*game.des_files(), *(path for path in files if path.is_file())]
    request = replace(request, paths=paths, game=str(game.dat or "none"), era=game.era.name)
    found = find_maps(request, runner, progress)
    maps = [
        Listed(each.name, each.file, each.line, found_in_words(each), ()) for each in found.maps
    ]
    return maps, "; ".join(found.notes)
