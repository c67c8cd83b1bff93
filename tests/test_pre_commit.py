"""The hook for pre-commit, which hides the output of a hook that passes unless told otherwise."""

import re

from tests.needs import ROOT


def test_the_hook_shows_its_warnings():
    assert "\n  verbose: true\n" in (ROOT / ".pre-commit-hooks.yaml").read_text()


def test_the_docs_pin_a_commit():
    pages = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    revisions = re.findall(r"^ *rev: (\S+)", pages, re.MULTILINE)
    assert revisions
    assert all(re.fullmatch(r"[0-9a-f]{7,40}|v[\d.]+", each) for each in revisions)
