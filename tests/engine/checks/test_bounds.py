"""Huge input costs no more than its size. Work is counted, since time depends on the machine."""

import difflib

import pytest

from levdes.core.errors import closest
from tests.engine.checks.helpers import check, only, vault


@pytest.mark.parametrize(
    "text",
    [
        vault("SUBST: . = .x", "/".join(["." * 700] * 700)),
        vault("ORIENT: encompass", "/".join(["." * 81] * 70)),
        vault(": extend_map { width = 150, height = 150, fill = '.' }"),
    ],
    ids=["huge", "wide", "extended"],
)
def test_a_map_larger_than_a_level_is_refused_without_a_roll(text):
    report = check(text)
    assert (only(report).rule, report.rolls) == ("map-too-big", 0)


def test_thousands_of_unknown_tags_are_not_each_compared_with_every_tag(monkeypatch):
    searches = []
    monkeypatch.setattr(difflib, "get_close_matches", lambda *a, **k: searches.append(a) or [])
    report = check(vault("TAGS: " + " ".join(f"t{n}x" for n in range(30_000))))
    assert "29,900 were not checked" in only(report).message
    assert len(searches) <= 200


@pytest.mark.parametrize("name", ["orcc", "Ogre mag", "rta", "zzz", "", "é" * 500])
def test_the_quick_search_for_a_slip_finds_what_difflib_does(name):
    known = ["orc", "ogre", "ogre mage", "rat", "bat", "orc priest"]
    assert [*filter(None, [closest(name, known)])] == difflib.get_close_matches(
        name.lower(), known, 1, 0.7
    )
