import pytest

from levdes.cli import main
from levdes.editing.templates import TEMPLATES, template
from levdes.engine.versions.era import PRESETS
from tests.needs import CRAWL, ROOT, needs_crawl

CHECK = ["check", "--strict", "--rolls", "30", "--jobs", "1"]


@pytest.mark.parametrize("game", ["none", pytest.param(str(CRAWL), marks=needs_crawl)])
def test_the_examples_have_no_faults(game):
    assert main([*CHECK, str(ROOT / "examples"), "--game", game]) == 0


@pytest.mark.parametrize("era", PRESETS)
def test_the_templates_have_no_faults(era, tmp_path):
    texts = (template(kind, f"new_{kind}", PRESETS[era]) for kind in TEMPLATES)
    (tmp_path / "new.des").write_text("\n".join(texts))
    assert main([*CHECK, str(tmp_path), "--game", "none", "--era", era]) == 0
