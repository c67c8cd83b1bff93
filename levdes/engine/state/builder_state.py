"""What the level builder and the natives share within one game."""

from collections.abc import Callable
from dataclasses import dataclass, field

from levdes.core.rect import Rect
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import Level


@dataclass(slots=True)
class DungeonPlan:
    entrances: dict[str, Place] = field(default_factory=dict)
    """For each branch of this game, the level that holds its entrance."""
    temple: Summary | None = None
    temple_size: int = 0
    altars: list[str] = field(default_factory=list)
    """Those of all the gods that temples have, in the order in which the Temple takes them."""
    overflow: dict[int, list[tuple[str, ...]]] = field(default_factory=dict)
    """The altars of each small temple, by level of the dungeon."""

    def includes(self, branch: Branch) -> bool:
        return not branch.parent or branch.name in self.entrances


@dataclass
class BuilderState:
    scratch: Level | None = None
    """Bare floor that stands in for the level while a map is rolled by itself."""
    children: list[Summary] = field(default_factory=list)
    """The maps that were asked for on the scratch level. They are used up, but not rolled."""
    plan: DungeonPlan | None = None
    whole_game: bool = False
    """Whether all the game's maps are loaded anyway. One roll loads only those that it names."""
    withheld: set[str] = field(default_factory=set)
    """What no pick may take: the map that a level is built around, and those found broken."""
    room: Rect | None = None
    """The special room that is being filled."""
    laying_out: bool = False
    """Whether a layout map is running."""
    wanted_room: Roll | None = None
    """The room of the Vaults that the level is built around, until the layout has placed it."""
    last_error: str = ""
    on_step: Callable[[str], None] = lambda step: None
    """Hears, in a few words, of each part of the work that may take a while."""
