import pytest
from textual import events

from levdes.widgets.paste import PasteParser

PASTED = "one \x1b[0m\x1b\x01\x1b[20 two\x13"
SENT = f"a\x1b[200~{PASTED}\x1b[201~\x1b[A\x1b[200~x\x1b[201~b"


@pytest.mark.parametrize("size", [1, 2, 3, 5, 7, 100])
def test_a_paste_is_whole_wherever_the_reads_cut_it(size):
    parser = PasteParser()
    read = [m for at in range(0, len(SENT), size) for m in parser.feed(SENT[at : at + size])]
    seen = [(m.text,) if isinstance(m, events.Paste) else m.key for m in read]
    assert seen == ["a", (PASTED,), "up", ("x",), "b"]
