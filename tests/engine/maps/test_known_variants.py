"""A variant that is not built again is the very one that its seed would have made."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.maps.known_variants import KnownVariants
from levdes.engine.maps.replay import Replayer
from tests.engine.maps.test_replay import INNER, NOT_REPLAYED, REPLAYED
from tests.engine.rolling import roller_of, vault

FEW = {
    "none": "",
    "each kind of draw": "SUBST: ? = 1.\nSHUFFLE: .w\nMONS: rat / bat\nSUBST: w : wl",
    "nsubst": "NSUBST: . = 2:w / *:.",
    "subvault": NOT_REPLAYED["subvault"],
}
CASES = REPLAYED | NOT_REPLAYED | FEW | {"too many": "SUBST: .? = .wWlxcvb"}
SEEDS = [Seed(1, {0: 1}), *map(Seed, range(400))]


@pytest.mark.parametrize("case", CASES)
def test_the_rolls_are_the_same_and_few_variants_are_built_once(case):
    roller = roller_of(vault("DEPTH: D\n" + CASES[case], "...", "??.") + INNER)
    place = roller.game.place("D:3")
    replayer = Mock(wraps=Replayer(roller, "test", place, len(SEEDS)))
    variants = KnownVariants(replayer)
    for seed in SEEDS:
        plain = roller.roll("test", Dice(seed), place, looks=False, spawns=True, traced=False)
        assert replace(variants.roll(seed), seed=plain.seed) == plain
    assert case not in FEW or replayer.roll.call_count < len(SEEDS) / 5


def test_every_draw_from_the_stream_is_one_that_is_noted():
    drawing = {
        name
        for name, method in vars(Dice).items()
        if "_started" in getattr(getattr(method, "__code__", None), "co_names", ())
    }
    assert drawing == {"below", "weighted", "weighted_many", "glyphs"}
