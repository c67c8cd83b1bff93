from dataclasses import replace

import pytest

from tests.engine.checks.helpers import QUICK, check, only, vault

CELL = "......./.mmmmm./.m'1'm./.mmmmm./......."


def fix_of(rule, headers):
    text = vault(f"TAGS: transparent\nMONS: rat\n{headers}", CELL)
    return only(check(text, replace(QUICK, select=frozenset([rule])))).fix


@pytest.mark.parametrize(
    ("rule", "flag"), [("transparent-veto", "opaque"), ("cage-spawns", "no_monster_gen")]
)
def test_a_mask_that_a_subst_undoes_is_explained_and_not_suggested(rule, flag):
    fix = fix_of(rule, f"KMASK: '1 = {flag}\nSUBST: ' = .")
    assert fix.startswith("The KMASK on line 5 is lost")
    assert "the SUBST on line 6 replaces '''" in fix


@pytest.mark.parametrize("mask", ["1 = opaque", "' = no_item_gen", "' = !opaque"])
def test_a_mask_that_was_never_there_is_suggested(mask):
    assert fix_of("transparent-veto", f"KMASK: {mask}\nSUBST: ' = .").startswith("Mask the area")
