"""The builder follows the release of the game folder, and not only its era."""

from statistics import mode

import pytest

from levdes.core.dice import Dice
from levdes.engine.level.builder import build_level
from levdes.engine.level.dungeon_plan import plan_game
from levdes.engine.roll.selection import Selector
from tests.engine.level.levels import names, release, vault
from tests.engine.rolling import roller_of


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


@pytest.mark.parametrize(("minor", "tag"), [(33, "uniq_altar_zin"), (34, "buniq_altar_zin")])
def test_one_gods_altar_is_also_picked_for_its_depth(minor, tag):
    tags = ("uniq_altar_zin", "buniq_altar_zin")
    text = "".join(vault(t, f"TAGS: temple_overflow_1 {t}\nDEPTH: Lair:2", ".") for t in tags)
    assert maps_on("Lair:2", text, release("modern", minor), [1, 2]) == [{tag}, {tag}]


@pytest.mark.parametrize(("place", "is_extra"), [("D:10", False), ("D:11", True), ("Orc:1", True)])
def test_a_late_extra_is_one_only_below_the_overflow_temples(place, is_extra):
    roller = roller_of(vault("test", "TAGS: extra_post_overflow"), game=release("modern", 34))
    selector = Selector((), roller.game)
    assert selector.is_extra(roller.summary("test"), roller.game.place(place)) == is_extra


@pytest.mark.parametrize(("minor", "twice"), [(23, False), (24, True)])
def test_the_abyss_came_to_have_its_own_used_maps(minor, twice):
    game = release("modern", minor)
    roller = roller_of(vault("test", "DEPTH: D:12-13, Abyss\nCHANCE: 100%", "."), game=game)
    ctx = roller.new_game(Dice(1))
    levels = (build_level(roller, ctx, game.place(p)) for p in ("D:12", "Abyss:1", "D:13"))
    assert ["test" in names(level) for level in levels] == [True, twice, False]


def test_the_temples_size_is_drawn_before_its_map():
    sizes = " ".join(f"temple_altars_{size}" for size in range(7, 23))
    text = vault(
        "small", "TAGS: temple_altars_6\nPLACE: Temple\nORIENT: encompass\nWEIGHT: 9000", "{B"
    )
    text += vault("any", f"TAGS: {sizes}\nPLACE: Temple\nORIENT: encompass\nWEIGHT: 1", "{B")

    def commonest(minor):
        roller = roller_of(text, game=release("modern", minor))
        selector = Selector(roller.catalog.all(), roller.game)
        return mode(plan_game(selector, roller.catalog, Dice(n)).temple.name for n in range(9))

    assert (commonest(28), commonest(29)) == ("small", "any")


@pytest.mark.parametrize(("minor", "radius"), [(16, 8), (17, 7)])
def test_sight_became_square(minor, radius):
    sight = release("modern", minor).walk_traits.sight
    assert (sight.radius, sight.round) == (radius, radius == 8)
