"""The layouts in which `edge-pocket` places a map, which are kept on disk."""

import os

import pytest

from levdes.core.dice import Dice
from levdes.core.topics import recording
from levdes.engine.game.model.places import Place
from levdes.engine.level import edge_pockets
from levdes.engine.level.builder import laid_out
from levdes.engine.level.stored_ground import pack_ground, unpack_ground
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.game.bestiaries import bestiary_checkout, des
from tests.engine.level.levels import vault
from tests.needs import CRAWL, needs_crawl

POCKET = vault("test", "", "xxx@xxx/..x.xxx/xxxxxxx")


@needs_crawl
@pytest.mark.parametrize("branch", ["D", "Swamp", "Shoals", "Vaults"])
def test_a_map_fares_the_same_in_a_stored_layout(branch):
    roller, place = Workspace().open(Document(POCKET, game=str(CRAWL))), Place(branch, 2)
    roll, built = roller.roll("test", Dice(1), place), laid_out(roller, place, 1)

    def fates(ground):
        ctx = roller.new_game(Dice(0))
        for _ in range(8):
            ctx.state.enter(level := ground.copy())
            yield edge_pockets._place(ctx, level, roll, "minivault", 3 << 7), level.terrain

    as_built = list(fates(built))
    assert any(cells for cells, _ in as_built)
    assert list(fates(unpack_ground(pack_ground(built), place))) == as_built


def test_layouts_are_built_again_only_when_the_game_has_changed(tmp_path, monkeypatch):
    def counted(*arguments):
        built.append(arguments)
        return laid_out(*arguments)

    def layouts():
        with recording() as topics:
            loaded = Workspace().open(Document("", game=str(source))).loaded
            return [level.terrain for level in edge_pockets._layouts(loaded, "D")], topics

    source, built = bestiary_checkout(tmp_path, dens=des("den")), []
    monkeypatch.setattr(edge_pockets, "laid_out", counted)
    terrains, topics = layouts()
    assert terrains and ("tag", "layout") in topics
    assert layouts() == (terrains, topics)
    assert len(built) == edge_pockets.LAYOUTS
    os.utime(source / "dat/des/dens.des", (0, 0))
    layouts()
    assert len(built) == 2 * edge_pockets.LAYOUTS
