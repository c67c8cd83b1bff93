"""Where and how often the game may choose a map, in one version and in the other."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from levdes.engine.changes.change import MapChange
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.depths import odds_at


def placement_of(roller: Roller, name: str) -> str:
    summary, places = roller.summary(name), roller.places(name)
    parts = [_where(summary, places, roller.game)]
    parts += [_size(summary), _orient(summary)] if summary.width else []
    parts.append(f"weight {summary.weight(places[0], roller.game)}")
    if chances := sorted({odds.value for odds in summary.chances} - {0}):
        parts.append(f"chance {' or '.join(map(_chance, chances))}")
    return "; ".join(
        [*parts, *([f"tags {' '.join(sorted(summary.tags))}"] if summary.tags else [])]
    )


def placement_changes(old: Roller, old_name: str, new: Roller, name: str) -> Iterator[MapChange]:
    before, after = old.summary(old_name), new.summary(name)
    was_at, now_at = old.places(old_name), new.places(name)
    was, now = _where(before, was_at, old.game), _where(after, now_at, new.game)
    # The places of a map that is chosen by tag follow from its tags, which are compared below.
    moved = set(was_at) != set(now_at) and _chosen_by(after) != "tag"
    if moved or _chosen_by(before) != _chosen_by(after):
        yield MapChange("placement", f"it is now {now}, was {was}", was, now)
    common = [place for place in now_at if place in was_at] or now_at

    def weights(place: Place) -> tuple[int, int]:
        return before.weight(place, old.game), after.weight(place, new.game)

    def chances(place: Place) -> tuple[int, int]:
        was = odds_at(before.chances, place if place in was_at else was_at[0], old.game, 0)
        return was, odds_at(after.chances, place, new.game, 0)

    yield from _by_place("WEIGHT", common, new.game, weights, str)
    yield from _by_place("CHANCE", common, new.game, chances, _chance)
    for verb, tags in ("gains", after.tags - before.tags), ("loses", before.tags - after.tags):
        if tags:
            message = f"it {verb} the tag{'s' * (len(tags) > 1)} {' '.join(sorted(tags))}"
            yield MapChange(
                "placement", message, *(" ".join(sorted(s.tags)) for s in (before, after))
            )
    for describe in _orient, _size:
        if (was := describe(before)) != (now := describe(after)):
            yield MapChange("placement", f"it is now {now}, was {was}", was, now)


def _by_place(
    header: str,
    places: list[Place],
    game: Game,
    values: Callable[[Place], tuple[int, int]],
    spell: Callable[[int], str],
) -> Iterator[MapChange]:
    groups: dict[tuple[int, int], list[Place]] = defaultdict(list)
    for place in places:
        groups[values(place)].append(place)
    for (was, now), own in groups.items():
        if was != now:
            where = f"at {describe_places(own, game.branches)}" if len(groups) > 1 else ""
            message = f"its {header} is now {spell(now)}, was {spell(was)}"
            yield MapChange("placement", message, was, now, where)


def _chosen_by(summary: Summary) -> str:
    return "PLACE" if summary.place else "DEPTH" if summary.depths else "tag"


def _where(summary: Summary, places: list[Place], game: Game) -> str:
    if _chosen_by(summary) == "tag":
        return "chosen only by tag" if summary.tags else "without DEPTH, PLACE or tag"
    return f"at {describe_places(places, game.branches)}" + (" by PLACE" if summary.place else "")


def _size(summary: Summary) -> str:
    return f"{summary.width}x{summary.height}"


def _orient(summary: Summary) -> str:
    return f"ORIENT {summary.orient}" if summary.orient else "a minivault"


def _chance(value: int) -> str:
    return f"{value / 100:g}%" if value else "none"
