import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.game.readers.predicates import may_hold

COLOURS = {"RED": 1, "GREEN": 2, "BLUE": 3, "GREY": 4}
PAINTABLE = """{
    thing_def thing; thing.colour = colour;
    if (colour <= 0) return (true);
    switch ((colour_type)colour)
    {
    case RED:
        if (size > 5) return true;
    case GREEN:
        return size == 1 || !strict && size == 2;
    case BLUE:
        if (is_wet(thing)) { return false; } else break;
    default:
        return false;
    }
    return size != 9;
}"""


@pytest.mark.parametrize(
    ("colour", "size", "expected"),
    [(0, 3, True), (1, 6, True), (1, 2, True), (1, 3, False), (2, 6, False), (4, 1, False)],
)
def test_cases_fall_through_as_in_cpp(colour, size, expected):
    assert may_hold(PAINTABLE)(COLOURS | {"colour": colour, "size": size, "strict": 0}) is expected


def test_it_refuses_only_where_every_way_through_does():
    holds, blue = may_hold(PAINTABLE), COLOURS | {"colour": 3}
    assert holds(blue | {"size": 1})
    assert not holds(blue | {"size": 9})
    assert not holds(blue | {"size": 1, "is_wet": 1})


def test_a_case_of_unknown_value_might_be_the_one():
    assert may_hold("{ switch (x) { case NEW: return true; } return false; }")({"x": 1})


@pytest.mark.parametrize("body", ["", "{ return false", "{ for (;;) x(); return false; }"])
def test_what_cannot_be_followed_refuses_nothing(body):
    assert may_hold(body)({})


PIECES = "{ } ( ) ; : if else switch case default return break x 1 \u0663 ! && == ?".split()


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join))
def test_any_text_gives_an_answer(body):
    assert may_hold(body)({"x": 1}) in (True, False)
