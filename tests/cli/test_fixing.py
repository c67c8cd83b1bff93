import json

from levdes.cli import main

WRONG = (
    b"# caf\xe9\r\nNAME: hut\r\nDEPHT: D:3\r\nORIENT: flaot\r\n"
    b"MAP\r\nx@xxx\r\nx.x.x\r\nxxxxx\r\nENDMAP\r\n"
)


def test_fix_mends_fault_after_fault_and_keeps_the_files_own_bytes(tmp_path, capsys):
    path = tmp_path / "hut.des"
    path.write_bytes(WRONG)
    assert main(["check", str(path), "--game", "none", "--fix", "--strict"]) == 0
    marked = b"float\r\nKPROP:  - = no_tele_into\r\nSUBST:  - = ."
    right = WRONG.replace(b"DEPHT", b"DEPTH").replace(b"flaot", marked).replace(b"x.x.x", b"x.x-x")
    assert path.read_bytes() == right
    assert capsys.readouterr().err.count("fixed ") == 3


def test_json_gives_the_end_and_the_edit_and_writes_nothing(tmp_path, capsys):
    path = tmp_path / "hut.des"
    path.write_bytes(WRONG)
    assert main(["check", str(path), "--game", "none", "--format", "json"]) == 1
    finding = json.loads(capsys.readouterr().out)["findings"][0]
    change = {"line": 3, "column": 1, "end_line": 3, "end_column": 6, "text": "DEPTH"}
    assert finding["edit"] == {"title": "Write 'DEPTH'", "changes": [change]}
    assert finding["end_line"] == 3
    assert path.read_bytes() == WRONG


def test_fix_needs_a_file(capsys):
    assert main(["check", "-", "--fix"]) == 2
    assert "--fix needs a file" in capsys.readouterr().err
