"""Each rule has a fixture, in which it must fire on the `bad_` maps and on no other."""

import re
from dataclasses import replace
from unittest.mock import Mock

import pytest

from levdes.engine.checks import rule_pages
from levdes.engine.checks.checker import check_file, check_map
from levdes.engine.checks.facts.game_words import strings_in
from levdes.engine.checks.facts.raised import RAISED
from levdes.engine.checks.rules import all_rules, unknown_mutation
from levdes.engine.game.game import Game
from levdes.engine.game.model.monster_kind import MonsterKind
from tests.engine.checks.helpers import FIXTURES, QUICK, check, only, roller_of, vault
from tests.engine.game.bestiaries import PEERS, bestiary_checkout, roller_in
from tests.needs import ROOT

RULES = all_rules()
MONSTERS = {
    "orc": MonsterKind("orc", "o", "red", "land"),
    "bat": MonsterKind("bat", "b", "grey", "land", flies=True),
}
PLAIN = vault("")
RAISED_BY = {
    "file-encoding": PLAIN.replace("\n", "\r"),
    "not-a-vault-file": 'MAZE: "castle", random\n',
    "missing-name": "DEPTH: D:2\n",
    "duplicate-name": PLAIN + PLAIN,
    "stray-text": vault("orc, ogre"),
    "unknown-header": vault("MONZ: rat"),
    "header-spelling": vault("weight: 5"),
    "bad-header-value": vault("MONS: rat,"),
    "trailing-comment": vault("WEIGHT: 5 # rare"),
    "no-final-newline": PLAIN + "KFEAT: . = shallow_water",
    "unclosed-lua": vault("{{ x = 1"),
    "map-keyword": PLAIN.replace("\nMAP", "\n MAP"),
    "missing-endmap": PLAIN.replace("ENDMAP\n", ""),
    "endmap-as-row": PLAIN.replace("ENDMAP", " ENDMAP"),
    "blank-row": vault("", "x@x//xxx"),
    "tab-in-map": vault("", "x@x/x\t.x/xxx"),
    "non-ascii-glyph": vault("", "x@x/xé./xxx"),
    "bad-spec": vault("SHUFFLE: x. / w"),
    "bad-depth": vault("", depth="D:5-2"),
    "unknown-name": vault("KFEAT: . = shalow_water"),
    "misread-spec": vault("KITEM: . = q:2-3 gold"),
    "unknown-flag": vault("KMASK: . = no_such_mask"),
    "lua-syntax": vault(": if 1 != 2 then end"),
    "lua-error": vault(': error("no")'),
    "limit-exceeded": vault(": extend_map { width = 99999, height = 9, fill = 'x' }"),
    "conditional-map": vault(": if crawl.coinflip() then\nMAP\n...\nENDMAP\n: else") + ": end\n",
    "map-too-big": vault("", "." * 60),
    "no-possible-exit": vault("", "xxx/x.x/xxx"),
    "not-placeable": PLAIN.replace("DEPTH: D:2-5\n", ""),
    "temple-altars": vault("TAGS: temple_overflow_generic_2", ".B."),
    "no-subvault": vault("SUBVAULT: A : part\nSUBVAULT: B : part", ".AB")
    + vault("TAGS: part unrand", ".", name="part"),
    "subvault-too-big": vault("SUBVAULT: A : part", ".A.")
    + vault("TAGS: part unrand", "../..", name="part"),
    "subvault-broken": vault("SUBVAULT: A : part", ".A.")
    + vault("TAGS: part unrand\nMONS rat", ".", name="part"),
    "subvault-cycle": vault("TAGS: part allow_dup\nSUBVAULT: . : part", "."),
}
NEEDS_A_BESTIARY = {"out-of-depth", "harsh-arrival", "xp-beyond-peers", "loot-beyond-peers"}
NEEDS_A_GAME = {"validate-error"}  # in test_real_game.py


@pytest.mark.parametrize("name", [rule.name for rule in RULES.values() if rule not in RAISED])
def test_rule_on_its_fixture(name, monkeypatch, tmp_path):
    monkeypatch.setattr(Game, "monster", lambda _, monster: MONSTERS.get(monster))
    monkeypatch.setattr(Game, "gems", property(lambda _: {"jade gem": "Snake"}))
    monkeypatch.setattr(unknown_mutation, "strings_in", lambda *_: {"horns"})
    roller = roller_of((FIXTURES / f"{name}.des").read_text())
    if name in NEEDS_A_BESTIARY:
        monkeypatch.undo()
        roller = roller_in(bestiary_checkout(tmp_path, peers=PEERS), roller.file.text)
    maps = [source.name for source in roller.file.maps]
    reports = [check_map(roller, each, replace(QUICK, hints=True)) for each in maps]
    found = [f for report in reports for f in report.findings]
    assert {each.split("_")[0] for each in maps} == {"bad", "good"}
    assert {f.map for f in found if f.rule == name} == {m for m in maps if m.startswith("bad_")}
    assert [f for f in found if f.severity == "error" and f.map.startswith("good_")] == []
    assert [report.name for report in reports if report.approximate] == []


@pytest.mark.parametrize("name", sorted({rule.name for rule in RAISED} - NEEDS_A_GAME))
def test_the_parser_or_the_roller_raises_the_rule(name):
    roller = roller_of(RAISED_BY[name])
    found = check_file(roller)
    found += check_map(roller, "test", QUICK).findings if roller.file.maps else []
    assert name in {finding.rule for finding in found}
    assert {finding.rule for finding in found} <= RULES.keys()


