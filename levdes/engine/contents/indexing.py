"""The work of the index that runs Lua, and so belongs in a worker: outlining and profiling."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from levdes.core.limits import Stopwatch
from levdes.engine.contents.explore import Contents, explore
from levdes.engine.contents.outlines import IndexBatch, MapOutline, digest_of
from levdes.engine.contents.profiles import PlaceProfile, packed
from levdes.engine.contents.sorts import sort_of
from levdes.engine.contents.things import ThingOdds, together
from levdes.engine.game.finder import find_game
from levdes.engine.maps.catalog import Catalog
from levdes.engine.maps.index import Index
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.possible_places import places_of
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.roll.loot import good_pieces_of, pieces_of
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.syntax.des_file import MapSource

_DEFINITION = re.compile(r"(?m)^\s*function\s+([\w.:]+)|^(\w+)\s*=")
_WORD = re.compile(r"[A-Za-z_][\w.]*")
_SUBVAULT_LINE = re.compile(r"(?:SUBVAULT:|subvault\()(.*)")


def outline_file(stopwatch: Stopwatch, batch: IndexBatch) -> Any:
    """A FileOutline as plain data."""
    loaded, path = _loaded(stopwatch, *batch[:3]), Path(batch.file)
    game, index = loaded.game, _index_of(loaded)
    file, summaries = index.file(path), index.summaries(path)
    catalog = Catalog(file, loaded)
    prelude = "\n".join(piece.code for piece in file.prelude)
    defines = sorted({function or name for function, name in _DEFINITION.findall(prelude)})
    maps = []
    for source, summary in zip(file.maps, summaries, strict=True):
        lua = _lua_of(source)
        default = source.default_depth.value if source.default_depth else ""
        asked = " ".join(_SUBVAULT_LINE.findall(source.text))
        words = {word for word in _WORD.findall(lua) if "_" in word}.difference(defines)
        outline = MapOutline(
            name=source.name,
            file=file.path,
            line=source.line,
            digest=digest_of(source.text, default, lua and prelude),
            tags=sorted(summary.tags),
            subvault_tags=sorted({*summary.subvault_tags, *re.findall(r"[\w-]{2,}", asked)}),
            lua_words=sorted(words) if lua else None,
            sort=sort_of(summary, game),
            places=[str(place) for place in places_of(summary, catalog, game)],
            states_places=bool(summary.place or summary.depths),
        )
        maps.append(list(outline))
    return [digest_of(prelude), defines, maps]


def _lua_of(source: MapSource) -> str:
    markers = (header.value for header in source.headers("MARKER"))
    return "\n".join([*(piece.code for piece in source.lua()), *markers])


def profile_maps(stopwatch: Stopwatch, batch: IndexBatch) -> list[Any]:
    """A Profile of each map, as plain data."""
    roller = _roller(_loaded(stopwatch, *batch[:3]), batch.file)
    return [
        [list(_profile_of(found)) for found in explore(roller, name, roller.places(name))]
        if roller.file.find(name)
        else []
        for name in batch.names
    ]


def _profile_of(found: Contents) -> PlaceProfile:
    things = found.things.items()
    items = [(spec, odds.mean) for spec, odds in things if isinstance(spec, ItemSpec)]
    # Specs that differ only in looks or equipment become one.
    monsters = together(
        ({("monster", packed(t)): odds}, 1) for t, odds in things if isinstance(t, MonsterSpec)
    )
    return PlaceProfile(
        places=[str(place) for place in found.places],
        rolls=found.rolls,
        approximate=found.approximate,
        things={":".join(t): _rounded(odds) for t, odds in things if isinstance(t, tuple)},
        monsters={t[1]: _rounded(odds) for t, odds in monsters.items() if isinstance(t, tuple)},
        loot=round(sum(pieces_of(spec) * mean for spec, mean in items), 4),
        good_loot=round(sum(good_pieces_of(spec) * mean for spec, mean in items), 4),
    )


def _rounded(odds: ThingOdds) -> list[float]:
    return [float(f"{figure:.4g}") for figure in odds]


@lru_cache(maxsize=1)
def _loaded(stopwatch: Stopwatch, folder: str, era: str, stamps: str) -> LoadedGame:
    game = find_game(None, game=folder, era=era)
    return LoadedGame(game, NativeTable(game), stopwatch)


@lru_cache(maxsize=1)
def _roller(loaded: LoadedGame, file: str) -> Roller:
    """A long file comes in several batches."""
    return Roller(_index_of(loaded).file(Path(file)), loaded)


def _index_of(loaded: LoadedGame) -> Index:
    """One that is soon dropped, since an index keeps every file that it has read."""
    return Index(loaded.game, loaded.runtime_for, loaded.stopwatch, ())
