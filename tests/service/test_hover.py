import pytest

from levdes.service.document import Document
from levdes.service.hover import hover_at
from levdes.service.workspace import Workspace
from tests.engine.game.bestiaries import bestiary_checkout, des


@pytest.mark.parametrize(
    ("spec", "lines"),
    [
        ("stoat", ["20 XP", "D:1: out of depth, as from a 9", "D:2-3: ordinary, as from a 0"]),
        ("player ghost", ["It has no fixed XP."]),
    ],
)
def test_a_monster_has_its_xp_and_its_tier_at_each_depth(tmp_path, spec, lines):
    bestiary_checkout(tmp_path)
    document = Document(des("den", f"MONS: {spec}", depth="D:1-3"), game=str(tmp_path))
    assert hover_at(Workspace(), document, (2, 8))[:2] == (spec, lines)
