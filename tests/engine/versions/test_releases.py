"""The builder follows the release of the game folder, and not only its era."""

import pytest

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.builder import build_level
from tests.engine.level.levels import names, vault
from tests.engine.rolling import roller_of


def release(era, minor):
    game = Game(era)
    game.version = (0, minor)
    return game


def maps_on(place, text, game, seeds=range(1, 9)):
    roller = roller_of(text, game=game)
    plays = (roller.new_game(Dice(seed)) for seed in seeds)
    return [set(names(build_level(roller, ctx, game.place(place)))) for ctx in plays]


def test_an_era_that_was_asked_for_overrules_the_release():
    assert [release(era, 9).release.number for era in ("0.5", "0.6", "modern")] == [5, 9, 28]


@pytest.mark.parametrize(("minor", "found"), [(6, {"lucky"}), (8, {"lucky", "plain"})])
def test_chance_stopped_standing_in_for_a_pick_by_weight(minor, found):
    text = vault("lucky", "DEPTH: D:3\nCHANCE: 100%") + vault("plain", "DEPTH: D:3")
    assert maps_on("D:3", text, release("0.6", minor), [1]) == [found]


@pytest.mark.parametrize(("place", "tag"), [("Pan", "pan"), ("Abyss", "abyss")])
@pytest.mark.parametrize(("minor", "found"), [(13, "tagged"), (14, "deep")])
def test_portals_went_from_tags_to_depths(place, tag, minor, found):
    text = vault("tagged", f"TAGS: {tag}") + vault("deep", f"DEPTH: {place}\nORIENT: float")
    levels = maps_on(place, text, release("modern", minor))
    assert any(found in level for level in levels)
    assert minor < 14 or not any("tagged" in level for level in levels)


@pytest.mark.parametrize(("minor", "radius"), [(16, 8), (17, 7)])
def test_sight_became_square(minor, radius):
    sight = release("modern", minor).walk_traits.sight
    assert (sight.radius, sight.round) == (radius, radius == 8)
