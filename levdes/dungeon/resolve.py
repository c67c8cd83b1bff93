"""One game's dungeon, rolled as NetHack rolls it at start-up."""

from dataclasses import dataclass, field
from typing import NamedTuple

from levdes.dungeon.dungeon_dice import DungeonDice, DungeonSeed
from levdes.dungeon.model import BranchLink, Description, Dungeon, Part, SpecialLevel, is_sound
from levdes.dungeon.nethack_build import CEILING, Build
from levdes.dungeon.placing import Placing, SearchTooLong, reach, reaches
from levdes.dungeon.wording import count, listed, spans

# The game's code knows these two levels by name.
_FLOATING_LEVEL = "knox"
_SURFACE_LEVEL = "dummy"
LONG_SEARCH = "dgn-long-search"


class StartupFault(NamedTuple):
    """A reason for the game to stop."""

    rule: str
    part: Part
    message: str


@dataclass(eq=False, slots=True)
class Link:
    """A branch as placed, on a level of its parent."""

    branch: BranchLink
    parent: "Rolled"
    level: int
    floating: bool = False
    """The game moves this entrance to wherever it finds room during play."""


@dataclass(eq=False, slots=True)
class Rolled:
    """One dungeon in one game. Levels count from 1 at its top; depths are as the player sees."""

    dungeon: Dungeon
    size: int
    levels: dict[SpecialLevel, int]
    faults: list[StartupFault]
    steps: int
    entry: int = 1
    top_depth: int = 1
    link: Link | None = None
    children: list["Rolled"] = field(default_factory=list)

    def depth(self, level: int) -> int:
        return self.top_depth + level - 1


@dataclass(slots=True)
class RolledGame:
    seed: DungeonSeed
    dungeons: list[Rolled]

    @property
    def faults(self) -> list[StartupFault]:
        return [fault for rolled in self.dungeons for fault in rolled.faults]

    @property
    def fails(self) -> bool:
        return any(fault.rule != LONG_SEARCH for fault in self.faults)


def resolve(description: Description, seed: DungeonSeed) -> RolledGame:
    layout = RolledGame(seed, [])
    ways_in: dict[str, tuple[Rolled, BranchLink]] = {}
    for dungeon in description.dungeons[:CEILING]:
        dice = seed.dice(dungeon.number, dungeon.name)
        rolled = roll_dungeon(dungeon, description.build, dice)
        if rolled is None:
            continue
        rolled.entry = _entry_level(dungeon.entry, rolled.size)
        if dungeon.name in ways_in:
            _attach(rolled, *ways_in[dungeon.name], dice)
        elif layout.dungeons:
            rolled.faults.append(
                StartupFault("dgn-unreachable", dungeon, f"no branch leads to {dungeon}")
            )
        layout.dungeons.append(rolled)
        for branch in dungeon.branches:
            ways_in.setdefault(branch.name, (rolled, branch))
    _apply_named_levels(layout)
    return layout


def sizes(dungeon: Dungeon, build: Build) -> list[int]:
    """Its equally likely numbers of levels. One whose base is past the limit is taken as meant."""
    if not dungeon.statement.whole:
        return [build.max_depth]
    most = build.max_depth if dungeon.base <= build.max_depth else CEILING
    base = max(dungeon.base, 1)
    return [min(base + extra, most) for extra in range(max(1, min(dungeon.rand, CEILING)))]


def roll_dungeon(dungeon: Dungeon, build: Build, dice: DungeonDice) -> Rolled | None:
    if not dice.chance(dungeon.percent):
        return None
    choices = sizes(dungeon, build)
    placing = Placing(choices[dice.below(len(choices))])
    levels = [level for level in dungeon.levels if is_sound(level) and dice.chance(level.percent)]
    faults = []
    try:
        placing.arrange(levels, dice)
    except SearchTooLong:
        message = f"levdes gave up arranging the special levels of {dungeon}"
        faults += [] if placing.crowded_out else [StartupFault(LONG_SEARCH, dungeon, message)]
    rolled = Rolled(dungeon, placing.size, placing.depths, faults, placing.steps)
    faults += [_outside(level, start, rolled) for level, start in placing.outside.items()]
    faults += [_crowded_out(level, rolled) for level in placing.crowded_out]
    return rolled


def branch_range(branch: BranchLink, parent: Rolled) -> range | StartupFault:
    """The levels that it may leave from. None, if that is some other statement's fault."""
    anchor = branch.anchor
    if not is_sound(branch):
        return range(0)
    if anchor and anchor not in parent.levels:
        if anchor.percent == 100:
            return range(0)
        message = f"{branch} chains from {anchor}, which has a chance of {anchor.chance}%"
        return StartupFault("dgn-chain-from-chance", branch, message)
    found = reach(branch, parent.size, [parent.levels[anchor]] if anchor else ())
    return found.depths or _outside(branch, found.first_start, parent)


def _outside(part: SpecialLevel | BranchLink, start: int, rolled: Rolled) -> StartupFault:
    message = f"{part} would start on level {start}"
    if part.anchor:
        message += f" ({part.anchor} is on {start - part.base})"
    message += f", but {rolled.dungeon} has levels {spans(range(1, rolled.size + 1))}"
    return StartupFault("dgn-out-of-range", part, message)


def _crowded_out(level: SpecialLevel, rolled: Rolled) -> StartupFault:
    found = reaches([level], rolled.size, rolled.levels).get(level)
    wanted = found.depths if found else range(0)
    rivals = [str(rival) for rival, depth in rolled.levels.items() if depth in wanted]
    message = f"no room is left for {level} when {rolled.dungeon} has {count(rolled.size, 'level')}"
    if rivals:
        message += f": it competes with {listed(rivals)}"
    return StartupFault("dgn-no-room", level, message)


def _entry_level(entry: int, size: int) -> int:
    return max(1, min(entry if entry >= 0 else size + 1 + entry, size))


def _attach(child: Rolled, parent: Rolled, branch: BranchLink, dice: DungeonDice) -> None:
    levels = branch_range(branch, parent)
    if isinstance(levels, StartupFault):
        parent.faults.append(levels)
        return
    if not levels:
        return
    if branch.entry:
        child.entry = _entry_level(branch.entry, child.size)
    child.link = Link(branch, parent, _branch_level(levels, parent, dice))
    parent.children.append(child)
    step = 0 if branch.connection == "portal" else -1 if branch.direction == "up" else 1
    child.top_depth = parent.depth(child.link.level) + step - (child.entry - 1)


def _branch_level(levels: range, parent: Rolled, dice: DungeonDice) -> int:
    """From a random level on, the next that has no branch yet; failing that, the level itself."""
    busy = {child.link.level for child in parent.children if child.link}
    if parent.link:
        busy.add(parent.entry)
    drawn = dice.below(len(levels))
    in_turn = [*levels[drawn + 1 :], *levels[:drawn]]
    return next((level for level in in_turn if level not in busy), levels[drawn])


def _apply_named_levels(layout: RolledGame) -> None:
    found: dict[str, tuple[Rolled, int]] = {}
    for rolled in layout.dungeons:
        for level, number in rolled.levels.items():
            found.setdefault(level.name.lower(), (rolled, number))
    if _FLOATING_LEVEL in found:
        rolled, number = found[_FLOATING_LEVEL]
        if rolled.link and number == rolled.entry:
            rolled.link.floating = True
    if _SURFACE_LEVEL in found:
        rolled, _ = found[_SURFACE_LEVEL]
        if rolled.depth(rolled.size) > 0:
            rolled.top_depth -= 1
