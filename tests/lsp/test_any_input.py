"""Whatever an editor sends, a request gets its answer, and the server goes on with no traceback."""

import json
import random
import re

import pytest
from hypothesis import settings

from tests.damage import damaged
from tests.lsp.client import Client
from tests.lsp.test_server import ALL, CLOSET, VAULT

AT_A_POSITION = "hover", "completion", "definition", "signatureHelp", "references"
OF_A_DOCUMENT = "codeAction", "inlayHint", "documentSymbol", "semanticTokens/full"
ODD_TEXT = ["\r\n", "\r", "\f", "\u2028", "\ufeff", "\U0001f600", "\ud83d", "\udcff", "\x1b[2J"]
ODD_VALUES = [None, -1, 2**31 - 1, 2**70, 1.5, "", "text", [None], {}, "file://[", "file:///%00"]
ODD_URIS = [
    *("untitled:Untitled-1", "file:", "file:///", "", "scp://host/a.des"),
    *("{}", "{}/absent/a.des", "{}/%FF%20%0A.des", "{}/" + "a" * 300 + ".des"),
]
SEEDS = range(settings().max_examples // 10)


@pytest.fixture(scope="module")
def server():
    client = Client("--game", "none")
    yield client
    status, log = client.leave()
    assert (status, "Traceback" in log) == (0, False)


def requests(uri, position):
    """Each has the parameters of all, which the protocol allows."""
    context = {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1}
    params = {"textDocument": {"uri": uri}, "position": position, "range": ALL}
    params |= {"context": context | {"isRetrigger": False}, "query": "co"}
    methods = [f"textDocument/{name}" for name in AT_A_POSITION + OF_A_DOCUMENT]
    return [(method, params) for method in (*methods, "workspace/symbol")]


def ranges_in(value):
    if isinstance(value, dict) and value.keys() == {"start", "end"}:
        yield [(value[end]["line"], value[end]["character"]) for end in ("start", "end")]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from ranges_in(each)


def complaints(editor):
    shown = [each for each in editor.notices if each.get("method") == "window/showMessage"]
    editor.notices.clear()
    return [each["params"]["message"] for each in shown]


def with_an_odd_value(value, chance):
    if not isinstance(value, dict) or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value))
    others = {name: each for name, each in value.items() if name != key}
    return (
        others if chance.random() < 0.2 else others | {key: with_an_odd_value(value[key], chance)}
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_text_gets_answers_that_lie_within_it(server, tmp_path, seed):
    chance = random.Random(seed)
    text = damaged(VAULT + CLOSET, chance)
    for at in chance.sample(range(len(text) + 1), min(3, len(text))):
        text = text[:at] + chance.choice(ODD_TEXT) + text[at:]
    server.open(tmp_path / "a.des", "")
    server.change(text)
    lines = re.split("\r?\n", text)  # as Neovim does, it keeps a stray CR within its line
    widths = [len(line.encode("utf-16-le", "surrogatepass")) // 2 for line in lines]
    answers = [server.findings(lambda rules: True)]
    for row in chance.sample(range(len(lines) + 2), 3):
        position = {"line": row, "character": chance.randrange([*widths, 9, 9][row] + 2)}
        answers += [server.ask(method, **given) for method, given in requests(server.uri, position)]
    server.close()
    for start, end in ranges_in(answers):
        assert start <= end and start[1] <= widths[start[0]] and end[1] <= widths[end[0]]
    assert complaints(server) == []


@pytest.mark.parametrize("uri", ODD_URIS, ids=range(len(ODD_URIS)))
def test_a_document_may_have_any_address(server, tmp_path, uri):
    server.open(uri.format(tmp_path.as_uri()), CLOSET + VAULT)
    server.findings(lambda rules: "closet" in rules)
    for method, params in requests(server.uri, {"line": 17, "character": 16}):
        server.ask(method, **params)
    server.close()
    assert complaints(server) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_message_is_answered_or_passed_over(server, tmp_path, seed):
    chance = random.Random(seed)
    server.open(tmp_path / "a.des", VAULT)
    for method, params in requests(server.uri, {"line": 8, "character": 9}):
        reply = server.reply_to(method, with_an_odd_value(params, chance))
        assert "Traceback" not in json.dumps(reply)
        assert reply.get("error", {"code": -32602})["code"] == -32602, reply
    document = {"uri": server.uri, "version": 1, "languageId": "des", "text": VAULT}
    for method in "didOpen", "didChange", "didSave", "didClose":
        params = {"textDocument": document, "contentChanges": [{"text": VAULT}]}
        server.send(method=f"textDocument/{method}", params=with_an_odd_value(params, chance))
    sound = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didSave", "params": params})
    server.send_bytes(damaged(sound, chance).encode() + chance.choice([b" ", b"\xff"]))
    server.open(tmp_path / "a.des", VAULT)
    assert len(server.of_document("documentSymbol")) == 3
    server.close()
    server.notices.clear()


def test_a_request_that_lacks_a_field_is_told_which(server):
    error = server.reply_to("textDocument/hover", {"textDocument": {"uri": "untitled:a"}})["error"]
    assert error["code"] == -32602
    assert "position" in error["message"]


def test_json_that_is_no_message_is_named(server):
    complaints(server)
    server.send_bytes(b"[1]")
    server.ask("workspace/symbol", query="none")
    assert "with the key 'jsonrpc'" in complaints(server)[-1]
