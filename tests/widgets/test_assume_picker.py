from tests.engine.rolling import vault
from tests.widgets.driving import driving, make_app, synchronous

CELLAR = vault(
    """
    DEPTH: D:3
    : if you.race() == "Felid" then subst(". = w") end
    : if crawl.one_chance_in(4) and dgn.br_exists("Swamp") then tags("extra") end
    """,
    "x@x",
    "x.x",
)


def status(app):
    return app.screen.status.render().plain


@synchronous
async def test_the_picker_lists_what_the_map_asks_and_changes_the_roll(runner, tmp_path):
    async with driving(make_app(runner, tmp_path, CELLAR)) as app:
        await app.press("f6", "a")
        await app.until(lambda: "br_exists.Swamp" in app.text)
        assert "you.race()" in app.text
        await app.press("enter")
        await app.press(*"Felid", "enter")
        await app.until(lambda: app.view_state.roll.assumed)
        assert app.view_state.roll.rows[1] == "xwx"
        assert "Felid" in status(app)
        for key in ("a", "enter", "up", "up", "enter"):
            await app.press(key)
        await app.until(lambda: not app.view_state.roll.assumed)
        assert app.view_state.roll.rows[1] == "x.x"
        assert "Felid" not in status(app)
