import json
from dataclasses import replace

import pytest

from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.report.baseline import Baseline
from levdes.report.formats.as_github import annotation
from levdes.report.text.fault_picture import draw
from levdes.report.text.finding_text import TextReport
from levdes.report.words import rate_in_words, replay_command

FINDING = Finding(
    file="a.des", line=1, rule="closet", family="closet", severity="warning", message="m", map="one"
)


@pytest.mark.parametrize(
    ("rate", "words"),
    [
        (1, "every roll"),
        (0.999, "99% of rolls"),
        (0.03, "3% of rolls"),
        (2**-12, "1 roll in 4,096"),
    ],
)
def test_rates_in_words(rate, words):
    assert rate_in_words(rate) == words


def test_a_big_picture_is_cut_down_to_the_cells():
    rows = ["." * 80] * 70
    lines = draw(rows, [(50, 30), (51, 30), (2, 69)], str)
    assert lines[3] == " . . .[. .]. . ."
    assert (len(lines), lines[-1]) == (14, " (and 1 more out of view)")


def test_users_text_reaches_the_terminal_as_text():
    nasty = "\x1b[2J"
    finding = replace(FINDING, message=nasty, map=nasty, picture=(nasty,), cells=((0, 0),))
    assert "\x1b" not in TextReport({"a.des": nasty}).format(finding) + annotation(finding)


def test_the_replay_command_is_safe_to_paste():
    finding = replace(FINDING, file="my $(file).des", map="it's", seed="1", place="D:2")
    assert replay_command(finding) == (
        "levdes render 'my $(file).des' --map 'it'\"'\"'s' --seed 1 --place D:2"
    )


def test_a_github_annotation_is_one_escaped_line():
    finding = replace(FINDING, file="a,b.des", severity="hint", rate=0.5, fix="Mend it.")
    assert annotation(finding) == (
        "::notice file=a%2Cb.des,line=1,col=1,title=levdes closet"
        "::one: m%0ARate: 50%25 of rolls%0AFix: Mend it."
    )


def test_a_baseline_counts_and_keeps_what_was_not_checked(tmp_path):
    path = tmp_path / "known.json"
    a, b = (replace(FINDING, file=str(tmp_path / name)) for name in ("a.des", "b.des"))
    Baseline(path, may_be_new=True).update([a, b], {}, [a.file, b.file], ())
    assert Baseline(path).new_among([a, a, b], {}) == [a]
    Baseline(path).update([], {}, [a.file], ())
    entry = {"file": "b.des", "map": "one", "rule": "closet", "fault": "m"}
    assert json.loads(path.read_text()) == {"version": 2, "findings": [entry]}


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff", b'{"version": 2}', b'{"version": 1, "findings": [{}]}']
)
def test_a_damaged_baseline_is_refused_by_name(tmp_path, content):
    (tmp_path / "known.json").write_bytes(content)
    with pytest.raises(InputError, match=r"known\.json"):
        Baseline(tmp_path / "known.json")


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-16", "\r\n"), ("latin-1", "\n"), ("utf-8-sig", "\r")]
)
def test_a_line_is_quoted_however_its_file_was_saved(tmp_path, encoding, end):
    path = tmp_path / "a.des"
    path.write_bytes(f"NAME: a{end}DESC: café{end}".encode(encoding))
    assert "2 | DESC: café\n" in TextReport({}).format(replace(FINDING, file=str(path), line=2))
