"""Where and how often maps appear, over many simulated games."""

from dataclasses import dataclass

from levdes.core.dice import Dice
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.level.dungeon_plan import all_levels
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.level.sequence import OTHER_GAMES, builders_tag
from levdes.engine.maps.roller import Roller
from levdes.engine.mapstat.simulate import OLD_PORTALS, Interest, Tally, count_game
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary

QUICK_WORK = 10_000
"""About a second."""
FEWEST_GAMES, MOST_GAMES = 20, 2000
FEWEST_FOR_A_SHARE = 5
LONGEST_WHERE = 40


@dataclass(frozen=True, slots=True)
class Chances:
    where: str
    games: int
    games_with: int
    why_never: str = ""
    """Set where no number of games would show the map."""

    def __str__(self) -> str:
        if self.why_never:
            return f"never placed: {self.why_never}"
        where = self.where
        if len(where) > LONGEST_WHERE:
            where = where[:LONGEST_WHERE].rpartition(",")[0] + ", ..."
        return f"{where}, {self._often}" if where else self._often

    @property
    def _often(self) -> str:
        share = self.games_with / self.games
        if self.games_with < FEWEST_FOR_A_SHARE:
            return f"in {self.games_with or 'none'} of {self.games} simulated games"
        if share == 1:
            return "in every game"
        return (
            "in under 1% of games" if share < 0.01 else f"in about {min(share, 0.99):.0%} of games"
        )


def chances_of(roller: Roller, name: str, games: int | None = None) -> Chances:
    """From only the levels that a map can be on. With no `games`, as many as are quick."""
    game, summary = roller.game, roller.summary(name)
    selector = selector_of(roller.new_game(Dice(0)))
    if reason := why_never(summary, selector):
        return Chances("", 0, 0, reason)
    known = own_places(summary, selector) or _places_by_tag(summary, roller)
    levels = [place for place in all_levels(game) if not known or place in known]
    interest, tally = Interest(roller.catalog, [summary], game, rolls_all=True), Tally()
    while tally.games < (games or MOST_GAMES):
        try:
            count_game(roller.new_game(Dice(tally.games)), interest, tally, levels)
        except BrokenMap as broken:
            return Chances("", 0, 0, str(broken))
        if not games and tally.games >= FEWEST_GAMES and tally.work > QUICK_WORK:
            break
    if not tally.games_with[name] and (reason := why_lost(name, tally)):
        return Chances("", 0, 0, reason)
    # A few sightings tell of branches, but not of depths.
    branches = {place.branch for _, place in tally.uses}
    places = known or [place for place in levels if place.branch in branches]
    return Chances(describe_places(places, game.branches), tally.games, tally.games_with[name])


def _places_by_tag(summary: Summary, roller: Roller) -> list[Place]:
    """Nothing if it may be any map's Lua that asks for it, or an old portal."""
    placed = summary.depths or builders_tag(summary, roller.game)
    places = roller.places(summary.name) if placed or roller.catalog.parents(summary) else []
    return [] if OLD_PORTALS in places else places


def own_places(summary: Summary, selector: Selector) -> list[Place]:
    """The levels where a map is picked for its PLACE or DEPTH."""
    game = selector.game
    by_depth = (p for p in summary.depths.places(game) if not selector.kept_from_depth(summary, p))
    places = dict.fromkeys([*summary.place.places(game), *by_depth])
    return [place for place in places if not game.branches[place.branch].removed]


def why_never(summary: Summary, selector: Selector) -> str:
    """What plainly keeps a map out of every game, if anything does."""
    game = selector.game
    if "dummy" in summary.tags:
        return "it is a dummy, and stands for placing nothing"
    places = [*summary.place.places(game), *summary.depths.places(game)]
    if (summary.place or summary.depths) and not places:
        return f"the game has no level in {summary.place or summary.depths}"
    if not places and not summary.tags:
        return "it has no DEPTH, PLACE or tag"
    places = places or [Place("D", 1)]
    if not any(selector.weight(summary, p) or selector.chance(summary, p) for p in places):
        return "its WEIGHT is 0"
    if not any(t.startswith("chance_") for t in summary.tags) and not summary.place:
        zero = all(selector.chance(summary, place) == 0 for place in places)
        return "its CHANCE is 0" if zero and own_places(summary, selector) else ""
    return ""


def why_lost(name: str, tally: Tally) -> str:
    """What became of a map that was picked but is in no game, if that happened often."""
    losses = sorted((-count, why) for (each, why), count in tally.losses.items() if each == name)
    times = -sum(count for count, _ in losses)
    return f"it was picked {times} times, but {losses[0][1]}" if times >= FEWEST_FOR_A_SHARE else ""


def why_unseen(summary: Summary, selector: Selector) -> str:
    """What could have placed a map that no simulated game had."""
    game, tags = selector.game, summary.tags
    if places := own_places(summary, selector):
        return f"it may be picked on {describe_places(places, game.branches)}, but was not"
    if hosts := [host.name for host in selector.hosts(summary)]:
        more = f" and {len(hosts) - 1} more" * (len(hosts) > 1)
        return f"it may be a subvault of {hosts[0]}{more}, but was not"
    if mode := min(tags & OTHER_GAMES, default=""):
        return f"it is tagged {mode}, and only ordinary games are simulated"
    if tag := builders_tag(summary, game):
        return f"it may be picked by its tag {tag}, but was not"
    return "only Lua or a portal can ask for it by tag, and none that is simulated did"
