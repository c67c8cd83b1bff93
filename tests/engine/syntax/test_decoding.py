import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.core.errors import InputError
from levdes.engine.syntax.decoding import Source, decode

VAULT = "NAME: a\nMAP\n.x{}[]|%$*\nENDMAP\n# "


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@given(comment=st.text("é€漢😀Ã©\x85\x1b x", max_size=20), marked=st.booleans())
def test_unicode_is_read_as_written(encoding, comment, marked):
    bom = "\ufeff".encode(encoding) * marked
    source = Source(VAULT + comment, encoding, bom)
    assert decode(bom + source.text.encode(encoding)) == source


@pytest.mark.parametrize("comment", ["é", "éé", "coding: utf-16 \x80\xff"])
def test_what_is_not_utf8_is_latin_1(comment):
    assert decode((VAULT + comment).encode("latin-1")) == Source(VAULT + comment, "latin-1")


@pytest.mark.parametrize("end", [b"\0", b"\0x"])
def test_a_stray_nul_does_not_make_a_file_utf_16(end):
    with pytest.raises(InputError, match="binary"):
        decode(VAULT.encode() + end)
