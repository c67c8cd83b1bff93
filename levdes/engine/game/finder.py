"""Which game a file belongs to."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from levdes.core.errors import InputError
from levdes.core.toml_file import TomlFile, config_file
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import Folder, folder_around, folder_at
from levdes.engine.versions.detect import detect_era
from levdes.engine.versions.era import PRESETS

INSTALLS = (
    "/usr/share/crawl",
    "/usr/share/games/crawl",
    "/usr/local/share/crawl",
    "/opt/homebrew/share/crawl",
    "/Applications/Dungeon Crawl Stone Soup - Console.app/Contents/Resources",
    "/Applications/Dungeon Crawl Stone Soup - Tiles.app/Contents/Resources",
    "C:/Program Files/Crawl",
    "C:/Program Files (x86)/Crawl",
)


def find_game(
    path: Path | None, text: str = "", *, game: str | None = None, era: str | None = None
) -> Game:
    """The first of: `game`, the dat/ tree that holds `path`, the configured game, an install
    of the text's era, and no game. `game` may be "none".
    """
    if era is not None and era not in PRESETS:
        raise InputError(f"no era is called '{era}'; the eras are {', '.join(PRESETS)}")
    chosen = _choice(game, Path()) if game else None
    if not chosen and path:
        chosen = folder_around(_absolute(path))
    if not chosen:
        with suppress(InputError):  # config_fault() tells the user
            chosen = configured_game(config_file())
    if isinstance(chosen, Folder):
        return _up_to_date(chosen, era)
    era = era or detect_era(text)
    if chosen == "none":
        return no_game(era)
    installs = (_up_to_date(folder, None) for at in INSTALLS if (folder := folder_at(Path(at))))
    return next((install for install in installs if install.era.name == era), no_game(era))


def no_game(era: str = "modern") -> Game:
    return _open(None, era)


def config_fault() -> str | None:
    """Why the game that config.toml names is being passed over, if it is."""
    try:
        configured_game(config_file())
    except InputError as error:
        return str(error)
    return None


def _up_to_date(folder: Folder, era: str | None) -> Game:
    if _open(folder, era).is_outdated():
        _open.cache_clear()
    return _open(folder, era)


@cache
def _open(folder: Folder | None, era: str | None) -> Game:
    return Game(era, folder)


def _absolute(path: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))


def _choice(name: str, base: Path) -> Folder | Literal["none"]:
    if name == "none":
        return "none"
    path = _absolute(base / os.path.expanduser(name.replace("\0", "")))
    if not os.path.isdir(path):
        raise InputError(f"there is no game folder {name}")
    if not (folder := folder_at(path) or folder_around(path)):
        raise InputError(
            f"{name} is not a checkout or an install of Crawl:"
            " it has no dat/dlua/dungeon.lua or dat/clua/dungeon.lua"
        )
    return folder


def configured_game(config: TomlFile) -> Folder | Literal["none"] | None:
    """Raises InputError, which names the line."""
    game = config.values.get("game", "")
    try:
        if not isinstance(game, str):
            raise InputError('game must be a folder in quotes, or "none"')
        return _choice(game, config.path.parent) if game else None
    except InputError as error:
        raise InputError(config.fault("game", str(error))) from None
