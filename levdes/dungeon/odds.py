"""Where each level and branch falls over many games, and a chart of that."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.model import BranchLink, Description, Dungeon, Part, SpecialLevel
from levdes.dungeon.resolve import RolledGame, resolve
from levdes.dungeon.styled_rows import StyledRow, StyledText, row
from levdes.dungeon.wording import count, percentage, spans

_BARS = " ▁▂▃▄▅▆▇█"
_NAME_WIDTH = 25
_LABEL_WIDTH = _NAME_WIDTH + 13
_LAST_LEVEL = "last level"


@dataclass(slots=True)
class Spread:
    """In how many games a part was on each level of its dungeon, and at each depth."""

    levels: Counter[int] = field(default_factory=Counter)
    depths: Counter[int] = field(default_factory=Counter)


class DungeonOdds:
    """A dungeon's own spread is that of its last level."""

    def __init__(self, description: Description) -> None:
        self.description = description
        self.rolls = self.failed = 0
        self.spreads: defaultdict[Part, Spread] = defaultdict(Spread)

    @property
    def summary(self) -> str:
        stops = f", of which {self.failed} stopped at start-up" if self.failed else ""
        return count(self.rolls, "game") + stops

    def rate(self, part: Part) -> float:
        return self.spreads[part].levels.total() / self.rolls

    def add(self, layout: RolledGame) -> None:
        self.rolls += 1
        self.failed += layout.fails
        for rolled in layout.dungeons:
            places: list[tuple[Part, int]] = [(rolled.dungeon, rolled.size), *rolled.levels.items()]
            places += [(each.link.branch, each.link.level) for each in rolled.children if each.link]
            for part, level in places:
                spread = self.spreads[part]
                spread.levels[level] += 1
                spread.depths[rolled.depth(level)] += 1


def tally(description: Description, first: DungeonSeed, rolls: int) -> DungeonOdds:
    odds = DungeonOdds(description)
    for step in range(rolls):
        odds.add(resolve(description, first.plus(step)))
    return odds


def draw_odds(odds: DungeonOdds, width: int | None = None) -> list[StyledRow]:
    """Bars that would end beyond `width` go below their labels."""
    rows: list[StyledRow] = []
    for dungeon in odds.description.dungeons:
        size = max(odds.spreads[dungeon].levels, default=0)
        for part, label, bars in _chart(dungeon, size, odds):
            if width is None or _LABEL_WIDTH + size <= width:
                rows.append(row(part, *label, StyledText(" "), *bars))
            else:
                rows += [row(part, *label), row(part, StyledText(" "), *bars)]
        rows.append(StyledRow())
    return rows[:-1]


def _chart(
    dungeon: Dungeon, size: int, odds: DungeonOdds
) -> Iterator[tuple[Part, list[StyledText], list[StyledText]]]:
    """A column for each level of the dungeon. Each row's bars are scaled to its tallest."""
    parts: list[SpecialLevel | BranchLink] = [*dungeon.levels, *dungeon.branches]
    parts.sort(key=lambda part: min(odds.spreads[part].levels, default=0))
    title = [
        StyledText(f"{dungeon.name:{_NAME_WIDTH + 1}}", "heading"),
        StyledText("games level", "muted"),
    ]
    yield dungeon, title, [StyledText(_ruler(size), "muted")]
    for part in (*parts, dungeon):
        (name, role), spread = _label(part), odds.spreads[part]
        levels = _extent(spread.levels)
        figures = StyledText(
            f"{percentage(odds.rate(part)):>5} {levels:5}", "text" if levels else "error"
        )
        depths = f"  depth {_extent(spread.depths)}" if spread.depths != spread.levels else ""
        bars = [*_bars(spread.levels, size), StyledText(depths, "muted")]
        yield part, [StyledText(f" {name:{_NAME_WIDTH}}", role), figures], bars


def _label(part: Part) -> StyledText:
    if isinstance(part, BranchLink):
        return StyledText(f"{part.sign} {part.name}", "link")
    return (
        StyledText(part.name)
        if isinstance(part, SpecialLevel)
        else StyledText(_LAST_LEVEL, "muted")
    )


def _extent(games: Counter[int]) -> str:
    if not games:
        return ""
    first, last = min(games), max(games)
    return f"{first} to {last}" if first < min(last, 0) else spans(range(first, last + 1))


def _ruler(size: int) -> str:
    return ("1   " + "".join(f"{mark:<5}" for mark in range(5, size + 1, 5))).rstrip()


def _bars(games: Counter[int], size: int) -> Iterator[StyledText]:
    tallest = max(games.values(), default=1)
    for level in range(1, size + 1):
        height = ceil(games[level] / tallest * (len(_BARS) - 1) - 0.5) or min(games[level], 1)
        yield StyledText(_BARS[height], "success") if height else StyledText("·", "muted")
