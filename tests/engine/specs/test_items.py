import pytest

from levdes.engine.game.finder import no_game
from levdes.engine.specs.items import parse_item_slot, parse_items, random_item
from tests.engine.specs.games import Release, refusal, unknown

GAME = Release(28)


def only(text, game=GAME):
    parsed = parse_item_slot(text, game)
    assert not parsed.unknown
    (spec,) = parsed.value.options
    return spec


def test_a_pile_has_a_choice_for_each_comma_piece():
    first, second = parse_items("club w:1 / nothing, q:3 Potion of Curing", GAME).value
    assert first.weights == (1, 10)
    assert first.options[1].nothing
    assert second.options[0].label == "3 x potion of curing"


@pytest.mark.parametrize(
    ("text", "name", "glyph"),
    [
        ("any", "random item", "*"),
        ("superb_item", "random superb item", "|"),
        ("$", "gold", "$"),
        ("any weapon ego:flaming good_item", "random weapon", ")"),
        ("random ring", "random ring", "="),
        ("acquire:trog armour", "random armour", "["),
        ("randbook disc:conj spells:blink&throw_flame owner:Tom", "random themed book", ":"),
        ("never_decay orc priest skeleton", "orc priest skeleton", "%"),
        ("place:D:3 corpse", "random corpse", "%"),
        ("bloodbane", "bloodbane", "*"),
        ("vampires_tooth", "vampires tooth", "*"),
        ("pair of boots ego:flying ident:type|pluses", "pair of boots", "["),
    ],
)
def test_names_and_classes(text, name, glyph):
    spec = only(text)
    assert (spec.name, spec.glyph) == (name, glyph)


def test_loot_glyphs_are_the_same_in_a_spec_and_on_the_map():
    assert [only(glyph).name for glyph in "$%*|"] == [random_item(g).name for g in "$%*|"]


@pytest.mark.parametrize(
    ("text", "kind", "suggestion"),
    [
        ("potion of curring", "item", "potion of curing"),
        ("singing swrod", "item", "singing sword"),
        ("long sword club", "item", "long sword"),
        ("boots", "item", "pair of boots"),
        ("any wepon", "item class", "weapon"),
        ("any food", "item class", None),
        ("any weapon good_itme", "item modifier", "good_item"),
        ("club ego:flamming", "ego", "flaming"),
        ("orc preist corpse", "monster", "orc priest"),
        ("randbook disc:fier", "spell school", "fire"),
        ("acquire:torg any", "god", "trog"),
    ],
)
def test_bad_names(text, kind, suggestion):
    name = unknown(parse_items, text, GAME)
    assert (name.kind, name.certain, name.suggestion) == (kind, True, suggestion)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("w:0 club", "above 0"),
        ("any ego:flaming", "an ego needs"),
        ("potion of curing ego:speed", "only weapons"),
        ("robe ego:flaming", "the weapon ego"),
        ("cloak ego:reflection", "cannot go on"),
        ("shortbow ego:pain", "cannot go on"),
        ("quick blade ego:speed", "cannot go on"),
        ("javelin ego:curare", "cannot go on"),
        ("level:0 any", "level"),
        ("randbook numspells:9", "1 to 8"),
        ("club ident:most", "ident:"),
        ("club title:Hello", "no meaning here"),
        ("wraith corpse", "leaves no corpse"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(parse_items, text, GAME)[0]


@pytest.mark.parametrize("bad", ["clbu", "w:0 club"])
def test_some_releases_drop_a_bad_choice_that_a_good_one_follows(bad):
    parsed = parse_item_slot(f"robe w:4 / {bad} / cloak", GAME)
    assert [spec.name for spec in parsed.value.options] == ["robe", "cloak"]
    assert parsed.value.weights == (4, 10)
    (name,) = parsed.unknown
    assert not name.certain
    assert "silently drops" in name.message


@pytest.mark.parametrize(
    ("text", "minor"), [("clbu / robe", 15), ("clbu / robe", 35), ("clbu / any", 28)]
)
def test_a_bad_choice_is_otherwise_fatal(text, minor):
    assert unknown(parse_items, text, Release(minor)).certain


def test_words_belong_to_their_releases():
    assert only("long sword unrand:singing_sword race:elven", Release(6)).name == "singing sword"
    assert only("legendary deck of war", Release(14)).category == "misc"
    assert only("parchment of blink pre_id", Release(34)).name == "parchment of blink"
    assert only("any hex wand", Release(34)).glyph == "/"
    assert unknown(parse_items, "singing sword", Release(14)).kind == "item"
    assert unknown(parse_items, "club ident:all", Release(34)).name == "ident:"


def test_later_releases_limit_pluses_and_set_properties():
    game = Release(34)
    assert ("plus:", "40") in only("club plus:40").modifiers
    assert only("robe artprops:rF:2&Fly", game).name == "robe"
    assert refusal(parse_items, "club plus:40", game)[1] == "40"
    assert refusal(parse_items, "robe artprops:Fly&rF:lots", game)[1] == "lots"


def test_with_no_game_only_modifiers_are_doubted():
    assert only("orb ego:guile pre_id", no_game()).category == "armour"
    assert only("any jewelry", no_game("0.5")).category == "jewellery"
    assert not unknown(parse_items, "halberd good_itemq", no_game()).certain


def test_with_no_game_the_name_suggests_the_class():
    names = "hand axe", "ring mail", "pair of gloves", "large rock", "ring of fire", "quarterstaff"
    assert "".join(only(name, no_game()).glyph for name in names) == ")[[(=)"
