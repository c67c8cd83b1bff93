import pytest

from levdes.engine.game.finder import no_game
from levdes.engine.specs.monsters import parse_monster_slot, parse_monsters, random_monster
from tests.engine.specs.games import Release, refusal, unknown

GAME = Release(28)


def only(text, game=GAME):
    parsed = parse_monster_slot(text, game)
    assert not parsed.unknown
    (spec,) = parsed.value.options
    return spec


def test_commas_part_slots_and_slashes_part_weighted_choices():
    first, second = parse_monsters("orc w:3 / weight:7 rat / nothing, sigmund", GAME).value
    assert [spec.name for spec in first.options] == ["orc", "rat", "nothing"]
    assert first.weights == (3, 7, 10)
    assert first.options[2].nothing
    assert second.options[0].name == "Sigmund"


def test_modifiers_may_stand_anywhere():
    spec = only("hd:9 orc patrolling priest band col:red name:Old_Tom n_rpl att:neutral hp:40")
    assert (spec.name, spec.hit_dice, spec.hit_points) == ("orc priest", 9, 40)
    assert (spec.band, spec.colour, spec.attitude) == (True, "red", "neutral")
    assert spec.label == "Old Tom (orc priest band)"
    assert ("patrolling", "") in spec.modifiers


def test_spells_keep_their_semicolons_apart_from_equipment():
    spec = only("orc spells:throw_flame.20.wizard;blink ; club | long sword w:2 . robe")
    assert spec.spells == (("throw flame", "blink"),)
    assert [[item.name for item in slot.options] for slot in spec.equipment] == [
        ["club", "long sword"],
        ["robe"],
    ]


@pytest.mark.parametrize(
    ("text", "name", "base"),
    [
        ("orc zombie", "zombie", "orc"),
        ("spectral orc_priest", "spectral thing", "orc priest"),
        ("seven-headed hydra skeleton", "skeleton", "hydra"),
        ("very large slime creature", "slime creature", ""),
        ("orc-shaped pillar of salt", "pillar of salt", "orc"),
        ("elder bat-fire mutant beast", "mutant beast", ""),
        ("purple very ugly thing", "very ugly thing", ""),
        ("red draconian knight", "draconian knight", "red draconian"),
        ("any nonbase red draconian", "random nonbase draconian", "red draconian"),
        ("serpent of hell cocytus", "Serpent of Hell", ""),
        ("greater demon", "random greater demon", ""),
        ("random", "random monster", ""),
        ("place:Lair:$ simulacrum", "random simulacrum of Lair:$", ""),
        ("3 orc", "orc", ""),
    ],
)
def test_a_name_gives_the_kind_that_the_game_makes(text, name, base):
    spec = only(text)
    assert (spec.name, spec.base) == (name, base)
    assert spec.random == name.startswith("random")


def test_depth_glyphs_are_the_same_in_a_spec_and_on_the_map():
    assert [only(glyph).name for glyph in "089"] == [random_monster(g).name for g in "089"]


@pytest.mark.parametrize(
    ("text", "kind", "suggestion"),
    [
        ("rat / orc preist", "monster", "orc priest"),
        ("orc  priest", "monster", "orc priest"),
        ("large zombie", "monster", None),
        ("orc generate_awak", "monster modifier", "generate_awake"),
        ("orc ; robe . long blade", "item", None),
        ("orc ; tower shield good_itemq", "item modifier", "good_item"),
        ("orc spells:blink;throw_flam", "spell", "throw_flame"),
        ("orc god:the_shinning_one", "god", "the_shining_one"),
        ("orc tile:mons_bta", "tile", "mons_bat"),
        ("orc perm_ench:beserk", "ench", "berserk"),
        ("place:Liar:2", "branch", "Lair"),
    ],
)
def test_bad_names_are_found_at_every_depth(text, kind, suggestion):
    name = unknown(parse_monsters, text, GAME)
    assert (name.kind, name.certain, name.suggestion) == (kind, True, suggestion)


@pytest.mark.parametrize(
    ("text", "cause", "at"),
    [
        ("orc ; club ; robe", "one ';'", "robe"),
        ("orc / any ; club", "random monster", "any ; club"),
        ("rat ; club", "cannot use items", "rat ; club"),
        ("bear", "cannot be placed", "bear"),
        ("wraith zombie", "leaves no corpse", "wraith zombie"),
        ("orc n_adj", "needs 'name:'", "n_adj"),
        ("orc sum:aid", "needs 'dur:'", "aid"),
        ("orc spells:blink.x", "frequency", "x"),
        ("orc hd:3 hd:4", "given twice", "hd:4"),
        ("place:Lair:20", "no level 20", "20"),
        ("patrolling", "name is missing", "patrolling"),
    ],
)
def test_refusals_say_why_and_where(text, cause, at):
    message, rest = refusal(parse_monsters, text, GAME)
    assert cause in message
    assert rest == at


@pytest.mark.parametrize("text", ["rat ; club / orc ; club", "dancing weapon ; club"])
def test_items_that_the_game_lets_pass(text):
    assert parse_monster_slot(text, GAME).value.options[0].equipment


@pytest.mark.parametrize(
    "text",
    ["orc hd:many", "w:0 orc", "place:D:3 orc", "orc spells:blink.9.wizzard", "att:nice orc"],
)
def test_what_the_game_silently_misreads_is_doubted(text):
    assert not unknown(parse_monsters, text, GAME).certain


def test_a_weight_of_zero_came_to_mean_never():
    assert parse_monster_slot("w:0 orc / rat", GAME).value.weights == (10, 10)
    assert only("w:0 orc / rat", Release(34)).name == "rat"


def test_words_belong_to_their_releases():
    assert only("orc draugr", Release(34)).name == "draugr"
    assert only("large zombie", Release(6)).name == "large zombie"
    assert parse_monster_slot("fix_slot orc / rat", Release(6)).value.fixed
    assert unknown(parse_monsters, "orc draugr", GAME).certain
    assert unknown(parse_monsters, "orc hd:3", Release(5)).name == "hd:"


def test_with_no_game_any_plain_name_will_do():
    assert only("gibbering horror zombie", no_game()).base == "gibbering horror"
    assert only("kobold hd:20 actual_spells", no_game("0.5")).hit_dice == 20


def test_one_call_of_mons_does_not_split_at_commas():
    assert unknown(parse_monster_slot, "orc, rat", GAME).name == "orc, rat"
    assert only("").random
