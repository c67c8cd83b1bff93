from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.engine.tiles.tile_sheet import Blank, Combine, Load, Recolouring, read_sheet


def sheet_of(text, **others):
    return read_sheet(("dc.txt",), lambda name: text if name == "dc.txt" else others.get(name, ""))


def test_unnamed_pictures_are_variants_with_the_weight_in_force():
    sheet = sheet_of("%sdir lawn\n%weight 3\na LAWN GRASS\nb\n%weight 1\nc\nd PATH\n%syn ROAD\n")
    assert sheet.numbers == {"lawn": 0, "grass": 0, "path": 3, "road": 3}
    assert sheet.recipes[1] == (Load(("lawn/b", "b")),)
    assert Counter(sheet.variant(0, chance) for chance in range(70)) == {0: 30, 1: 30, 2: 10}
    assert sheet.variant(3, 12345) == 3


def test_a_variation_repeats_every_variant_in_new_colours():
    sheet = sheet_of(
        "%weight 5\na LAWN\n%weight 2\nb\n"
        "%variation LAWN lightgray red\n%hue 120 0\n%lum 120 -10\n%repeat LAWN DRY\n"
        "%resetcol\nc PATH\n"
    )
    dry = sheet.numbers["dry"]
    assert [sheet.varied(0, colour) for colour in ("red", "lightgrey", "blue")] == [dry, dry, 0]
    assert sheet.weights[dry] == [5, 2]
    change = Recolouring(hues=((120, 0),), lightness=((120, -10),))
    assert sheet.recipes[dry + 1 :] == [(Load(("b",)), change), (Load(("c",)),)]


def test_pictures_are_stacked_and_mounted():
    sheet = sheet_of("%start\n%blank 4 8\n%compose a\n%finish BOTH\n%back label\n%rim 1\nb TEA\n")
    assert sheet.recipes == [
        (Blank(4, 8), Combine("over", (Load(("a",)),))),
        (Load(("b",)), Combine("under", (Load(("label",)),)), "outline"),
    ]


def test_settings_last_through_an_included_list_and_a_missing_one_is_empty():
    sheet = sheet_of("%include more\n%include unbuilt\nb B\n", more="%sdir deep\na A\n")
    assert sheet.recipes[sheet.numbers["b"]] == (Load(("deep/b", "b")),)
    assert not sheet.problems


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("%weight none", "%weight needs a whole number from 1"),
        ("%weight 0", "%weight needs a whole number from 1"),
        ("%repeat NOWHERE B", "%repeat needs a tile that is named above it, not NOWHERE"),
        ("%variation A mauve", "%variation needs one of the sixteen colours, not mauve"),
        ("%compose b", "%compose needs a %start"),
        ("%include dc.txt", "%include needs a list of this folder"),
        ("%include ../mapdef.cc", "%include needs a list of this folder"),
        ("%sparkle 3", "%sparkle is unknown"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(line, cause):
    sheet = sheet_of(f"a A\n{line}\nz Z\n")
    assert len(sheet.problems) == 1
    assert sheet.problems[0].startswith(f"rltiles/dc.txt:2: {cause}")
    assert sheet.numbers == {"a": 0, "z": 1}


def test_a_list_that_doubles_itself_stops_at_the_limit():
    sheet = sheet_of("a A\n" + "%repeat A\n" * 20)
    assert "limit of 100,000 pictures" in sheet.problems[0]


WEIGHTS = st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=4), min_size=1, max_size=5)


@given(
    WEIGHTS,
    st.sampled_from(["\n", "\r\n", "\n\n", " \n", " /* note */\n", "\n# note\n", "\n\t"]),
    st.sampled_from([" ", "   ", "\t"]),
)
def test_a_list_reads_back_however_it_is_spaced(tiles, end, gap):
    lines = [
        line
        for number, weights in enumerate(tiles)
        for index, weight in enumerate(weights)
        for line in (f"%weight{gap}{weight}", "picture" + f"{gap}T{number}" * (index == 0))
    ]
    sheet = sheet_of(end.join(lines))
    assert not sheet.problems
    for number, weights in enumerate(tiles):
        tile = sheet.numbers[f"t{number}"]
        picked = Counter(sheet.variant(tile, chance) - tile for chance in range(sum(weights)))
        assert picked == dict(enumerate(weights))


DIRECTIVES = "weight repeat variation syn start compose finish blank pal hue back texture include"
LINES = st.tuples(
    st.sampled_from(["a", *(f"%{name}" for name in DIRECTIVES.split())]),
    *[st.sampled_from(["", "A", "B", "red", "0", "3", "-1", "=", "/*", "none", "²"])] * 3,
)


@given(st.lists(LINES.map(" ".join), max_size=20))
def test_any_list_gives_tiles_whose_pictures_exist(lines):
    sheet = sheet_of("\n".join(lines))
    for tile in (*sheet.numbers.values(), *sheet.variations.values()):
        assert all(0 <= sheet.variant(tile, chance) < len(sheet.recipes) for chance in range(9))
