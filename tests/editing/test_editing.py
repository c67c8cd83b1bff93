import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.editing import drawing, reference
from levdes.editing.changes import difference, index_of, toggle_comment
from levdes.editing.completion import complete
from levdes.editing.merging import merged
from levdes.editing.outline import section_at
from levdes.editing.templates import TEMPLATES, insert_map, template, templates_for, unused_name
from levdes.editing.text_search import Search, matching_bracket
from levdes.editing.vocabulary import Vocabulary
from levdes.engine.game.finder import find_game, no_game
from levdes.engine.syntax.headers import KEYWORDS
from levdes.engine.versions.era import PRESETS
from tests.needs import CRAWL, ROOT, SHARED, needs_crawl, needs_shared
from tests.widgets.editor.harness import VAULT

TOUR = (ROOT / "examples/tour.des").read_text()


def applied(text, change):
    start, end = (index_of(text.split("\n"), place) for place in (change.start, change.end))
    return text[:start] + change.text + text[end:]


@given(st.text("ab\n", max_size=12), st.text("ab\n", max_size=12))
def test_a_difference_turns_one_text_into_the_other(old, new):
    assert applied(old, difference(old, new)) == new


@pytest.mark.parametrize(
    ("text", "rows", "commented"),
    [
        ("MONS: orc\n\nITEM: gold", range(3), "# MONS: orc\n\n# ITEM: gold"),
        ("{{\n  x = 1\n}}", range(1, 2), "{{\n--   x = 1\n}}"),
        ("{{\nx = 1\n}}", range(3), "# {{\n# x = 1\n# }}"),
        ("MAP\n #x\nENDMAP", range(3), "# MAP\n#  #x\n# ENDMAP"),
    ],
)
def test_comments_toggle_there_and_back(text, rows, commented):
    assert applied(text, toggle_comment(text.split("\n"), rows)) == commented
    assert applied(commented, toggle_comment(commented.split("\n"), rows)) == text


def test_map_rows_cannot_be_commented():
    assert toggle_comment(["MAP", "xx", "ENDMAP"], range(1, 2)) is None


def test_search_goes_round_and_minds_case_only_for_capitals():
    text = "w.W\nw"
    assert Search("w").find(text, 1).start == (0, 2)
    assert Search("W").find(text, 3).start == (0, 2)
    assert Search("w").find(text, 0, backwards=True).start == (1, 0)
    assert Search(".").find(text, 0).total == 1
    assert Search("").find(text, 0) is None


def test_replacement_is_plain_text():
    change, count = Search("w", match_case=True).replace_all("w.W\nw", r"\1")
    assert (applied("w.W\nw", change), count) == ("\\1.W\n\\1", 2)


def test_brackets_match_nearby_only():
    assert matching_bracket(["f(g(),", "1)"], (0, 1)) == (1, 1)
    assert matching_bracket(["f(g(),", "1)"], (1, 1)) == (0, 1)
    assert matching_bracket(["{", *[""] * 500, "}"], (0, 0)) is None


ROOM = ("xxxxx", "x...x", "x.x.x", "xxxxx")


@pytest.mark.parametrize(
    ("tool", "anchor", "cursor", "rows"),
    [
        ("line", (0, 0), (3, 3), ("wxxxx", "xw..x", "x.w.x", "xxxwx")),
        ("box", (3, 2), (1, 0), ("xwwwx", "xw.wx", "xwwwx", "xxxxx")),
        ("block", (4, 3), (5, 4), ("xxxxx", "x...x", "x.x.x", "xxxxww", "    ww")),
        ("fill", (1, 1), (1, 1), ("xxxxx", "xwwwx", "xwxwx", "xxxxx")),
    ],
)
def test_tool(tool, anchor, cursor, rows):
    cells = drawing.shape(tool, ROOM, anchor, cursor)
    assert drawing.paint(ROOM, dict.fromkeys(cells, "w")) == rows


def test_a_diagonal_wall_holds_a_fill():
    assert drawing.shape("fill", (".x", "x."), (0, 0), (0, 0)) == {(0, 0)}


def test_mirror_reflects_in_the_middle_lines():
    assert set(drawing.mirrored(ROOM, {(1, 0): "+"}, "both")) == {(1, 0), (3, 0), (1, 3), (3, 3)}
    assert set(drawing.mirrored(ROOM, {(7, 0): "+"}, "left-right")) == {(7, 0)}


def test_rows_and_columns_of_a_ragged_map():
    ragged = ("abc", "d")
    assert drawing.insert_column(ragged, 1) == ("abbc", "d")
    assert drawing.delete_column(ragged, 0) == ("bc", "")
    assert drawing.insert_row(ragged, 0) == ("abc", "abc", "d")
    assert drawing.delete_row(ragged, 0) == ("d",)


def offered(text, game):
    lines = text.split("\n")
    line = section_at(lines, len(lines) - 1).lines[-1]
    start, words = complete(line, len(line.text), Vocabulary(game), text)
    return [line.text[:start] + word for word in words]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("km", "KMASK:  "),
        ("ORIENT: fl", "ORIENT: float"),
        ("DEPTH: D:3, !la", "DEPTH: D:3, !Lair"),
        ("TAGS: extra no_mo", "TAGS: extra no_monster_gen"),
        ("\nTAGS: my_own\nSUBVAULT: A : my", "SUBVAULT: A : my_own"),
        ("KFEAT: O = enter_oss", "KFEAT: O = enter_ossuary"),
        ("KPROP: . = blo", "KPROP: . = bloody"),
        (": if crawl.coi", ": if crawl.coinflip"),
        ("{{\nfunction my_setup(e)\n  e.kfe", "  e.kfeat"),
        ("{{\nfunction my_setup(e) end\n}}\n: my_", ": my_setup"),
        ("MARKER: P = lua:transp_l", "MARKER: P = lua:transp_loc"),
    ],
)
def test_completion_without_a_game(text, first):
    assert offered(text, no_game())[0] == first


