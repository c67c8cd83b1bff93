"""How many tries keep a map, and why the others do not."""

from levdes.core.dice import Seed
from levdes.engine.level.builder import preview_level, preview_try
from levdes.engine.mapstat.keeping import build_around, places_picked
from tests.engine.level.levels import vault
from tests.engine.rolling import roller_of

SOMETIMES_SEALED = vault(
    "test", "TAGS: transparent\nDEPTH: Lair:2-3\nSUBST: ? = x.", "...../.xxx./.x.?./.xxx./....."
)


def keeping_of(text, tries=6):
    return build_around(roller_of(text), "test", Seed(1), range(tries))


def test_a_map_too_big_for_a_hell_is_left_out_of_levels_that_are_accepted():
    keeping = keeping_of(vault("test", "DEPTH: Dis:3", "@" + "." * 43 + "@"))
    assert [(loss.kind, loss.tries) for loss in keeping.commonest_first] == [("no-room", 6)]
    assert keeping.accepted > keeping.kept == 0


def test_a_map_that_turns_itself_down_is_told_apart():
    keeping = keeping_of(vault("test", "DEPTH: D:12\nveto {{ return true }}"), 2)
    assert [loss.kind for loss in keeping.commonest_first] == ["turned-down"]


def test_the_seed_of_a_loss_shows_it():
    keeping, roller = keeping_of(SOMETIMES_SEALED, 10), roller_of(SOMETIMES_SEALED)
    loss = keeping.commonest_first[0]
    assert loss.kind == "more-zones"
    assert 0 < keeping.kept == 10 - sum(each.tries for each in keeping.losses.values())
    assert preview_try(roller, "test", Seed(loss.seed), loss.place).veto == loss.example
    level = preview_level(roller, "test", Seed(loss.seed), loss.place)
    assert loss.example in (level.veto, *level.vetoes)


def test_batches_add_up_to_the_same_in_any_order():
    roller = roller_of(SOMETIMES_SEALED)
    later, earlier = (build_around(roller, "test", Seed(1), r) for r in (range(3, 6), range(3)))
    later.add(earlier)
    assert later == keeping_of(SOMETIMES_SEALED)


def test_no_try_is_made_where_another_map_always_fills_the_level():
    text = vault("test", "DEPTH: Lair:2-3") + vault("end", "PLACE: Lair:3\nORIENT: encompass")
    assert [str(place) for place in places_picked(roller_of(text), "test")] == ["Lair:2"]
