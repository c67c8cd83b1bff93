"""A finding in a continued header points to the line that has the fault, marked here by `<<`."""

import pytest

from tests.engine.checks.helpers import check, vault

CASES = {
    "a repeated entry": vault("SUBST: . = .W, \\\n x., \\<<\n x.<<"),
    "an entry that ends another": vault("SUBST: .Q = ., \\\n Q = .<<"),
    "a subvault": vault("SUBVAULT: A : \\\n part<<", ".A.")
    + vault("TAGS: part unrand", "../..", name="part"),
    "an error in a marker": vault(
        'MARKER: . = lua:props_marker { \\\n a = "one, \\\n two", \\\n b = none.c, \\<<\n d = 1 }'
    ),
    "bad Lua in a marker": vault("MARKER: . = \\\n lua:props_marker { \\\n b = = 2 }<<"),
    "a name in a marker": vault(
        ": local depth = 1\nMARKER: . = lua:props_marker { \\\n b = depht }<<"
    ),
    "a lost item": vault("KITEM: d = \\\n dagger<<\nKFEAT: d = lava", ".d."),
    "default-depth": "default-depth: D:2, \\\n D:7-3<<\nNAME: test\nMAP\n.\nENDMAP\n",
}


@pytest.mark.parametrize("case", CASES)
def test_a_finding_is_on_the_line_with_the_fault(case):
    text = CASES[case]
    marked = {number for number, line in enumerate(text.split("\n"), 1) if "<<" in line}
    assert {finding.line for finding in check(text.replace("<<", "")).findings} == marked
