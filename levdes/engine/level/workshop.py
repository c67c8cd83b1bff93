"""What the builder and the natives share within one game."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from levdes.engine.level.model import INSIDE, Level
from levdes.engine.level.outline import Outline
from levdes.engine.level.selection import Query, Selector
from levdes.engine.lua.play import Maps, Play
from levdes.engine.roll.summary import Summary

_SPECIES_CODES = {"Gargoyle": "gr", "Merfolk": "mf", "Demigod": "dg", "Demonspawn": "ds"}
_selectors: WeakKeyDictionary[Maps, dict[str, Selector]] = WeakKeyDictionary()


@dataclass
class Workshop:
    scratch: Level | None = None
    """Bare floor that stands in for the level while a map is rolled by itself."""
    children: list[Summary] = field(default_factory=list)
    """The maps that were asked for on the scratch level. They are used up, but not rolled."""
    outline: Outline | None = None
    whole_game: bool = False
    """Whether all the game's maps are loaded anyway. One roll loads only those that it names."""
    withheld: set[str] = field(default_factory=set)
    """What no pick may take: the map that a level is built around, and those found broken."""
    room: tuple[int, int, int, int] | None = None
    """The corners of the special room that is being filled."""
    last_error: str = ""


def level_of(play: Play) -> Level:
    if play.level is None:
        play.level = play.state(Workshop).scratch = Level(play.place)
        play.level.fill(INSIDE, "floor")
    level: Level = play.level
    return level


def on_scratch(play: Play) -> bool:
    return level_of(play) is play.state(Workshop).scratch


def selector_of(play: Play, tags: str = "") -> Selector:
    """One that knows at least the maps with these tags; with none, all maps."""
    known = _selectors.setdefault(play.maps, {})
    tags = "" if play.state(Workshop).whole_game else tags
    if tags not in known:
        known[tags] = Selector(play.maps.subvaults(tags) if tags else play.maps.all(), play.game)
    return known[tags]


def is_usable(play: Play, summary: Summary) -> bool:
    return (
        play.used.allows(summary)
        and summary.name not in play.state(Workshop).withheld
        and f"no_species_{_species_code(play.player.race)}" not in summary.tags
    )


def pick(play: Play, query: Query) -> Summary | None:
    """Drawing a `dummy` is drawing nothing."""
    selector = selector_of(play, query.tags)
    found = selector.pick(query, lambda summary: is_usable(play, summary), play.dice)
    return None if not found or "dummy" in found.tags else found


def _species_code(race: str) -> str:
    first, _, second = race.lower().partition(" ")
    return _SPECIES_CODES.get(race) or (first[:1] + second[:1] if second else first[:2])
