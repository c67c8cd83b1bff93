"""The simulation loses a map where the builder would."""

from levdes.core.dice import Dice
from levdes.engine.mapstat.explain import chances_of
from levdes.engine.mapstat.simulate import Interest, Tally, count_game
from tests.engine.level.levels import vault
from tests.engine.rolling import roller_of


def games_with(text, place, games=30):
    roller, tally = roller_of(text), Tally()
    interest = Interest(roller.catalog, roller.catalog.own(), roller.game, rolls_all=True)
    for seed in range(games):
        count_game(roller.new_game(Dice(seed)), interest, tally, [roller.game.place(place)])
    return tally


def hall(side, edge="c"):
    return "/".join([f"@{edge * (side - 1)}", *[f"{edge}{'.' * (side - 2)}{edge}"] * (side - 2)])


def test_a_map_too_big_for_a_hell_is_never_placed_and_is_told_why():
    roller = roller_of(vault("test", "DEPTH: Dis:3", "@" + "." * 43 + "@"))
    assert "there was no room for it" in str(chances_of(roller, "test", 10))


def test_a_map_that_has_every_level_vetoed_is_never_placed_and_is_told_why():
    roller = roller_of(vault("test", "TAGS: transparent\nDEPTH: D:12", "xxxx/x.x@/xxxx"))
    assert "the level was vetoed" in str(chances_of(roller, "test", 2))


def test_the_children_of_a_serial_vault_need_room():
    hook = ': hook("post_place", function() dgn.place_maps{tag="part", count=20} end)'
    text = vault("serial", f"DEPTH: Dis:3\n{hook}", "")
    text += vault("part", "TAGS: part allow_dup transparent", hall(14, "."))
    tally = games_with(text, "Dis:3", 5)
    assert 5 <= sum(count for (name, _), count in tally.uses.items() if name == "part") <= 5 * 6


def test_a_walled_map_is_rarer_than_an_open_one_of_its_size():
    text = vault("walled", "DEPTH: Orc:1", hall(24))
    text += vault("open", "TAGS: transparent\nDEPTH: Orc:1", hall(24, "."))
    seen = games_with(text, "Orc:1", 400).games_with
    assert seen["walled"] < 0.85 * seen["open"]
