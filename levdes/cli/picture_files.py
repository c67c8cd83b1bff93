"""Where `levdes render` puts its pictures."""

import sys
from pathlib import Path

from levdes.cli import options
from levdes.cli.binary_output import write_binary
from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.pictures.png_file import Png, holds_other_work, safe_name
from levdes.service.render import RenderOutcome, RenderRequest


class PictureFiles:
    """One picture goes to `output`. Several go beside it, each named for its map and seed."""

    def __init__(self, output: Path | None, request: RenderRequest) -> None:
        maps = request.choice.maps
        self._several = (
            request.count > 1 or len(maps) > 1 or not set("*?[").isdisjoint("".join(maps))
        )
        self._output = output
        self.any_failed = False
        self._said: set[str] = set()
        if output is None and self._several:
            raise InputError("several pictures need -o FILE, after which they are named")
        if output is None and sys.stdout.isatty():
            raise InputError("a picture is binary: give -o FILE, or redirect the output")
        if output and output.is_dir():
            raise InputError(f"{output}: a folder, and -o takes the name of a file")

    def write(self, outcome: RenderOutcome[Png]) -> None:
        png, path = outcome.shown, self._output
        notes = [note for note in outcome.notes if note != outcome.error]
        notes += png.notes if png else ()
        options.print_notes(note for note in notes if note not in self._said)
        self._said.update(notes)
        if outcome.error:
            self.any_failed = True
            print(printable(f"{outcome.error} (seed {outcome.seed})"), file=sys.stderr)
        if not png:
            return
        if path and self._several:
            path = path.with_stem(f"{path.stem}-{safe_name(png.name)}-{safe_name(outcome.seed)}")
        if path and holds_other_work(path, any_png_may_go=True):
            raise InputError(f"{path}: not a PNG file, so it is not replaced by one")
        write_binary(png.data, path, "a picture")
        if self._several:
            print(printable(str(path)))
