"""Makes docs/screenshot.svg from the real app: python docs/screenshot.py"""

import asyncio
import os
import re
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from levdes.app import LevdesApp
from levdes.core.locations import shipped
from levdes.preview.request import Start
from levdes.process.latest import LatestJobRunner

SIZE = (116, 30)


async def photograph(path: Path, runner: LatestJobRunner) -> str:
    """With the cursor on a glyph that has odds, once the background check is done."""
    lines = path.read_text().split("\n")
    row = lines.index("MAP") + 4
    app = LevdesApp(Start(path), runner)
    async with app.run_test(size=SIZE) as pilot:
        app.editor.go_to(row + 1, lines[row].index("?") + 1)
        while not (app.vaults.controller.background.chosen and app.vaults.settled):
            await pilot.pause(0.1)
        await pilot.pause(0.1)
        return app.export_screenshot(title=f"levdes {path.name}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder, LC_ALL="C.UTF-8")
        path = Path(shutil.copy(shipped("examples") / "tour.des", folder))
        with closing(LatestJobRunner()) as runner:
            picture = asyncio.run(photograph(path, runner))
    # The picture should fetch no fonts, and keep its blanks in any viewer.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_suffix(".svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
