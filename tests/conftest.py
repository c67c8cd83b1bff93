import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pytest_textual_snapshot import SVGImageExtension

from tests.needs import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
# For a hunt, with new examples each time: pytest --hypothesis-profile long -k damaged
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile("seeded")

# The plugin has no option for its folder.
SVGImageExtension.dirname = classmethod(
    lambda cls, *, test_location: str(ROOT / "snapshots" / Path(test_location.filepath).stem)
)
_serialize = SVGImageExtension.serialize
# Rich links each picture to fonts on the web, which a viewer of the snapshot would then fetch.
SVGImageExtension.serialize = lambda *arguments, **options: re.sub(
    r"@font-face \{.*?\}\s*", "", _serialize(*arguments, **options), flags=re.DOTALL
)
os.environ.pop("NO_COLOR", None)


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """One cache for the whole run, since indexing a game is slow."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
