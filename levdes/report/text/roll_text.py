"""A roll or a level as text, in the game's colours where the terminal has them."""

from collections.abc import Iterable
from itertools import groupby

from levdes.core.printable import printable
from levdes.engine.game.model.colours import COLOURS
from levdes.pictures.picture import Picture
from levdes.report.words import approximation, assumption_lines
from levdes.service.render import Rendered

# Crawl counts its colours as DOS did, with blue and red the other way round from ANSI.
ANSI = {
    colour: (90 if n & 8 else 30) + (n & 1) * 4 + (n & 2) + (n & 4) // 4
    for n, colour in enumerate(COLOURS)
}


def describe_roll(rendered: Rendered, colour: bool) -> str:
    game, picture = rendered.game, rendered.picture
    title = f"{rendered.name}   {rendered.place}   seed {rendered.seed}   {game.label}"
    notes = [approximation(rendered.approximate, bool(game.dat))] if rendered.approximate else []
    notes += assumption_lines(rendered.assumed)
    notes += _level_notes(rendered)
    rows = coloured(picture) if colour else picture.lines
    return "".join(f"{line}\n" for line in (printable(title), *rows, *map(printable, notes)))


def _level_notes(rendered: Rendered) -> Iterable[str]:
    """Where the map is, since nothing in the picture marks it, and what else is there."""
    if not (level := rendered.level):
        return
    vault = level.vault(rendered.name)
    if vault and vault.cells and vault.role != "layout":
        width, height = vault.size
        corners = f"{vault.left},{vault.top} to {vault.left + width - 1},{vault.top + height - 1}"
        yield f"{vault.name} is at {corners}, {vault.orientation}"
    if others := dict.fromkeys(other.name for other in level.vaults if other is not vault):
        yield f"With {', '.join(others)}"
    yield from level.notes


def coloured(picture: Picture) -> Iterable[str]:
    for row in picture.rows:
        runs = groupby(row, key=lambda look: look.colour)
        parts = (f"\x1b[{ANSI[c]}m{''.join(look.glyph for look in run)}" for c, run in runs)
        yield "".join(parts) + "\x1b[0m"
