"""The share that each of a spec's weighted alternatives has."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from levdes.editing.arguments import Argument, arguments_of
from levdes.editing.changes import Position
from levdes.engine.game.game import Game
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.features import parse_features
from levdes.engine.specs.items import parse_item_slot
from levdes.engine.specs.looks import parse_colours, parse_tiles
from levdes.engine.specs.monsters import parse_monster_slot
from levdes.engine.specs.transform_specs import parse_subst, parse_subvault
from levdes.engine.syntax.des_file import DesFile

_WEIGHTS: dict[str, Callable[[str, Game], Sequence[int]]] = {
    **dict.fromkeys(("MONS", "KMONS"), lambda t, g: parse_monster_slot(t, g).value.weights),
    **dict.fromkeys(("ITEM", "KITEM"), lambda t, g: parse_item_slot(t, g).value.weights),
    **dict.fromkeys(("TILE", "FTILE", "RTILE"), lambda t, g: parse_tiles(t, g).value.weights),
    "KFEAT": lambda text, game: parse_features(text, game).value.weights,
    "COLOUR": lambda text, game: parse_colours(text, game).value.weights,
    "SUBVAULT": lambda text, game: parse_subvault(f"x : {text}")[1].weights,
}
_WEIGHTED_GLYPH = re.compile(r"\S:\d")


class Share(NamedTuple):
    after: Position
    """The end of the alternative."""
    share: float


def shares_in(file: DesFile, rows: range, game: Game) -> Iterator[Share]:
    """Only for the choices in which the weights differ: even odds need no help."""
    lines = file.lines
    for source in file.maps:
        if source.line <= rows.stop and source.last_line > rows.start:
            for argument in arguments_of(source, lines):
                try:
                    found = list(_shares(argument, game))
                except (SpecError, UnicodeError):
                    continue
                yield from (share for share in found if share.after[0] in rows)


def _shares(argument: Argument, game: Game) -> Iterator[Share]:
    value = argument.value()
    if argument.keyword == "SUBST" and _WEIGHTED_GLYPH.search(value.text):
        (term,) = parse_subst(argument.text, game.era.lenient_weights).terms
        odds = dict(zip(term.glyphs.decode("latin-1"), term.weights, strict=True))
        for word in re.finditer(r"\S+", value.text):
            glyphs = word[0][0] if _WEIGHTED_GLYPH.match(word[0]) else word[0]
            weight = sum(odds.pop(glyph, 0) for glyph in glyphs)
            if weight:
                yield _share(value, word.end(), weight / sum(term.weights))
    elif argument.keyword in _WEIGHTS:
        # After a comma in KMONS or KITEM comes another choice.
        for choice in re.finditer(r"[^,]+", value.text):
            weights = _WEIGHTS[argument.keyword](choice[0].strip(), game)
            options = list(re.finditer(r"[^/]*[^/\s]", choice[0]))
            # The game drops some alternatives, and then these would not line up.
            if len(options) == len(weights) and len(set(weights)) > 1:
                for option, weight in zip(options, weights, strict=True):
                    yield _share(value, choice.start() + option.end(), weight / sum(weights))


def _share(argument: Argument, end: int, share: float) -> Share:
    row, column = argument.at(end - 1)
    return Share((row, column + 1), share)
