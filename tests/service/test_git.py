"""The readers of git's output."""

import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.core.errors import InputError
from levdes.service.git import read_blobs, read_raw_diff

BLOB = st.sampled_from([40, 64]).flatmap(
    lambda n: st.text("0123456789abcdef", min_size=n, max_size=n)
)
PATH = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=20)
MODE = st.sampled_from(["100644", "100755", "000000", "120000", "160000"])
ENTRIES = st.lists(st.tuples(MODE, BLOB, PATH), max_size=5)
TEXTS = st.lists(st.binary(max_size=40) | st.just(b"0" * 40 + b" blob 1\n"), max_size=5)


def raw_diff(entries):
    return b"".join(os.fsencode(f":{m} 100644 {b} {b} M\0{path}\0") for m, b, path in entries)


def batch(texts):
    return b"".join(b"%s blob %d\n%s\n" % (b"a" * 40, len(text), text) for text in texts)


@given(ENTRIES)
def test_any_path_comes_back_with_its_blob(entries):
    plain = {"100644", "100755", "000000"}
    wanted = [(p, blob if mode[0] == "1" else None) for mode, blob, p in entries if mode in plain]
    assert list(read_raw_diff(raw_diff(entries))) == wanted


@given(TEXTS)
def test_any_text_comes_back_whole(texts):
    assert list(read_blobs(batch(texts), len(texts))) == texts


@given(TEXTS.filter(bool), st.integers(1, 50))
def test_output_that_is_cut_short_is_refused(texts, cut):
    with pytest.raises(InputError):
        list(read_blobs(batch(texts)[:-cut], len(texts)))


@given(ENTRIES, TEXTS, st.integers(0, 200), st.binary(max_size=4))
def test_damaged_output_is_read_or_refused(entries, texts, at, noise):
    for output, read in (
        (raw_diff(entries), read_raw_diff),
        (batch(texts), lambda o: read_blobs(o, len(texts))),
    ):
        with suppress(InputError):
            assert len(list(read(output[:at] + noise + output[at + 1 :]))) <= 5
