"""Which game a file belongs to."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from levdes.engine.game.era import PRESETS
from levdes.engine.game.folder import Folder, folder_around, folder_at
from levdes.engine.game.game import Game
from levdes.errors import InputError


def find_game(
    path: Path | None, text: str = "", *, game: str | None = None, era: str | None = None
) -> Game:
    if game == "none":
        return no_game(era or "modern")
    if game:
        folder = folder_at(Path(game).resolve())
        if not folder:
            raise InputError(f"{game} is not a Crawl folder")
    else:
        folder = (path and folder_around(path.resolve())) or folder_at(Path("/usr/share/crawl"))
    return _open(folder) if folder else no_game(era or "modern")


@cache
def no_game(era: str = "modern") -> Game:
    return Game(PRESETS[era])


@cache
def _open(folder: Folder) -> Game:
    if folder.library == "clua":
        return Game(PRESETS["0.6" if (folder.dat / "des").is_dir() else "0.5"], folder)
    new_lua = b"crawl.setfenv" in (folder.dat / "dlua/dungeon.lua").read_bytes()
    return Game(replace(PRESETS["modern"], lua="5.4" if new_lua else "5.1"), folder)
