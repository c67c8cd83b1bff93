import sys
import time
from pathlib import Path

import pytest

from tests.engine.game.bestiaries import bestiary_checkout, des
from tests.engine.game.checkouts import write
from tests.lsp.client import PATIENCE, Client

VAULT = """\
{{
-- Paves a court.
function pave(e, style)
  e.subst("p = " .. style.glyph)
end
}}
NAME:   court
DEPTH:  D:3
MONS:   orc / w:30 orc priest; club
SUBST:  ? = w .:30
SUBVAULT: A : nook
: pave(_G, { glyph = "." })
MAP
xx@xx
x1?pA
xxxxx
ENDMAP

NAME:   corner
TAGS:   nook allow_dup
KMONS:  1 = orc
MAP
1
ENDMAP
"""
CLOSET = "NAME: hut\nDEPTH: D:3\nMAP\nx@xxx\nx.x.x\nxxxxx\nENDMAP\n"
ENDLESS = "NAME: loop\nDEPTH: D:3\n: while true do end\nMAP\n.\nENDMAP\n"
ALL = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}


@pytest.fixture(scope="module")
def server():
    client = Client("--game", "none")
    yield client
    assert client.leave() == (0, "")


@pytest.fixture
def editor(server, tmp_path):
    server.open(tmp_path / "court.des", VAULT)
    yield server
    server.close()


def span(located):
    start, end = located["range"]["start"], located["range"]["end"]
    return start["line"], start["character"], end["character"]


def test_the_parsers_findings_come_first_and_those_of_rolling_after(editor):
    editor.change(CLOSET.replace("DEPTH", "depth"))
    assert list(editor.findings(lambda rules: True)) == ["header-spelling"]
    found = editor.findings(lambda rules: "closet" in rules)
    assert span(found["closet"]) == (4, 3, 4)
    assert found["header-spelling"]["severity"] == 1


def test_findings_follow_their_lines_before_anything_is_checked_again(editor):
    editor.change(CLOSET)
    editor.findings(lambda rules: "closet" in rules)
    editor.change("# A comment\f with a form feed.\n" + CLOSET)
    assert span(editor.findings(lambda rules: True)["closet"]) == (5, 3, 4)


def test_a_quick_fix_marks_a_closet_and_another_silences_it(editor):
    editor.change(CLOSET)
    editor.findings(lambda rules: "closet" in rules)
    mend, silence = editor.of_document("codeAction", range=ALL, context={"diagnostics": []})[:2]
    edits = mend["edit"]["documentChanges"][0]["edits"]
    assert [each["newText"] for each in edits] == ["KPROP:  - = no_tele_into\nSUBST:  - = .\n", "-"]
    assert silence["title"] == "Ignore closet in hut"


@pytest.mark.parametrize(("encoding", "start"), [("utf-16", 16), ("utf-8", 18), ("utf-32", 15)])
def test_columns_are_in_the_editors_units(tmp_path, encoding, start):
    client = Client("--game", "none", encodings=[encoding])
    client.open(
        tmp_path / "a.des",
        CLOSET.replace("MAP\nx@", ': a = "\U0001f600" kmask("x = opaqe")\nMAP\nx@'),
    )
    found = client.findings(lambda rules: {"unknown-name", "bad-spec", "unknown-flag"} & {*rules})
    (finding,) = (each for each in found.values() if "opaqe" in each["message"])
    assert span(finding) == (2, start + 6, start + 11)
    assert client.leave() == (0, "")


def test_completion_knows_names_and_the_fields_of_helpers(editor):
    editor.change(
        VAULT + "NAME: b\nORIENT: flo\n: pave(_G, { gl\nMARKER: O = lua:timed_marker { \\\n tu\n"
    )
    (item,) = editor.at("completion", "ORIENT: flo")["items"]
    assert (item["label"], span(item["textEdit"])) == ("float", (25, 8, 11))
    assert [each["label"] for each in editor.at("completion", "flo\n: pave(_G, { gl")["items"]] == [
        "glyph ="
    ]
    assert "turns =" in [each["label"] for each in editor.at("completion", "\n tu")["items"]]


def test_a_helper_shows_its_parameters(editor):
    found = editor.at("signatureHelp", ": pave(_G, ")
    assert (found["signatures"][0]["label"], found["activeParameter"]) == ("pave(e, style)", 1)


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("\nx1", ["glyph ?", "75% floor", "25% deep water"]),
        ("xx@xx\nx", ["75% orc priest on floor", "25% orc on floor"]),
        ("NAME:   co", ["court at D:3, seed 1", "##.##"]),
        ("SUB", ["SUBST"]),
        (": pa", ["pave(e, style)", "Paves a court.", "Fields: glyph"]),
        ("/ w:3", ["orc priest", "need a checkout"]),
    ],
)
def test_hover(editor, before, words):
    text = editor.at("hover", before)["contents"]["value"]
    assert [each for each in words if each not in text] == []


