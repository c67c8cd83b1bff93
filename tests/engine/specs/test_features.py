import pytest

from levdes.engine.specs.base import SpecError
from levdes.engine.specs.features import parse_border, parse_features
from levdes.engine.specs.looks import (
    parse_colours,
    parse_flags,
    parse_heights,
    parse_properties,
    parse_tiles,
)
from tests.engine.specs.games import Release, refusal, unknown

GAME = Release(28)


def test_features_glyphs_and_traps():
    parsed = parse_features("lava w:3 / W / alarm trap / any trap / web / mimic:4 altar_zin", GAME)
    lava, glyph, alarm, anything, web, altar = parsed.value.options
    assert not parsed.unknown
    assert parsed.value.weights[:2] == (3, 10)
    assert (lava.feature, glyph.feature, glyph.glyph) == ("lava", "", "W")
    assert (alarm.trap, alarm.feature, alarm.label) == ("alarm", "trap_alarm", "alarm trap")
    assert (anything.trap, web.feature, altar.mimic) == ("random", "trap_web", 4)


def test_a_shop_with_stock():
    text = "antique armour shop name:Old_Tom count:50 use_all ; robe w:2 | cloak"
    (spec,) = parse_features(text, GAME).value.options
    shop = spec.shop
    assert (spec.feature, shop.kind, shop.name) == ("enter_shop", "antique armour", "Old Tom")
    assert (shop.count, shop.use_all) == (20, True)
    assert [slot.options[0].name for slot in shop.stock] == ["robe", "cloak"]


@pytest.mark.parametrize(
    ("text", "kind", "suggestion"),
    [
        ("deep water", "feature", "deep_water"),
        ("alram trap", "trap", "alarm"),
        ("genral shop", "shop", "general"),
        ("general shop cuont:3", "feature modifier", "count:"),
        ("general shop ; rboe | cloak", "item", "robe"),
    ],
)
def test_bad_names(text, kind, suggestion):
    name = unknown(parse_features, text, GAME)
    assert (name.kind, name.certain, name.suggestion) == (kind, True, suggestion)


def test_traps_by_release():
    (known,) = parse_features("known alarm trap", Release(6)).value.options
    assert known.feature == "trap_magical"
    assert unknown(parse_features, "alarm trap", Release(35)).kind == "feature"
    assert parse_features("any trap", Release(35)).value.options[0].trap == "random"


@pytest.mark.parametrize("text", ["shop", "trap", "general shop ; robe ; cloak", "w:3"])
def test_incomplete_features_are_refused(text):
    assert refusal(parse_features, text, GAME)[0]


def test_colours_take_weights_in_both_forms():
    parsed = parse_colours("Red:3 / w:5 lightgray / none / fire", GAME)
    assert parsed.value.options == ("red", "lightgrey", "none", "fire")
    assert parsed.value.weights == (3, 5, 10, 10)
    assert refusal(parse_colours, "red:0", GAME)[1] == "0"
    assert unknown(parse_colours, "red / bleu", GAME).suggestion == "blue"


def test_colours_once_had_numbers():
    assert parse_colours("4", Release(22)).value.options == ("red",)
    assert unknown(parse_colours, "4", GAME).certain


def test_tiles_and_heights():
    parsed = parse_tiles("no_random WALL_HALL", GAME)
    assert (parsed.value.options, parsed.unknown) == (("wall_hall",), ())
    assert parse_heights("-25 / 40:3", GAME).value.options == ("-25", "40")
    assert refusal(parse_heights, "5 / high", GAME)[1] == "high"


def test_properties_are_alternatives_and_masks_are_not():
    assert parse_properties("bloody / nothing:30", GAME).value.weights == (10, 30)
    assert parse_flags("KMASK", "no_item_gen / !opaque", GAME).value == ("no_item_gen", "!opaque")
    assert "did you mean 'bloody'" in refusal(parse_properties, "blody", GAME)[0]
    assert parse_properties("force_exclude", Release(5)).value.options == ("force_exclude",)


def test_flags_are_parted_by_slashes_only():
    def parse(text, game):
        return parse_flags("LFLAGS", text, game)

    assert "with '/'" in refusal(parse, "no_magic_map not_mappable", Release(6))[0]


def test_the_oldest_games_let_a_border_be_water():
    assert parse_border("deep_water", Release(6)).value == "deep_water"
    with pytest.raises(SpecError, match="not deep_water"):
        parse_border("deep_water", Release(9))
