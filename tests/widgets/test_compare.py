from tests.widgets.driving import driving, synchronous

ORC = "NAME: den\nDEPTH: D:3\nMONS: orc\nMAP\n@1.\nENDMAP\n"


@synchronous
async def test_one_key_compares_the_map_with_its_saved_file_or_with_git(new_app, monkeypatch):
    monkeypatch.setenv("PATH", "")
    app = new_app(ORC)
    async with driving(app, size=(80, 24)) as driver:
        await driver.go_to(3, 10)
        await driver.press(*" hd:9")
        await driver.send("shift+f5")
        await driver.until(lambda: "orc is now orc hd:9" in driver.text)
        assert "den, compared with the saved file" in driver.text
        await driver.send("tab")
        await driver.until(lambda: "git is not installed" in driver.text)
