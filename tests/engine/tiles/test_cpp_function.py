import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.tiles.cpp_function import follow

WEATHER = """{
    int coats = 1;
    switch (sky)
    {
    case SNOW:
        coats += 1;
    case RAIN:
        if (you.depth > 2 && !sheltered(you.depth))
            coats += 10;
        else if (you.depth % 2 == 0) { return DAMP; }
        break;
    default:
        return is_night() ? DARK : CLEAR;
    }
    for (int i = 0; i < 3; i++) coats += 100;
    return coats;
}"""


@pytest.mark.parametrize(
    ("sky", "depth", "result"),
    [("SNOW", 1, 2), ("SNOW", 3, 12), ("RAIN", 2, "DAMP"), ("RAIN", 5, 1), ("SUN", 1, "CLEAR")],
)
def test_it_follows_cases_conditions_and_assignments(sky, depth, result):
    run = follow(WEATHER, {"sky": sky, "you.depth": depth}, {"sheltered": lambda depth: depth == 5})
    assert run.result == result


def test_what_is_unknown_is_false_both_ways_and_assigns_nothing():
    body = "{ tile = *given & MASK; if (asked()) tile = A; if (!asked()) tile = B; }"
    assert follow(body, {"tile": "OLD"}).variables == {"tile": "OLD"}


def test_it_follows_members_arrays_and_bare_calls():
    body = "tile few[2] = {A, B}; if (map.at(gc).wet() && it->n % 2) list.add(few[which]);"
    added = []
    follow(body, {"it->n": 3}, {"wet": lambda: True, "add": added.append})
    assert added == ["A"]


def test_it_notes_what_it_read():
    body = "{ if (wet) if (gc.x % 2) return A; }"
    assert "gc.x" in follow(body, {"wet": 1, "gc.x": 0}).read
    assert "gc.x" not in follow(body, {"wet": 0, "gc.x": 0}).read


PIECES = "if else switch case default : ; { } ( ) return break x = += ? ! 1 % 0 A [ ] for".split()


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_ends_with_a_value(pieces):
    assert isinstance(follow(" ".join(pieces), {"x": 1}).result, int | str | None)
