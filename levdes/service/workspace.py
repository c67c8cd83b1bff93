"""What a worker keeps between requests: the open file, with its game and its warm Lua."""

from functools import cache
from pathlib import Path

from levdes.engine.game.finder import find_game
from levdes.engine.game.game import Game
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.syntax.decoding import Source
from levdes.engine.syntax.parser import parse

UNTITLED = "untitled.des"


class _Open:
    """One file at a time, so that checking a whole game takes no more memory than one file."""

    roller: Roller | None = None
    request: object = None


@cache
def load_game(game: Game) -> LoadedGame:
    return LoadedGame(game, NativeTable(game))


def open_roller(
    text: str,
    path: Path | str | None,
    game: str | None = None,
    era: str | None = None,
    *,
    encoding: str = "utf-8",
    bom: bool = False,
) -> Roller:
    request, roller = (text, path, game, era, encoding, bom), _Open.roller
    if roller and request == _Open.request:
        return roller
    file = parse(text, path or UNTITLED, encoding=encoding, bom=bom)
    found = find_game(Path(path) if path else None, file.text, game=game, era=era)
    if roller and roller.game is found:
        roller.update(file)
    else:
        roller = Roller(file, load_game(found))
    _Open.roller, _Open.request = roller, request
    return roller


def roller_of(source: Source, path: str, game: str | None, era: str | None) -> Roller:
    return open_roller(source.text, path, game, era, encoding=source.encoding, bom=bool(source.bom))
