"""The step at which the builder places a map, going by its headers."""

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import Role


def role_of(summary: Summary, place: Place, selector: Selector) -> Role:
    """`selector` need know no maps."""
    tags, game = summary.tags, selector.game
    if summary.orient == "encompass" or game.era.arrival_tag in tags:
        return "primary"
    by_depth = bool(summary.depths) and not selector.kept_from_depth(summary, place)
    if _is_room(summary, place, game, by_depth):
        return "room"
    if entrance_feature(summary, game):
        return "entrance"
    by_chance = game.builder_traits.chance_is_a_step and not summary.place.allows(place, game)
    if by_chance and selector.chance(summary, place) is not None:
        return "chance"
    if not summary.orient:
        return "minivault"
    begins_level = summary.place or by_depth or place.branch in ("Pan", "Port")
    comes_later = selector.is_extra(summary, place) or place.branch == "Abyss"
    return "primary" if begins_level and not comes_later else "extra"


def is_layout(summary: Summary) -> bool:
    return not summary.tags.isdisjoint(("layout", "central"))


def entrance_feature(summary: Summary, game: Game) -> str | None:
    """What the builder would be placing a map as the entrance to."""
    for branch in game.branches.values():
        if f"{branch.name.lower()}_entry" in summary.tags:
            return branch.entry_feature
    return next(
        (way.feature for way in game.builder_traits.gateways if way.tag in summary.tags), None
    )


def _is_room(summary: Summary, place: Place, game: Game, by_depth: bool) -> bool:
    if game.builder_traits.special_rooms:
        return "special_room" in summary.tags
    return may_be_a_room(summary.tags, place) and not (summary.orient or summary.place or by_depth)


def may_be_a_room(tags: frozenset[str], place: Place) -> bool:
    """Whether the layout of the Vaults can ask for a map, and wall it in."""
    return place.branch == "Vaults" and any(tag.startswith("vaults_") for tag in tags)
