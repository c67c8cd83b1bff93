from statistics import mean

import pytest

from levdes.core.dice import Dice
from tests.engine.rolling import roller_of, vault


def values(call, era):
    """What a call gives at 400 points `x, y, z`, in the Lua of an era."""
    game = roller_of(vault(""), era).new_game(Dice(1))
    points = ((index * 1.7 - 300, index * 0.3, index % 7 - 4.2) for index in range(400))
    return [game.evaluate(f"local x, y, z = {x}, {y}, {z} return {call}") for x, y, z in points]


@pytest.mark.parametrize("more", ["", ", z", ", z, x / 3"])
def test_simplex_noise_is_bounded_smooth_and_spread_out(more):
    pairs = values(f"crawl.simplex(x, y{more}), crawl.simplex(x + 0.001, y{more})", "modern")
    assert all(-1 <= here <= 1 and abs(here - near) < 0.02 for here, near in pairs)
    assert 0.2 < mean(abs(here) for here, _ in pairs) < 0.45


def test_the_nearest_worley_point_is_about_one_away():
    samples = values("crawl.worley(x, y, z)", "modern")
    assert all(first <= second and one != other for first, second, one, other, *_ in samples)
    assert all(sum(d * d for d in each[4:7]) == pytest.approx(each[0] ** 2) for each in samples)
    assert 0.93 < mean(each[0] for each in samples) < 1.07


def test_noise_is_the_same_in_both_versions_of_lua():
    call = "crawl.simplex(x, y, z), crawl.worley_diff(x, y, z)"
    assert values(call, "modern") == values(call, "0.6")
