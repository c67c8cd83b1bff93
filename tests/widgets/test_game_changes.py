"""The game's files change while the app is open."""

from tests.engine.game.checkouts import MODERN, POND, RUNNING, checkout, write
from tests.widgets.driving import driving, synchronous


@synchronous
async def test_the_preview_and_completion_follow_with_no_key_pressed(new_app, tmp_path):
    source = checkout(tmp_path, MODERN | RUNNING)
    async with driving(new_app(POND, game=str(source))) as driver:
        assert driver.controller.latest.roll.rows[0] == "w"
        assert not driver.editor.game.monster("pond skater")
        await driver.until(lambda: not driver.screen._pause)
        await driver.drawn()
        library = {"dat/dlua/layout/pond.lua": "filling = 'l' -- lava\n"}
        write(source, library | {"dat/mons/skater.yaml": "name: pond skater\n"})
        await driver.until(lambda: driver.controller.latest.roll.rows[0] == "l")
        assert driver.editor.game.monster("pond skater")
