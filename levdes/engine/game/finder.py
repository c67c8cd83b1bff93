"""Which game a file belongs to."""

import os
from functools import cache
from pathlib import Path

from levdes.engine.game.era import PRESETS
from levdes.engine.game.folder import Folder, folder_around, folder_at
from levdes.engine.game.game import Game
from levdes.engine.game.signs import detect_era
from levdes.errors import InputError
from levdes.locations import config_dir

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
    if game:
        return _named(game, Path(), "--game", text, era)
    if path and (folder := folder_around(_absolute(path))):
        return _open(folder, era)
    config = config_dir() / "config.toml"
    if configured := _configured(config):
        return _named(configured, config.parent, f"{config}: game", text, era)
    era = era or detect_era(text)
    installs = (_open(folder, None) for at in INSTALLS if (folder := folder_at(Path(at))))
    return next((install for install in installs if install.era.name == era), no_game(era))


def no_game(era: str = "modern") -> Game:
    return _open(None, era)


@cache
def _open(folder: Folder | None, era: str | None) -> Game:
    return Game(era, folder)


def _absolute(path: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))


def _named(name: str, base: Path, setting: str, text: str, era: str | None) -> Game:
    if name == "none":
        return no_game(era or detect_era(text))
    path = _absolute(base / os.path.expanduser(name.replace("\0", "")))
    if not os.path.isdir(path):
        raise InputError(f"{setting}: there is no folder {name}")
    if not (folder := folder_at(path) or folder_around(path)):
        raise InputError(
            f"{setting}: {name} is not a checkout or an install of Crawl:"
            " it has no dat/dlua/dungeon.lua or dat/clua/dungeon.lua"
        )
    return _open(folder, era)


def _configured(config: Path) -> str | None:
    if not os.path.isfile(config):
        return None
    import tomllib  # slow to import, and most users have no configuration

    try:
        game = tomllib.loads(config.read_text(encoding="utf-8-sig")).get("game")
    except (OSError, ValueError) as error:
        raise InputError(f"{config}: {error}") from error
    if game is not None and not isinstance(game, str):
        raise InputError(f'{config}: game must be a folder in quotes, or "none"')
    return game
