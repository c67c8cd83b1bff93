"""Each example map of the 2008 manual does what the text around it says. The 2009 one has none."""

import re
from functools import cache

import pytest
from pytest import approx

from levdes.core.dice import Dice
from levdes.engine.state.player import Player
from tests.engine.rolling import roller_of
from tests.needs import SHARED, needs_shared

pytestmark = needs_shared


@cache
def manual():
    return (SHARED / "spec" / "crawl-level-design-2008.txt").read_text("latin-1")


def passage(first, last, nth=0):
    """The manual's lines from one that starts with `first` to the next that starts with `last`."""
    return re.findall(rf"(?ms)^{first}.*?^{last}[^\n]*\n", manual())[nth]


def example(name, nth=0):
    return passage(rf"NAME: +{name}\n", "ENDMAP", nth)


def rolls(text, count=1, place=None, era="0.5", **options):
    roller = roller_of(text, era)
    name, place = roller.file.maps[0].name, place and roller.game.place(place)
    made = [roller.roll(name, Dice(seed), place, **options) for seed in range(count)]
    assert not any(roll.error or roll.approximate for roll in made)
    return made


def monsters(made):
    return {monster.spec.name for roll in made for monster in roll.monsters}


def test_the_annotated_sample_is_shown_as_meant_and_explained():
    text = example("useless_temple_entry")
    (made,) = rolls(text)
    assert (made.width, made.height, made.orient) == (7, 5, "float")
    assert monsters([made]) == {"butterfly", "plant"}
    assert made.feature_at(3, 2) == "enter_temple"
    assert "trailing-comment" in {finding.rule for finding in roller_of(text).file.findings}


def test_one_of_three_ways_is_always_open():
    lua = passage(": local asolid", r': else\n:   subst\("B = .x"\)\n: end')
    gates = [roll.rows[2][3::6] for roll in rolls(example("random_test") + lua, 400)]
    assert "xxx" not in gates
    assert sum(gate[0] == "x" for gate in gates) / 400 == approx(0.5, abs=0.08)


def test_monsters_by_experience_level():
    text = example("condition_002")
    assert monsters(rolls(text, player=Player(level=19))) == {"greater mummy"}
    assert all(name.startswith("deep elf") for name in monsters(rolls(text, 9)))


def test_monsters_by_branch():
    text = example("condition_003")
    assert monsters(rolls(text, place="Orc:1")) == {"orc priest", "orc high priest"}
    assert monsters(rolls(text)) == {"deep elf priest", "deep elf high priest"}


@pytest.mark.parametrize(("era", "severity"), [("0.5", "error"), ("modern", "warning")])
def test_conditional_rows_fail_to_load(era, severity):
    roller = roller_of(passage("NAME: condition_004", ": end"), era)
    problems = roller.summary("condition_004").problems
    assert [(problem.rule, problem.severity) for problem in problems] == [
        ("conditional-map", severity)
    ]


def test_validation_saves_the_contrived_map():
    def stuck(roll):
        return roll.rows[1][2] == roll.rows[2][2] == "w"

    text = example("contrived_001")
    assert any(map(stuck, rolls(text, 40)))
    for test in ("has_exit_from_glyph('{')", "glyphs_connected('{', '>')"):
        assert not any(map(stuck, rolls(f"{text}validate {{{{ return {test} }}}}\n", 40)))


def test_the_generic_portal():
    (entry,), (inside,) = (
        rolls(example("portal_generic_entry")),
        rolls(example("portal_generic_generic")),
    )
    assert entry.terrain == [["enter_portal_vault"]]
    assert entry.markers[0].properties["dst"] in inside.tags
    assert (inside.feature_at(2, 2), inside.feature_at(9, 2)) == ("stone_arch", "exit_portal_vault")


def test_the_three_statues_in_pools():
    prelude = passage(r"\{\{\nfunction statue_pool_map", r"\}\}")
    for text in (example("statue_in_pool"), prelude + example("statue_in_pool", 1)):
        assert monsters(rolls(text, place="D:6")) == {"plant"}
        assert monsters(rolls(text, place="D:7")) == {"oklob plant"}
        assert rolls(text)[0].tags == {"no_rotate", "no_pool_fixup"}
    assert monsters(rolls(example("statue_in_pool", 2), 20)) == {"plant", "oklob plant"}


def test_every_feature_of_the_list_is_known():
    listed = re.findall(r"\w+", passage("unseen, rock_wall", "dry_fountain_sparkling"))
    assert len(listed) > 90
    assert set(listed) <= roller_of("", "0.5").game.features.keys()