def test_hover_keeps_glyphs_from_being_read_as_markdown(editor):
    editor.change("NAME: a\nDEPTH: D:2\nSUBST: ` = ````\nMAP\n`@\nENDMAP\n")
    assert editor.at("hover", "\nMAP\n")["contents"]["value"].startswith("`````\n")


@pytest.mark.parametrize(
    ("before", "wanted"),
    [("\nx1", (9, 8, 18)), ("xx@xx\nx", (8, 8, 35)), ("A : no", (18, 8, 14)), (": pa", (2, 9, 13))],
)
def test_go_to_definition(editor, before, wanted):
    assert [(each["uri"], span(each)) for each in editor.at("definition", before)] == [
        (editor.uri, wanted)
    ]


def test_references_tell_kinds_apart_and_reach_the_files_beside(editor, tmp_path):
    (tmp_path / "other.des").write_text('NAME: o\n: kmons("1 = orc wizard / orc band")\n')
    found = editor.at("references", "MONS:   or", context={"includeDeclaration": True})
    assert list(map(span, found)) == [(8, 8, 11), (20, 12, 15), (1, 26, 29)]
    for before, rows in (("; cl", [8]), ("TAGS:   no", [10, 19])):
        found = editor.at("references", before, context={"includeDeclaration": True})
        assert [span(each)[0] for each in found] == rows


def test_the_outline_and_the_search_for_maps(editor):
    assert [each["name"] for each in editor.of_document("documentSymbol")] == [
        "pave",
        "court",
        "corner",
    ]
    (found,) = editor.ask("workspace/symbol", query="CORN")
    assert (found["name"], span(found["location"])) == ("corner", (18, 8, 14))


def test_rows_are_coloured_and_weights_get_percentages(editor):
    data = editor.of_document("semanticTokens/full")["data"]
    wall, feature = 0, 4
    assert data[:15] == [13, 0, 2, wall, 0, 0, 2, 1, feature, 0, 0, 1, 2, wall, 0]
    hints = editor.of_document("inlayHint", range=ALL)
    assert [(*each["position"].values(), each["label"]) for each in hints] == [
        (8, 11, "25%"),
        (8, 35, "75%"),
        (9, 13, "25%"),
        (9, 18, "75%"),
    ]


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [Path("/proc", pid) for each in lists for pid in each.read_text().split()]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("end", ["exit", "kill", "hang up"])
def test_an_endless_map_blocks_nothing_and_no_process_is_left(tmp_path, end):
    client = Client("--game", "none")
    client.open(tmp_path / "a.des", ENDLESS)
    position = {"line": 0, "character": 7}
    params = {"textDocument": {"uri": client.uri}, "position": position}
    client.send(id="slow", method="textDocument/hover", params=params)
    assert client.at("completion", "DEPTH: D")["items"]
    assert not any(each.get("id") == "slow" for each in client.notices)
    children = children_of(client.process)
    assert len(children) >= 2
    {"exit": client.leave, "kill": client.process.kill, "hang up": client.process.stdin.close}[
        end
    ]()
    client.process.wait(PATIENCE)
    deadline = time.monotonic() + PATIENCE
    while any(map(is_running, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(folder):
    try:
        return bool((folder / "cmdline").read_bytes())
    except OSError:
        return False


def test_open_files_are_checked_again_when_the_game_changes(tmp_path):
    game = bestiary_checkout(tmp_path / "game")
    client = Client("--game", str(game))
    client.open(tmp_path / "own.des", des("den", "MONS: heron"))
    client.findings(lambda codes: "unknown-name" in codes)
    write(game, {"dat/mons/heron.yaml": "name: heron\n"})
    assert "unknown-name" not in client.findings(lambda codes: "unknown-name" not in codes)
    assert client.leave() == (0, "")


def test_a_long_list_of_findings_is_not_sent_again_for_each_map(editor):
    editor.change("".join(CLOSET.replace("hut", f"hut_{n}") for n in range(200)))
    counts = []
    editor.findings(lambda rules: counts.append(rules.count("closet")) or counts[-1] == 200)
    assert counts[:3] == [0, 1, 2]
    assert len(counts) < 100
