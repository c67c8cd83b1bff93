"""A baseline hides the faults that it recorded, and no others."""

import json

import pytest

from levdes.engine.checks.settings import Settings
from levdes.engine.syntax.parser import parse
from levdes.report.baseline import Baseline
from tests.engine.checks.helpers import QUICK, check, vault

POCKET = "xxxxxxxxx/x.x.....@/xxx.....x/xxxxxxxxx"
SCATTERED = vault("SUBST: ? = x.", "x@xxxxxxxx/x........x/x????????x/x????????x/xxxxxxxxxx")


@pytest.fixture
def new_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(old, new, settings=QUICK):
        path, recorded = tmp_path / "known.json", check(old).findings
        assert recorded
        files = {"test.des": parse(old, "test.des")}
        Baseline(path, may_be_new=True).update(recorded, files, files, ())
        found = check(new, settings).findings
        assert found
        return Baseline(path).new_among(found, {"test.des": parse(new, "test.des")})

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (vault("", POCKET), vault("", "xxxxxxxxx/x.....x.@/x.....x.x/xxxxxxxxx")),
        (vault("", POCKET), vault("", "xxxxxxxxx/xxx.....@/x.x.....x/xxxxxxxxx")),
        (vault("SUBST: ? = x.", "x@x/x?x/x.x/xxx"), vault("SUBST: ? = x", "x@x/x?x/x.x/xxx")),
        (vault("SUBST: Q = ."), vault("SUBST: Z = .")),
        (vault("TAGS: no_monstr_gen"), vault("TAGS: no_itm_gen")),
        (vault(": error(nil .. 1)"), vault(": subst(nil .. 2)")),
    ],
)
def test_another_fault_of_the_same_rule_is_new(new_in, old, new):
    assert len(new_in(old, new)) == 1


@pytest.mark.parametrize(
    "old",
    [vault("", POCKET), vault("KITEM: . = dagger\nKITEM: . = robe"), vault(": error(nil .. 1)")],
)
def test_a_fault_that_only_moved_is_known(new_in, old):
    assert not new_in(old, "# A comment.\n\n" + old.replace("DEPTH", "\nWEIGHT: 5\nDEPTH"))


@pytest.mark.parametrize("seed", ["2", "77"])
def test_a_fault_of_chance_is_known_whatever_the_seed(new_in, seed):
    assert not new_in(SCATTERED, SCATTERED, Settings(thorough=False, seed=seed))


def test_an_entry_of_version_1_hides_by_count_and_outlives_an_update(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, entry = tmp_path / "b.json", {"file": "test.des", "map": "test", "rule": "closet"}
    path.write_text(json.dumps({"version": 1, "findings": [{**entry, "count": 1}]}))
    (closet,) = check(vault("", POCKET)).findings
    assert Baseline(path).new_among([closet, closet], {}) == [closet]
    Baseline(path).update([], {}, ["other.des"], ())
    assert Baseline(path).new_among([closet, closet], {}) == [closet]
