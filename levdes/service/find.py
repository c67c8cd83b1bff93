"""Finds the maps that can place a monster, an item, a feature, a tile or a tag."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from levdes.core.errors import InputError, did_you_mean
from levdes.engine.contents.query import SORTS, FoundMap, MapQuery, Sort, answer, normal_name
from levdes.engine.contents.store import ContentsIndex, Progress
from levdes.engine.dependencies.batches import Runner
from levdes.engine.game.finder import find_game
from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.folder import folder_at
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import parse_depths
from levdes.engine.syntax.decoding import read_source

_NAMED = 3
_KEYWORD = re.compile(rf"(?:^|\s)({'|'.join(SORTS)}|place|random):")


@dataclass(frozen=True)
class FindRequest:
    wanted: Sequence[tuple[Sort, str]] = ()
    paths: Sequence[Path] = ()
    """The files to search. With none, all of the game's."""
    place: str | None = None
    maps: Sequence[str] = ()
    random: bool = False
    game: str | None = None
    era: str | None = None


@dataclass(frozen=True)
class Found:
    maps: Sequence[FoundMap]
    searched: int
    failed: Sequence[str]
    """The maps that could not be rolled."""
    notes: Sequence[str]


def find_maps(request: FindRequest, runner: Runner, progress: Progress) -> Found:
    """`runner` runs all the Lua, and only for what the index lacks."""
    text = ""
    for path in reversed(request.paths):
        text = read_source(path).text  # it says why a file cannot be read
    # With no file to go by, the game is the one at or around the current folder.
    here = folder_at(Path.cwd())
    first = request.paths[0] if request.paths else here.dat if here else Path.cwd()
    game = find_game(first, text, game=request.game, era=request.era)
    if not request.paths and not game.dat:
        raise InputError("there is no game to search: give --game, or name files or folders")
    question = MapQuery(request.wanted, _places(request.place, game), request.maps, request.random)
    index = ContentsIndex(game, runner, request.paths, progress)
    files = dict.fromkeys(map(os.path.realpath, request.paths)) or index.files.keys()
    result = answer(index, [o for file in files for o in index.files[file]], question, game)
    notes = [f"{file} was not searched: {why}" for file, why in index.unreadable.items()]
    if result.failed:
        named = ", ".join(result.failed[:_NAMED]) + ", …" * (len(result.failed) > _NAMED)
        notes.append(f"{len(result.failed)} of {result.searched} maps could not be rolled: {named}")
    if request.random and not bestiary_of(game):
        notes.append("random monsters are left out: only a checkout of 0.28 or later lists them")
    for sort, name in () if result.matches else request.wanted:
        if (sought := normal_name(sort, name)) not in result.names[sort]:
            notes.append(
                f"no map has the {sort} '{name}'{did_you_mean(sought, result.names[sort])}"
            )
    return Found(result.matches, result.searched, result.failed, notes)


def request_from_words(text: str) -> FindRequest | None:
    """For `monster:orc priest place:D:4 random:`. None if the text asks for no thing."""
    _, *parts = _KEYWORD.split(text)
    said = [(key, value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)]
    wanted = [(sort, value) for key, value in said for sort in SORTS if key == sort and value]
    given = dict(said)
    return (
        FindRequest(wanted, place=given.get("place"), random="random" in given) if wanted else None
    )


def _places(text: str | None, game: Game) -> frozenset[str] | None:
    if not text:
        return None
    for part in text.split(","):
        game.place(part.strip(" !").partition(":")[0])  # it suggests a name for a misspelt branch
    try:
        places = parse_depths(text, game).value.places(game)
    except SpecError as error:
        raise InputError(f"'{text}' is not a place: {error}") from None
    if not places:
        raise InputError(f"'{text}' names no level of {game.label}")
    return frozenset(map(str, places))
