"""Whatever is typed, a parser gives a value or a SpecError, and points inside the text."""

import pickle
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from levdes.engine.game.finder import no_game
from levdes.engine.specs import depths, features, items, looks, monsters
from levdes.engine.specs.base import SpecError
from tests.engine.specs.games import Release

GAMES = [no_game(), no_game("0.5"), *map(Release, (5, 14, 28, 35))]
PARSERS = [
    monsters.parse_monsters,
    items.parse_items,
    features.parse_features,
    depths.parse_depths,
    depths.parse_chance,
    depths.parse_weight,
    looks.parse_colours,
    looks.parse_properties,
    partial(looks.parse_flags, "KMASK"),
]
MODIFIERS = sorted(set().union(*no_game().spec_traits.modifiers.values()))
PIECES = [
    *"orc rat zombie spectral any draconian corpse club robe red D Lair w: 0 3 -1".split(),
    *["9" * 30, "²", "é", "\0", "-shaped pillar of salt", " mutant beast", "-headed hydra"],
    *"/,;.|:&!$-%()*_\t",
    *" " * 12,
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.sampled_from(MODIFIERS), max_size=14)


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=150)
@given(pieces=TEXTS, joint=st.sampled_from(["", " "]), game=st.sampled_from(GAMES))
def test_a_value_or_a_spec_error(parser, pieces, joint, game):
    text = joint.join(pieces)
    try:
        parsed = parser(text, game)
    except SpecError as error:
        assert 0 <= error.offset <= len(text)
        assert pickle.loads(pickle.dumps(error)).offset == error.offset
    else:
        assert all(0 <= name.offset <= len(text) for name in parsed.unknown)
        assert hash(pickle.loads(pickle.dumps(parsed))) == hash(parsed)


def test_deeply_derived_names_do_not_exhaust_the_stack():
    parsed = monsters.parse_monsters("spectral " * 5000 + "orc", Release(28))
    assert parsed.unknown[0].kind == "monster"
