"""What the preview's worker does ahead of the first walk."""

from unittest.mock import Mock

import pytest

from levdes.engine.maps import catalog
from levdes.engine.runtime.summariser import Summariser
from levdes.preview.walk import host, preparing
from levdes.service.document import Document
from levdes.service.indexing import store_maps
from levdes.service.workspace import Workspace
from tests.engine.game.bestiaries import PEERS, bestiary_checkout, des


@pytest.fixture
def buffer(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(preparing, "_SLICE", 0)
    game = bestiary_checkout(tmp_path / "game", peers=PEERS)
    return Document(des("den") + des("lair"), game=str(game))


def slices_made(preparer, offered, workspace, buffer):
    preparer.go_on(buffer)
    made = 0
    while offered:
        job, made = offered.pop(), made + 1
        job.progress(None)
        job.done(job.function(workspace, buffer))
        assert made < 50
    return made


def test_it_waits_for_the_index_and_then_leaves_a_walk_nothing_to_load(buffer, monkeypatch):
    offered, workspace = [], Workspace()
    preparer = preparing.WalkPreparer(Mock(offer=offered.append))
    with monkeypatch.context() as unindexed:
        unindexed.setattr(Summariser, "summaries", Mock(side_effect=AssertionError))
        assert slices_made(preparer, offered, workspace, buffer) == 1
    store_maps(Workspace(), buffer)
    assert slices_made(preparer, offered, workspace, buffer) > 2
    assert slices_made(preparer, offered, workspace, buffer) == 0
    monkeypatch.setattr(catalog, "load", Mock(side_effect=AssertionError))
    assert len(workspace.open(host._own_copy(buffer)).catalog.all()) >= 14


def test_a_slice_that_never_came_back_is_not_tried_again(buffer):
    offered = []
    preparer = preparing.WalkPreparer(Mock(offer=offered.append))
    preparer.go_on(buffer)
    offered.pop().progress(None)
    preparer.go_on(buffer)
    assert not offered
