"""The work of the index that runs Lua, and so belongs in a worker: outlining and profiling."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from levdes.core.limits import Stopwatch
from levdes.core.topics import Topic, recording
from levdes.engine.contents.explore import Contents, explore
from levdes.engine.contents.outlines import MapOutline
from levdes.engine.contents.profiles import PlaceProfile, packed
from levdes.engine.contents.sorts import PIECE, sort_of
from levdes.engine.contents.things import ThingOdds, together
from levdes.engine.dependencies.batches import Batch, game_of
from levdes.engine.game.game import Game
from levdes.engine.maps.catalog import Catalog
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.possible_places import places_of
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.loot import good_pieces_of, pieces_of
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.scanning import subvault_words

Made = tuple[set[Topic], Any]
"""What some work looked up, and its result as plain data."""


def outline_file(stopwatch: Stopwatch, batch: Batch) -> Made:
    """A MapOutline of each map."""
    loaded, path = game_of(batch, stopwatch), Path(batch.file)
    file, summaries = loaded.index().parse(path), loaded.index().summarise(path)
    catalog = Catalog(file, loaded)
    with recording() as topics:
        pairs = zip(file.maps, summaries, strict=True)
        rows = [list(_outline_of(*pair, catalog, loaded.game)) for pair in pairs]
    return topics | {("text", batch.file), ("library",), ("tables",)}, rows


def _outline_of(source: MapSource, summary: Summary, catalog: Catalog, game: Game) -> MapOutline:
    asked, sort = subvault_words(source.text.encode(errors="replace")), sort_of(summary, game)
    places = places_of(summary, catalog, game) if sort not in ("", PIECE) else ()
    return MapOutline(
        name=source.name,
        file=source.file,
        line=source.line,
        tags=sorted(summary.tags),
        subvault_tags=sorted({*summary.subvault_tags, *(word for word in asked if len(word) > 1)}),
        sort=sort,
        places=list(map(str, places)),
    )


def profile_maps(stopwatch: Stopwatch, batch: Batch) -> list[Made]:
    """A Profile of each map."""
    roller = _roller(game_of(batch, stopwatch), batch.file)
    return [_profile_map(roller, name) for name in batch.names]


def _profile_map(roller: Roller, name: str) -> Made:
    with recording() as topics:
        found = explore(roller, name, roller.places(name)) if roller.file.find(name) else []
    return topics, [list(_profile_of(contents)) for contents in found]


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
def _roller(loaded: LoadedGame, file: str) -> Roller:
    """A long file comes in several batches."""
    return Roller(loaded.index().parse(Path(file)), loaded)
