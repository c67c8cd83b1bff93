import pytest

from levdes.cli import main
from levdes.editing.templates import template, templates_for
from levdes.engine.game.finder import find_game
from levdes.engine.versions.era import PRESETS
from tests.needs import CRAWL, ROOT, needs_crawl

CHECK = ["check", "--strict", "--rolls", "30", "--jobs", "1"]


@pytest.mark.parametrize("game", ["none", pytest.param(str(CRAWL), marks=needs_crawl)])
def test_the_examples_have_no_faults(game):
    assert main([*CHECK, str(ROOT / "examples"), "--game", game]) == 0


@pytest.mark.parametrize(
    ("folder", "era"),
    [*(("none", era) for era in PRESETS), pytest.param(str(CRAWL), "modern", marks=needs_crawl)],
)
def test_the_templates_have_no_faults(folder, era, tmp_path):
    game = find_game(None, "", game=folder, era=era)
    texts = (template(kind, f"new_{kind}", game) for kind in templates_for(game))
    (tmp_path / "new.des").write_text("\n".join(texts))
    assert main([*CHECK, str(tmp_path), "--game", folder, "--era", era]) == 0
