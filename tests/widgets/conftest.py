from contextlib import closing

import pytest

from levdes.process.latest import LatestJobRunner
from tests.widgets.driving import make_app


@pytest.fixture(scope="module")
def runner():
    """One worker for all the previews, since starting it is most of a test's time."""
    with closing(LatestJobRunner()) as shared:
        yield shared


@pytest.fixture
def new_app(runner, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def new(*text, studied=False, **start):
        """The slow background work is left out of the tests that do not look at it."""
        if not studied:
            monkeypatch.setattr("levdes.preview.background.BackgroundWork.begin", lambda *_: None)
        return make_app(runner, tmp_path, *text, **start)

    return new
