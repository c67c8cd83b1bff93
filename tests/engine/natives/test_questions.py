"""What differs between games is a question: the author can answer it, and check tries it."""

import pytest

from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.engine.checks.checker import check_map
from levdes.engine.level.builder import preview_level
from levdes.engine.maps.roller import Roller
from levdes.engine.state.player import Assumption
from tests.engine.rolling import roll, roller_of, vault


def assuming(text, *assumed):
    plain = roller_of(text)
    return Roller(plain.file, plain.loaded, None, tuple(map(Assumption.parse, assumed)))


def told(expression, *assumed, place="D:3", headers=""):
    text = vault(f"{headers}\n: if crawl.game_started() then map(tostring({expression})) end")
    roller = assuming(text, *assumed)
    return roller.roll("test", Dice(1), roller.game.place(place)).rows[1].strip()


def closet_when(condition):
    lua = f"DEPTH: D:3\n: if crawl.game_started() and {condition} then\nSUBST: ? = x\n: end"
    return vault(f"{lua}\nSUBST: ? = .", "x@x", "x?x", "x.x", "xxx")


@pytest.mark.parametrize(
    ("expression", "assumed", "answer"),
    [
        ("you.race()", "race=hill_orc", "Hill Orc"),
        ("you.genus()", "you.species()=Felid", "felid"),
        ("you.xl()", "level=20", "20"),
        ("you.god()", "god=Trog", "Trog"),
        ("you.mutation('no armour')", "mutation.no_armour=1", "1"),
        ("dgn.br_exists('Swamp')", "branch.swamp=no", "false"),
        ("dgn.br_exists('Swamp')", "br_exists.Shoals=yes", "false"),
        ("dgn.level_name(dgn.br_entrance('Lair'))", "br_entrance.Lair=D:8", "D:8"),
        ("dgn.zot_orb_type()", "zot_orb_type=winter", "orb of winter"),
        ("items.pickable('wand of acid')", "pickable.wand_of_light=true", "false"),
        ("dgn.persist.tier", "dgn.persist.tier=late", "late"),
        ("dgn.persist.tier + 1", "persist.tier=2", "3"),
    ],
)
def test_an_author_can_answer(expression, assumed, answer):
    assert told(expression, assumed) == answer


def test_a_temples_size_can_be_chosen():
    tags = "TAGS: temple_altars_7 temple_altars_17"
    assert told("dgn.map_parameters()[1]", headers=tags) == "temple_altars_17"
    assert told("dgn.map_parameters()[1]", "temple=7", headers=tags) == "temple_altars_7"


@pytest.mark.parametrize("assumed", ["xl=99", "xl=high", "zot_orb_type=orb of soup"])
def test_an_answer_that_no_game_gives_is_refused(assumed):
    with pytest.raises(InputError, match="cannot be"):
        told("you.xl() .. dgn.zot_orb_type()", assumed)


def test_a_game_has_one_branch_of_each_pair():
    both = "tostring(dgn.br_exists('Shoals')) .. tostring(dgn.br_exists('Swamp'))"
    assert told(both) == "truefalse"
    assert told(both, place="Swamp:1") == "falsetrue"


@pytest.mark.parametrize(
    ("condition", "when", "rate"),
    [
        ("not dgn.br_exists('Swamp')", 'dgn.br_exists("Swamp") is false', 1 / 2),
        ("dgn.zot_orb_type() == 'orb of winter'", 'type() is "orb of winter"', 1 / 3),
        ("items.excluded_from_set('box of beasts')", '("box of beasts") is false', 1 / 2),
        ("crawl.unavailable_god('Jiyva')", '("Jiyva") is true', 1),
        ("dgn.uniq_tag_used('uniq_a')", '("uniq_a") is true', 1),
        ("you.get_base_mutation_level('horns') > 0", '("horns") is 1', 1),
        ("you.piety_rank() > 5", "you.piety_rank() is 6", 1),
    ],
)
def test_check_finds_a_closet_in_another_game(condition, when, rate):
    roller = roller_of(closet_when(condition))
    report = check_map(roller, "test")
    (found,) = (f for f in report.findings if f.family == "closet")
    assert report.variants is None
    assert when in found.message
    assert found.rate == pytest.approx(rate)
    assert roller.roll("test", Dice(Seed.parse(found.seed))).rows[1] == "xxx"


@pytest.mark.parametrize(
    ("asked", "variants"),
    [
        ("dgn.br_exists('Swamp')", 1),
        ("you.get_base_mutation_level('horns')", None),
        ("you.is_level_on_stack('Bazaar')", None),
        ("dgn.persist.anything", None),
        ("dgn.grid(5, 5)", None),
        ("dgn.marker_at_pos(5, 5)", None),
        ("crawl.millis()", None),
        ("primary_vault_dimensions()", None),
        ("subvault_size()", None),
    ],
)
def test_proof_is_claimed_only_where_every_answer_was_tried(asked, variants):
    text = vault(f"DEPTH: D:3\n: local _ = {asked}", "x@x", "x.x", "xxx")
    assert check_map(roller_of(text), "test").variants == variants


def test_a_map_that_vetoes_the_usual_game_gets_another():
    veto = "veto {{ return dgn.br_exists('Swamp') or not you.have_rune('dark') }}"
    roller = roller_of(vault(f"DEPTH: D:3\n{veto}", "x@x", "x.x", "xxx"))
    made = roller.roll("test", Dice(1))
    assert not made.error
    assert [(str(each), each.reason) for each in made.assumed] == [
        ("br_exists.Swamp=false", "veto"),
        ("have_rune.dark=true", "veto"),
    ]
    assert not preview_level(roller, "test", Seed(1)).veto
    assert assuming(roller.file.text, "br_exists.Swamp=yes").roll("test", Dice(1)).vetoed


CELLAR = """{{
function pick()
  if you.depth() > 4 then return "wet" end
  return "dry"
end
}}
"""


def test_a_value_that_nothing_sets_raises_no_error():
    entrance = vault("DEPTH: D:3\n: dgn.persist.cellar = pick()", name="entrance")
    lua = """
        DEPTH: D:7
        : if dgn.persist.cellar == "damp" then error("stale") end
        : if crawl.game_started() and dgn.persist.cellar == "dry" then error("real") end
    """
    findings = check_map(roller_of(CELLAR + entrance + vault(lua)), "test").findings
    assert [f.message.split()[0] for f in findings if f.severity == "error"] == ["real"]


def test_the_questions_include_those_behind_another_answer():
    lua = ": if you.xl() > 20 and you.god() == 'Trog' then subst('. = w') end"
    roller = roller_of(vault(lua))
    questions = roller.questions("test", roller.game.place("D:3"))
    assert {each.name: each.answers for each in questions} == {
        "xl": (1, 14, 27),
        "god": ("No God", "Trog"),
    }


def test_there_is_no_character_while_the_game_loads():
    text = vault(": tags(you.race() .. '_' .. tostring(dgn.br_exists('Lair')))")
    assert roller_of(text).summary("test").tags == {"Yak_false"}
    assert "Human_true" in roll(text).tags
