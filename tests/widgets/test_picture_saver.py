from PIL import Image

from tests.widgets.driving import driving, synchronous


async def save(user, *keys):
    await user.press("t", *keys, "enter")
    await user.until(lambda: "Wrote" in user.text or "Did not write" in user.text)


@synchronous
async def test_the_roll_is_written_as_a_picture_but_never_over_other_work(
    new_app, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with driving(new_app()) as user:
        await user.press("f6")
        await save(user)
        assert "console" in user.text
        (file,) = tmp_path.glob("*.png")
        assert file.stem == user.view_state.roll.name
        with Image.open(file) as image:
            assert image.size == (14 * user.picture.width, 24 * user.picture.height)

        Image.new("RGB", (1, 1)).save(file)
        own = file.read_bytes()
        user.app.clear_notifications()
        await user.until(lambda: "Wrote" not in user.text)
        await save(user)
        assert "Did not write" in user.text
        assert file.read_bytes() == own