def test_every_rule_that_the_engine_names_has_a_page():
    naming = re.compile(r'(?:\brule ?= ?|\b_?report\(\s*|\brefusal\(|, None, )"([a-z]+-[a-z-]+)"')
    sources = (ROOT / "levdes" / "engine").rglob("*.py")
    named = {name for path in sources for name in naming.findall(path.read_text())}
    assert len(named) > 20
    assert named - RULES.keys() <= {"validation-failed"}  # which `check` turns into a rate


def test_the_page_of_rules_is_current():
    assert (ROOT / "docs" / "rules.md").read_text() == rule_pages.reference()


def test_a_closet_is_marked_on_its_row():
    finding = only(check(vault("", "x@xxxx/x.x..x/xxxxxx")))
    assert (finding.line, finding.column, finding.cells) == (5, 4, ((3, 1), (4, 1)))
    assert (finding.severity, finding.rate, finding.place) == ("warning", 1, "D:2")
    assert finding.message == "a teleport can land on 2 cells with no way out"


def test_a_misspelt_tag_gets_a_suggestion_at_its_column():
    finding = only(check(vault("TAGS: no_rotate no_h_mirror")))
    assert (finding.line, finding.column) == (3, 17)
    assert finding.message.endswith("did you mean 'no_hmirror'?")


def test_every_error_of_a_map_comes_at_once():
    report = check(vault("SUBST: x.\nKMASK: . = nope\nSHUFFLE: x. / w"))
    assert [(f.line, f.severity) for f in report.findings] == [(n, "error") for n in (3, 4, 5)]


def test_a_helper_may_name_glyphs_that_a_map_lacks():
    helper = '{{\nfunction dress(e) e.subst("Q = W") end\n}}\n'
    assert check(helper + vault(": dress(_G)")).findings == ()
    assert only(check(vault(': subst("Q = W")'))).rule == "unused-definition"


def test_a_closet_inside_a_subvault_is_reported_there_and_not_on_its_parent():
    text = vault("SUBVAULT: A : cell", "...../.AAA./.AAA./.AAA./.....")
    roller = roller_of(text + vault("TAGS: cell unrand", "xxx/x.x/xxx", name="cell"))
    assert check_map(roller, "test", QUICK).findings == ()
    assert only(check_map(roller, "cell", QUICK)).rule == "closet"


def test_an_old_portal_needs_a_map_with_its_tag():
    portal = 'KFEAT: O = enter_portal_vault\nMARKER: O = lua:one_way_stair { dst = "my cave" }'
    cave = "NAME: far\nTAGS: my_cave\nORIENT: encompass\nMAP\nxAx\nENDMAP\n"
    wanted = replace(QUICK, select=frozenset(["dead-portal"]))
    lone, paired = (roller_of(vault(portal, ".O.") + more, "0.6") for more in ("", cave))
    assert "no map is tagged 'my_cave'" in only(check_map(lone, "test", wanted)).message
    assert check_map(paired, "test", wanted).findings == ()


def test_nothing_rests_on_an_approximate_roll():
    report = check(vault(": helper_of_some_game(_G)\nSUBST: ? = w", "x@xxx/xQx.x/xxxxx"))
    assert report.approximate
    assert (report.findings, report.variants) == ((), None)


@pytest.mark.parametrize("comment", ["# levdes: ignore closet", "#levdes:ignore x,closet (meant)"])
def test_a_comment_silences_a_rule_for_its_own_map(comment):
    rows, closets = "x@xxx/x.x.x/xxxxx", replace(QUICK, select=frozenset(["closet"]))
    maps = [vault(comment, rows, name="within"), vault("", rows, name="between")]
    maps += [f"\n{comment}\n# A remark.\n", vault("", rows, name="below")]
    roller = roller_of("".join(maps))
    names = [source.name for source in roller.file.maps]
    assert [name for name in names if check_map(roller, name, closets).findings] == ["between"]


def test_a_files_helpers_are_read_though_no_map_calls_them():
    helper = (
        "{{\nfunction open_up(gates)\n  if crawl.coinflip() == 0 then return gate end\nend\n}}\n"
    )
    found = check_file(roller_of(helper + PLAIN))
    assert {(f.rule, f.line, f.map) for f in found} == {
        ("constant-condition", 3, None),
        ("unknown-variable", 3, None),
    }


def test_names_are_read_from_the_strings_of_a_checkout(tmp_path):
    (tmp_path / "religion.cc").write_text('case GOD_SUN: return "the Shining One";')
    (tmp_path / "species.yaml").write_text("enum: SP_CAT\nname: Felid\n")
    checkout = Mock(source=tmp_path)
    assert strings_in(checkout, "religion.cc", "species*") == {"the Shining One", "Felid"}


def test_the_game_itself_makes_the_way_out_of_the_crucible():
    text = "NAME: test\nPLACE: Crucible\nORIENT: encompass\nMAP\nXXX\nX.X\nXXX\nENDMAP\n"
    assert check(text).findings == ()


def test_an_old_temple_needs_an_altar():
    text = "NAME: test\nPLACE: Temple\nORIENT: encompass\nMAP\nxxxxx\nx{([x\nxxxxx\nENDMAP\n"
    report = check_map(roller_of(text, "0.5"), "test", QUICK)
    assert only(report).message == "this Temple has no altars"
