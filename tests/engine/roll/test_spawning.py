from collections import Counter

import pytest
from pytest import approx

from levdes.core.dice import Dice, Seed
from tests.engine.game.bestiaries import bestiary_checkout, des, roller_in
from tests.engine.rolling import roller_of


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return bestiary_checkout(tmp_path_factory.mktemp("game"))


def rolls(source, *vault, count=1, **options):
    roller = roller_in(source, des("test", *vault, **options))
    return [roller.roll("test", Dice(seed)) for seed in range(count)]


def test_a_random_monster_is_drawn_by_the_odds_of_its_depth(source):
    (roll,) = rolls(source, "", "/".join(["0" * 30] * 20))
    kinds = Counter((m.spec.name, m.kind, m.xp) for m in roll.monsters)
    assert kinds.keys() == {("random monster", "vole", 2), ("random monster", "stoat", 20)}
    assert kinds["random monster", "stoat", 20] == approx(150, abs=40)


def test_a_place_an_undead_and_modifiers_are_honoured(source):
    specs = "place:D:9, place:D:4 zombie, badger zombie, badger hd:4, vole exp:77, player ghost"
    (roll,) = rolls(source, f"MONS: {specs}", "123456")
    assert [(m.label, m.xp) for m in roll.monsters] == [
        ("badger", 200),
        ("stoat zombie", 5),
        ("badger zombie", 50),
        ("badger", 240),
        ("vole", 77),
        ("player ghost", None),
    ]


def test_a_draw_can_be_forced_and_changes_no_cell(source):
    roller = roller_in(source, des("test", "SUBST: ? = .0", "0????"))
    dice = Dice(3, steer=lambda choice: 1 if choice.kind == "monster" else None)
    steered, plain = roller.roll("test", dice), roller.roll("test", Dice(3), looks=False)
    assert {m.kind for m in steered.monsters} == {"stoat"}
    assert roller.roll("test", Dice(Seed.parse(steered.seed))).monsters == steered.monsters
    assert plain.glyphs == steered.glyphs and {m.kind for m in plain.monsters} == {None}


def test_a_drawn_monster_that_cannot_live_there_is_not_placed(source):
    made = rolls(source, "KMONS: A = 0\nKFEAT: A = w", "0A", depth="Abyss:1", count=20)
    assert {(m.x, m.kind) for roll in made for m in roll.everyone} == {(1, "pike")}
    assert {len(roll.monsters) for roll in made} == {2}


def test_a_band_stands_around_its_leader_and_shares_its_hit_dice(source):
    for roll in rolls(source, "MONS: stoat queen band hd:4", "xxxxxxxx/x..1.wx@/xxxxxxxx", count=5):
        (leader,) = roll.monsters
        assert {(m.x, m.y) for m in leader.followers} == {(1, 1), (2, 1), (4, 1)}
        assert (leader.followers[0].kind, leader.followers[0].xp) == ("badger", 240)


def test_a_band_shrinks_in_a_cage_and_spills_out_of_an_open_vault(source):
    (caged,) = rolls(source, "MONS: stoat queen band", "xxxx@/x1.x./xxxx.")
    (open_,) = rolls(source, "MONS: stoat queen band", "1.")
    assert (len(caged.everyone), len(open_.everyone)) == (2, 4)


def test_only_a_spec_with_band_has_followers_and_an_unread_band_is_unknown(source):
    (roll,) = rolls(source, "MONS: stoat queen, wyrm band", "1..2")
    assert [m.followers for m in roll.monsters] == [(), None]


def test_a_branch_with_no_list_draws_from_the_one_that_the_map_gives(source):
    (without,) = rolls(source, "", "0", depth="Attic")
    (given,) = rolls(source, ': dgn.set_random_mon_list("wyrm")', "0", depth="Attic")
    assert (without.monsters[0].kind, given.monsters[0].kind) == (None, "wyrm")


def test_with_no_checkout_only_named_kinds_are_known():
    roll = roller_of(des("test", "MONS: orc band", "10")).roll("test", Dice(1))
    known = {(m.kind, m.xp, m.followers) for m in roll.monsters}
    assert known == {("orc", None, None), (None, None, None)}
