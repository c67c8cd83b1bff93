"""Which maps a change reaches."""

import shutil

from tests.engine.changes.comparing import diff, said, statuses
from tests.engine.checks.helpers import vault
from tests.needs import CRAWL, needs_crawl

POOL = vault("MONS: orc\nSUBST: ? = .W", "x@xx/x1?x/xxxx", name="pool")
PLAIN = vault("", name="plain")


def test_a_map_is_followed_through_a_rename_and_a_move():
    renamed = POOL.replace("pool", "pond").replace("orc", "rat")
    result = diff({"a.des": POOL + PLAIN}, {"a.des": renamed, "b.des": PLAIN})
    assert statuses(result) == {"pond": "renamed", "plain": "same"}
    assert said(result) == ["monsters: orc is now rat (1 in every roll) "]
    assert result.maps[1].old_file.endswith("a.des")


def test_a_comment_above_the_next_map_is_no_edit_of_this_one():
    assert statuses(diff(POOL, f"{POOL}\n# About the next.\n{PLAIN}")) == {"plain": "added"}


def test_a_helper_reaches_its_users_at_any_remove_and_no_others():
    def file(kind):
        lua = f"KIND = '{kind}'\nfunction guard(e)\n  e.kmons('. = ' .. KIND)\nend"
        lua += "\nfunction idle() end"
        return f"{{{{\n{lua}\n}}}}\n" + vault(": guard(_G)") + vault(": idle()", name="other")

    result = diff(file("orc"), file("rat"))
    assert (statuses(result), result.unaffected) == ({"test": "changed"}, 0)
    assert result.maps[0].through == ("KIND in its file",)


def test_a_callback_reaches_the_map_whose_trigger_names_it():
    user = vault("MARKER: . = lua:function_machine { marker_type = 'normal', func = 'cb.ring' }")
    old, new = (f"{{{{\ncb = {{}}\nfunction cb.ring() return {n} end\n}}}}\n{user}" for n in (1, 2))
    result = diff(old, new)
    assert len(result.maps) + result.unaffected == 1


def test_a_default_depth_reaches_the_maps_that_take_it():
    maps = "NAME: taker\nMAP\n.\nENDMAP\n" + PLAIN
    result = diff(f"default-depth: D:2\n{maps}", f"default-depth: D:2-3\n{maps}")
    assert statuses(result) == {"taker": "changed"}


def test_a_subvault_reaches_a_parent_in_another_file():
    parent = {"parent.des": vault("SUBVAULT: A : part", "@A.", name="parent")}
    old, new = ({**parent, "a.des": vault("TAGS: part unrand", glyph)} for glyph in "WG")
    assert statuses(diff(old, new)) == {"test": "changed", "parent": "changed"}


@needs_crawl
def test_the_games_library_reaches_the_maps_that_use_it(tmp_path):
    shutil.copytree(CRAWL / "dat/dlua", tmp_path / "dat/dlua")
    user = '{{\nrequire("dlua/mine.lua")\n}}\n' + vault(": mine(_G)") + PLAIN
    old, new = (
        {"des/a.des": user, "dlua/mine.lua": f"function mine(e)\n  e.kmons('. = {kind}')\nend\n"}
        for kind in ("orc", "rat")
    )
    result = diff(old, new, game=str(tmp_path), folder=tmp_path / "dat")
    assert said(result) == ["monsters: orc is now rat (1 in every roll) "]
    assert result.maps[0].through == ("mine in mine.lua",)
