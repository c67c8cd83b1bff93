"""A game whose files change while a workspace has it open."""

import time

import pytest

from levdes.core.dice import Dice
from levdes.engine.game.stamps import without_looking
from levdes.service.document import Document
from levdes.service.indexing import start_indexing
from levdes.service.language import completions
from levdes.service.workspace import Workspace
from tests.engine.game.checkouts import MODERN, POND, RUNNING, checkout, write


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr("levdes.engine.game.stamps.RECHECK_SECONDS", 0)
    return checkout(tmp_path, MODERN | RUNNING)


def rolled(workspace, text, source):
    return workspace.open(Document(text, game=str(source))).roll("pond", Dice(1)).rows[0]


def test_an_unchanged_game_stays_warm(source):
    workspace, document = Workspace(), Document(POND, game=str(source))
    assert workspace.open(document) is workspace.open(document)


def test_a_roll_follows_a_library_in_a_subfolder(source):
    workspace = Workspace()
    assert rolled(workspace, POND, source) == "w"
    write(source, {"dat/dlua/layout/pond.lua": "filling = 'l' -- lava\n"})
    with without_looking():
        assert rolled(workspace, POND, source) == "w"
    assert rolled(workspace, POND, source) == "l"


def test_a_roll_finds_a_subvault_in_a_file_that_has_just_come(source):
    workspace, text = Workspace(), "NAME: pond\nSUBVAULT: ? : isle\nMAP\n?\nENDMAP\n"
    roller = workspace.open(Document(text, game=str(source)))
    assert roller.roll("pond", Dice(1)).error.rule == "no-subvault"
    write(source, {"dat/des/new.des": "NAME: isle\nTAGS: isle\nMAP\nt\nENDMAP\n"})
    assert rolled(workspace, text, source) == "t"


def test_completion_offers_a_monster_that_has_just_come(source):
    workspace, document = Workspace(), Document("NAME: a\nMONS: pond", game=str(source))
    assert "pond skater" not in completions(workspace, document, (1, 10)).words
    write(source, {"dat/mons/skater.yaml": "name: pond skater\n"})
    assert "pond skater" in completions(workspace, document, (1, 10)).words


def test_workers_fill_the_cache_for_a_game_with_many_files(source):
    write(source, {f"dat/des/{n}.des": f"NAME: map_{n}\n" for n in range(15)})
    loaded = Workspace().open(Document("", game=str(source))).loaded
    start_indexing(loaded, jobs=1)
    deadline = time.monotonic() + 60
    while list(loaded.index().unstored()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
