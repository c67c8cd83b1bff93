"""A digest of each table that levdes reads from a game. Most commits to its source change none."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import Any

from levdes.core.digests import digest_of, levdes_digest
from levdes.engine.game.answers import answers_of
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.tables import FROM_MAPS, Tables


def table_digests(game: Game) -> dict[str, str]:
    """By name. Those that are read from the game's maps too are left out."""
    if not (folder := game.folder):
        return {}

    def read() -> dict[str, str]:
        # Not needed once the cache is warm.
        from levdes.engine.game.readers.bestiary_data import read_bestiary
        from levdes.engine.game.readers.load import table_names
        from levdes.engine.game.readers.source_files import SourceFiles

        tables = Tables(folder)
        found = {name: tables.get(name) for name in table_names(folder) if name not in FROM_MAPS}
        found |= {"answers": astuple(answers_of(game))}
        found |= {"bestiary": read_bestiary(SourceFiles(folder))} if game.source else {}
        return {name: digest_of(_in_order(table)) for name, table in found.items()}

    return cached(f"game-{digest_of(game.dat)}-digests", levdes_digest() + game.fingerprint, read)


def _in_order(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(map(ascii, value))
    if isinstance(value, Mapping):
        return _in_order(list(value.items()))
    return list(map(_in_order, value)) if isinstance(value, list | tuple) else value