@pytest.mark.parametrize("text", ["MAP\nx", "# or", "KFEAT: a", "NAME: fl", "SUBST: a = fl"])
def test_nothing_is_offered(text):
    assert offered(text, no_game()) == []


@needs_crawl
@pytest.mark.parametrize(
    ("text", "among"),
    [
        ("MONS: rat / w:3 patrolling orc pr", "MONS: rat / w:3 patrolling orc priest"),
        ("KMONS: A = orc ; long sw", "KMONS: A = orc ; long sword"),
        ("MONS: orc, \\\n  gnoll ser", "  gnoll sergeant"),
        ("ITEM: curi", "ITEM: potion of curing"),
        ("ITEM: dagger ego:ven", "ITEM: dagger ego:venom"),
        ("TAGS: temple_overflow_tr", "TAGS: temple_overflow_trog"),
        (": dgn.terrain_ch", ": dgn.terrain_changed"),
        (": fog_ma", ": fog_machine"),
    ],
)
def test_completion_from_the_installed_game(text, among):
    assert among in offered(text, find_game(None, game=str(CRAWL)))


def help_at(text, row, column, era="modern"):
    return reference.help_at(section_at(text.split("\n"), row), row, column, PRESETS[era]).summary


def test_help_for_glyphs_follows_the_map_and_the_era():
    assert help_at(VAULT, 6, 2) == "orc"
    assert help_at(VAULT, 6, 3) == "SUBST ? = W."
    assert help_at(VAULT + "KFEAT: x = lava", 6, 0) == "KFEAT x = lava"
    assert help_at("MAP\n=", 1, 0) == "runed clear door"
    assert help_at("MAP\n=", 1, 0, "0.5") == "secret door"


def test_help_for_headers_tags_and_functions():
    assert help_at(VAULT, 3, 0).startswith("Replaces glyphs")
    assert "uniq_NAME" in help_at("TAGS: uniq_shrine", 0, 8)
    assert "half" in help_at(": if crawl.coinflip() then", 0, 8)


def test_the_reference_has_every_header():
    assert set(reference.chapter("headers")) >= KEYWORDS


def test_a_new_map_goes_above_the_comment_of_the_next():
    text = "NAME: a\nMONS: orc\n\n# about b\nNAME: b"
    lines = text.split("\n")
    assert applied(text, insert_map(lines, 0, "NAME: c\n")) == text.replace("#", "NAME: c\n\n#")
    assert applied(text, insert_map(lines, 4, "NAME: c\n")) == text + "\n\nNAME: c\n"
    assert applied("", insert_map([""], 0, "NAME: c\n")) == "NAME: c\n"


def test_new_names_come_from_the_file(tmp_path):
    assert unused_name(tmp_path / "my tomb.des", "NAME: my_tomb\n") == "my_tomb_2"


def test_templates_follow_the_era():
    old, oldest = (find_game(None, "", game="none", era=era) for era in ("0.6", "0.5"))
    assert 'dst = "tomb"' in template("portal_pair", "tomb", old)
    assert "TAGS:   entry" in template("arrival", "start", oldest)
    assert "transporter" not in templates_for(old)
    assert "necropolis" in template("ghost", "tomb", no_game())


@needs_shared
@needs_crawl
def test_the_real_game_loads_every_template_and_example(tmp_path):
    game = find_game(None, "", game=str(CRAWL))
    texts = [template(kind, f"new_{kind}", game) for kind in TEMPLATES]
    texts += [path.read_text() for path in sorted((ROOT / "examples").glob("*.des"))]
    (tmp_path / "all.des").write_text("\n".join(texts))
    command = [SHARED / "tools/crawl-oracle", "load", tmp_path / "all.des"]
    verdict = subprocess.run(command, capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


@given(st.integers(0, len(TOUR)), st.integers(0, 40))
def test_half_typed_text_gets_help_and_completion(length, column):
    lines = TOUR[:length].split("\n")
    row, column = len(lines) - 1, min(column, len(lines[-1]))
    section = section_at(lines, row)
    topic = reference.help_at(section, row, column, PRESETS["modern"])
    assert topic is None or topic.summary
    assert 0 <= complete(section[row], column, Vocabulary(no_game())).start <= column


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("Abcde", "abcdE", "AbcdE"),
        ("abXcde", "abcd", "abXcd"),
        ("bcde", "abcdeZ", "bcdeZ"),
        ("aBcde", "aBcdE", "aBcdE"),
        ("abcde", "vwxyz", "vwxyz"),
        ("aBcde", "aXcde", None),
        ("aBcde", "abCde", None),
        ("Xabcde", "Yabcde", None),
        ("ae", "abCde", None),
    ],
)
def test_two_edits_merge_unless_they_meet(mine, theirs, both):
    base, mine, theirs = map("\n".join, ("abcde", mine, theirs))
    assert merged(base, mine, theirs) == merged(base, theirs, mine) == (both and "\n".join(both))
