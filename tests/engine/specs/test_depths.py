import pytest

from levdes.engine.game.finder import no_game
from levdes.engine.game.model.places import Place
from levdes.engine.specs.depths import (
    odds_at,
    parse_chance,
    parse_depths,
    parse_place,
    parse_weight,
)
from tests.engine.specs.games import Release, refusal, unknown

GAME = Release(28)


def places(text):
    return " ".join(map(str, parse_depths(text, GAME).value.places(GAME)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("D:3-5, !D:4", "D:3 D:5"),
        ("Orc, D:2", "Orc:1 Orc:2 D:2"),
        ("Elf:2-, !Elf:$", "Elf:2"),
        ("Elf : 2-$", "Elf:2 Elf:3"),
        ("1-2", "D:1 D:2"),
        ("Lair:20", ""),
        ("!D:3", ""),
    ],
)
def test_places_come_in_written_order(text, expected):
    assert places(text) == expected


def test_a_bare_number_is_a_depth_in_any_branch():
    depth = GAME.absolute_depth(Place("Lair", 2))
    assert parse_depths(str(depth), GAME).value.allows(Place("Lair", 2), GAME)


def test_depths_add_and_describe_themselves():
    total = parse_depths("D:3-5, Lair", GAME).value + parse_depths("!Lair:$", GAME).value
    assert str(total) == "D:3-5, Lair, !Lair:$"
    assert not parse_depths("", GAME).value


@pytest.mark.parametrize(
    ("text", "at"),
    [("D:5-2", "5-2"), ("D:0", "0"), ("Lair, D:2 D:3", "2 D:3"), ("D:2-5 # note", "2-5 # note")],
)
def test_bad_ranges(text, at):
    assert refusal(parse_depths, text, GAME)[1] == at


def test_branches_are_case_sensitive():
    assert unknown(parse_depths, "D:2, lair:3", GAME).suggestion == "Lair"


def test_the_first_matching_place_beats_the_default():
    odds = parse_chance("1%, 2.5% (Lair, !Lair:1), 7 (Lair)", GAME).value
    levels = Place("D", 1), Place("Lair", 2), Place("Lair", 1)
    assert [odds_at(odds, level, GAME, 0) for level in levels] == [100, 250, 7]
    assert odds_at(parse_weight("5 (Zot)", GAME).value, levels[0], GAME, 10) == 10


def test_old_and_new_forms_of_chance():
    (odds,) = parse_chance("20 : 5%", no_game("0.5")).value
    assert (odds.priority, odds.value) == (20, 500)
    assert "no priority" in refusal(parse_chance, "20 : 5%", GAME)[0]
    assert "no places" in refusal(parse_weight, "5 (Lair)", Release(6))[0]


@pytest.mark.parametrize("text", ["", "5%", "5 # note", "5,", "(Lair) 5"])
def test_bad_weights(text):
    assert "WEIGHT takes numbers" in refusal(parse_weight, text, GAME)[0]


def test_an_old_place_is_one_level():
    old = Release(6)
    found = [parse_place(text, old).value.places(old) for text in ("Lair", "Lair:$", "D:3-5")]
    assert found == [[Place("Lair", 1)], [Place("Lair", 8)], [Place("D", 3)]]
    assert refusal(parse_place, "Lair:20", old)[1] == "20"
    assert len(parse_place("Orc", GAME).value.places(GAME)) == 2


def test_old_kinds_of_level_have_no_depth():
    old, pan = Release(6), Place("Pan", 1)
    assert not parse_depths("21-", old).value.allows(pan, old)
    assert parse_depths("21-, Pan", old).value.allows(pan, old)
