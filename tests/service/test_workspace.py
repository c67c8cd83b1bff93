import gc
import weakref
from dataclasses import replace
from pathlib import Path

import pytest

from levdes.core.dice import Dice
from levdes.core.errors import InputError
from levdes.service.document import Document
from levdes.service.map_choice import matching
from levdes.service.workspace import Workspace


def document(name, row, **more):
    text = f"{{{{\nROW = '{row}'\n}}}}\nNAME: m\n: subst('? = ' .. ROW)\nMAP\n?\nENDMAP\n"
    return Document(text, Path(name), "none", **more)


def drawn(roller):
    return roller.roll("m", Dice(1)).rows[0]


def test_opening_a_document_leaves_the_others_as_they_were():
    workspace = Workspace()
    rollers = [workspace.open(document(f"{glyph}.des", glyph)) for glyph in "xcvbwWlt"]
    assert "".join(map(drawn, rollers)) == "xcvbwWlt"
    assert drawn(workspace.open(document("x.des", "x"))) == "x"


def test_two_versions_of_a_file_both_stay_warm():
    workspace, old, new = Workspace(), document("a.des", "x", version="old"), document("a.des", "w")
    rollers = [workspace.open(each) for each in (old, new, old, new)]
    assert "".join(map(drawn, rollers)) == "xwxw"
    assert rollers[:2] == rollers[2:]


def test_an_edit_does_not_change_the_roller_of_the_text_before():
    workspace, first = Workspace(), document("a.des", "x")
    before = workspace.open(first)
    after = workspace.open(replace(first, text=first.text.replace("\n?\n", "\n??\n")))
    assert (drawn(before), drawn(after)) == ("x", "xx")


def test_maps_are_chosen_by_name_or_glob():
    names = ["ann_a", "bo_[1]", "ann_b"]
    assert matching(["bo_[1]", "ann_*", "ann_a"], names) == ["bo_[1]", "ann_a", "ann_b"]
    assert matching([], names) == names
    with pytest.raises(InputError, match="no map 'cy_"):
        matching(["ann_*", "cy_*"], names)


def test_typing_in_a_prelude_leaves_few_lua_states_behind():
    workspace, states = Workspace(), weakref.WeakSet()
    gc.collect()
    gc.disable()
    try:
        for number in range(40):
            states.add(workspace.open(document("a.des", f"w{number}")).new_game(Dice(1)).lua)
    finally:
        gc.enable()
    assert len(states) < 10
