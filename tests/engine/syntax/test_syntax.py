import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.core.errors import InputError
from levdes.engine.syntax.decoding import SIZE_LIMIT, decode
from levdes.engine.syntax.headers import KEYWORDS, pieces
from levdes.engine.syntax.parser import parse, read_file
from tests.engine.rolling import vault

TWO = """\
{{ function helper() end }}
default-depth: D:2-4

NAME: first
# a comment
MONS: rat, \\
      bat / orc
: if true then
SUBST: ? = x.
: end
MAP
x?x
#@
ENDMAP
validate {{
  return true
}}

NAME: second
MAP
.
ENDMAP
"""


def faults(text):
    return [(f.line, f.severity, f.rule) for f in parse(text, "t.des").findings]


def test_a_file_is_cut_into_prelude_and_maps():
    file = parse(TWO, "t.des")
    first, second = file.maps
    assert not file.findings
    assert [(code.line, code.code) for code in file.prelude] == [(1, " function helper() end ")]
    assert (first.name, first.line, first.last_line, second.line) == ("first", 4, 18, 19)
    assert [(row.line, row.glyphs) for row in first.rows] == [(12, b"x?x"), (13, b"#@")]
    assert [(code.phase, code.line) for code in first.lua()] == [
        ("main", 8),
        ("main", 10),
        ("validate", 15),
    ]
    assert second.default_depth.value == "D:2-4"
    assert [file.map_at(line).name for line in (1, 18, 19)] == ["first", "first", "second"]


def test_a_continued_value_keeps_its_positions():
    header = parse(TWO, "t.des").maps[0].headers("MONS")[0]
    assert [(header.locate(at), text) for at, text in pieces(header)] == [
        ((6, 7), "rat"),
        ((7, 7), "bat / orc"),
    ]


def test_a_modifier_on_a_continued_line_starts_no_map():
    file = parse(vault("KMONS: 1 = orc \\\nname:Bob"), "t.des")
    assert [source.headers()[0].value for source in file.maps] == ["1 = orc name:Bob"]


def test_an_edit_reads_only_the_map_that_changed():
    before, after = parse(TWO, "t.des"), parse(TWO.replace("x?x", "x??"), "t.des")
    assert after.maps[0] is not before.maps[0]
    assert after.maps[1] is before.maps[1]


def test_a_broken_map_leaves_the_others_whole():
    first, second = parse(
        TWO.replace("validate {{", "validate {{ {{").replace("\n}}", ""), "t"
    ).maps
    assert first.broken.rule == "unclosed-lua"
    assert (second.broken, len(second.rows)) == (None, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (vault("subst: . = w"), (2, "error", "header-spelling")),
        (vault("Subts: . = w"), (2, "error", "unknown-header")),
        (vault("KFEAT:"), (2, "error", "bad-header-value")),
        (vault("ORDER: first"), (2, "error", "bad-header-value")),
        (vault("MARKER: ab = feat:floor"), (2, "error", "bad-header-value")),
        (vault("MONS: rat \\\n, bat"), (3, "error", "bad-header-value")),
        (vault("ITEM: %"), (2, "warning", "bad-header-value")),
        (vault("MONS: rat # a note"), (2, "error", "trailing-comment")),
        (vault("SUBST: . = w # a note"), (2, "warning", "trailing-comment")),
        (vault("MONS: rat,"), (2, "error", "bad-header-value")),
        (vault("TAGS: a, b"), (2, "error", "bad-header-value")),
        (vault("MONS: rat\n/ bat"), (3, "error", "stray-text")),
        (vault("", "x", "", "x"), (4, "error", "blank-row")),
        (vault("", "x\tx"), (3, "warning", "tab-in-map")),
        (vault("", "xé"), (3, "warning", "non-ascii-glyph")),
        ("NAME: a\nMAP\nx\n ENDMAP\n", (4, "warning", "endmap-as-row")),
        ("NAME: a\nMAP\nx\n ENDMAP\n\n", (4, "error", "endmap-as-row")),
        ("NAME: a\nMAP\nx\n\n", (4, "error", "missing-endmap")),
        (vault("") + "KFEAT: . = lava", (5, "warning", "no-final-newline")),
        (vault("") + vault(""), (5, "error", "duplicate-name")),
        ("DEPTH: D:1\n", (1, "error", "missing-name")),
        ('# x\nMAZE: "oracle", random\nFLAGS: hardfloor\n', (2, "error", "not-a-vault-file")),
    ],
)
def test_each_slip_gives_one_finding(text, expected):
    assert faults(text) == [expected]


def test_a_hash_can_be_a_glyph():
    assert not faults(vault("COLOUR: a = red, # = blue\nSUBST: ? = # x\nKFEAT: # = lava"))


@pytest.mark.parametrize(
    ("saved", "refused"),
    [
        (TWO.replace("\n", "\r\n").encode(), False),
        (TWO.replace("\n", "\r\n", 9).encode(), False),
        (TWO.replace("\n", "  \n").encode(), False),
        (TWO.rstrip().encode(), False),
        (TWO.replace("comment", "café").encode("latin-1"), False),
        (TWO.replace("\n", "\r").encode(), True),
        (codecs.BOM_UTF8 + TWO.encode(), True),
        (TWO.encode("utf-16"), True),
        (TWO.encode("utf-16-be"), True),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved, refused):
    (tmp_path / "t.des").write_bytes(saved)
    file, clean = read_file(tmp_path / "t.des"), parse(TWO, "t.des")
    assert [(m.name, m.rows, m.headers()) for m in file.maps] == [
        (m.name, m.rows, m.headers()) for m in clean.maps
    ]
    assert [f.rule for f in file.findings] == ["file-encoding"] * refused
    source = decode(saved)
    assert source.bom + source.text.encode(source.encoding) == saved


def test_binary_and_huge_files_are_refused_in_a_line():
    with pytest.raises(InputError, match="binary"):
        decode(b"\x7fELF\x02\x01\x01\x00\x00\x00")
    with pytest.raises(InputError, match="limit of 8 MB"):
        decode(b"#" * (SIZE_LIMIT + 1))


WORDS = [*(f"{k}:" for k in sorted(KEYWORDS)), "MAP", "ENDMAP", "{{", "}}", "default-depth:"]
SOUP = st.lists(st.sampled_from([*WORDS, *"\n\n\n\n \t\r\\,#:=x\x0cé"]), max_size=60).map("".join)


@given(SOUP)
def test_any_text_parses_with_findings_inside_it(text):
    file = parse(text, "t.des")
    assert all(1 <= f.line <= file.text.count("\n") + 1 for f in file.findings)
    assert all(source.text in file.text for source in file.maps)
