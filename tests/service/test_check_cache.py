"""Whatever is edited, a check from the cache finds what a fresh one does."""

import os
from itertools import count
from random import Random

import pytest

from levdes.engine.checks.settings import Settings
from levdes.engine.game import finder
from levdes.service import check
from levdes.service.check_batch import Task, check_share
from levdes.service.check_cache import CheckCache
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.checks.helpers import vault
from tests.engine.game.checkouts import MODERN, checkout, write

FILES = {
    "parent.des": "{{\nWALL = '.'\n}}\n"
    + vault("SUBVAULT: A : part\n: subst('? = ' .. WALL)", "x@xxx/xA?.x/xxxxx", name="parent"),
    "part.des": vault("TAGS: part unrand\nSUBST: . = .", ".", name="part"),
    "plain.des": vault("TAGS: no_monstr_gen\nMONS: orc", "x@x/x1x/xxx", name="plain"),
    "other.des": vault("MONS: rat", "x@x/x1x/xxx", name="other"),
}
EDITS = [
    ("parent.des", "WALL = '.'", "WALL = 'x'"),
    ("parent.des", "{{", "# Lower down.\n{{"),
    ("part.des", ". = .", ". = x"),
    ("part.des", "TAGS: part", "TAGS: apart"),
    ("part.des", "D:2-5", "D:3-5"),
    ("plain.des", "x1x\nxxx", "xxx\nx1x"),
    ("other.des", "rat", "bat"),
    ("other.des", "NAME: other", "NAME: plain"),
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives the result and the files that were really checked, in this process."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(check, "FEW_MAPS", 0)
    clock = count(10**9)

    def run(texts, cache=True, settings=None):
        workspace, checked = Workspace(), set()

        def run_tasks(tasks, jobs):
            checked.update(task.document.path.name for task in tasks)
            return [check_share(workspace, task) for task in tasks]

        monkeypatch.setattr(check, "run_tasks", run_tasks)
        for name, text in texts.items():
            if not (path := tmp_path / name).exists() or path.read_text() != text:
                path.write_text(text)
                os.utime(path, (next(clock),) * 2)
        documents = tuple(Document(text, tmp_path / name, "none") for name, text in texts.items())
        result = check.run_check(check.CheckRequest(documents, settings or Settings(), cache=cache))
        return (result.maps, result.found), checked

    return run


def test_cached_and_fresh_answers_agree_after_each_kind_of_edit(run):
    texts, random, answers = dict(FILES), Random(1), set()
    for name, old, new in random.sample(EDITS, len(EDITS)) + random.sample(EDITS, 4):
        run(texts)
        edited = texts[name].replace(old, new, 1)
        texts[name] = edited if texts[name] == FILES[name] else FILES[name]
        answer, _ = run(texts)
        assert answer == run(texts, cache=False)[0]
        answers.add(str(answer))
    assert len(answers) > 5


def test_only_what_changed_is_checked_again(run):
    first, _ = run(FILES)
    assert run(FILES) == (first, set())
    edited = {**FILES, "other.des": FILES["other.des"].replace("rat", "bat")}
    assert run(edited)[1] == {"other.des"}
    assert run(edited, settings=Settings(seed="2"))[1] == FILES.keys()


@pytest.mark.parametrize("change", ["dat/dlua/new.lua", "spl-data.h", "dat/des/new.des"])
def test_a_change_to_the_game_is_seen(tmp_path, monkeypatch, change):
    source = checkout(tmp_path, MODERN)
    task = Task(Document(vault(""), tmp_path / "a.des", str(source)), ("test",), Settings())
    cache, outcome = CheckCache(), check.Outcome(())
    cache.recall(task)
    cache.remember(task, outcome)
    assert CheckCache().recall(task) == outcome
    write(source, {change: "NAME: new\n"})
    monkeypatch.setattr("levdes.engine.game.finder._open", finder._open.__wrapped__)
    assert CheckCache().recall(task) is None
