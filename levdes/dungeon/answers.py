"""What the app asks about the text being edited. Requests and answers can cross to a worker."""

from pathlib import Path
from typing import NamedTuple

from levdes.core.findings import Finding
from levdes.dungeon.checks import check
from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.nethack_build import build_beside
from levdes.dungeon.odds import draw_odds, tally
from levdes.dungeon.reader import Reading, read_as_meant
from levdes.dungeon.resolve import resolve
from levdes.dungeon.styled_rows import StyledRow
from levdes.dungeon.tree import draw_tree

_ROLLS = 1000
_MOST_PLACINGS = 150_000


class DrawRequest(NamedTuple):
    text: str
    path: Path | None

    def read(self) -> Reading:
        return read_as_meant(self.text, str(self.path), build_beside(self.path))


class Drawing(NamedTuple):
    rows: list[StyledRow]
    title: str
    fails: bool
    break_line: int | None
    """The first line that could not be read, if there is one."""


def draw(draft: DrawRequest, seed: DungeonSeed, as_odds: bool, width: int) -> Drawing:
    description = draft.read().description
    broken = (statement.at.line for statement in description.statements if not statement.whole)
    break_line = next(broken, None)
    if as_odds:
        rolls = max(1, min(_ROLLS, _MOST_PLACINGS // (len(description.statements) + 1)))
        odds = tally(description, seed, rolls)
        return Drawing(
            draw_odds(odds, width), f"odds in {odds.summary}", odds.failed > 0, break_line
        )
    layout = resolve(description, seed)
    title = "this game stops at start-up" if layout.fails else "one game"
    return Drawing(draw_tree(layout), title, layout.fails, break_line)


def problems(draft: DrawRequest) -> list[Finding]:
    return check(draft.read())
