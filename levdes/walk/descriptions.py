"""What to call the things on a level."""

import re

from levdes.core.bitboard import Cell
from levdes.engine.game.game import Game
from levdes.walk.state import Walk

_PHRASES = (
    (r"stone_stairs_(up|down)_i+", r"stone staircase leading \1"),
    (r"exit_portal_vault", "gate leading back"),
    (r"enter_shop", "shop"),
    (r"transit_pandemonium", "gate to more of Pandemonium"),
    (r"exit_through_abyss", "gate to the Abyss"),
    (r"enter_(.*)", r"entrance to \1"),
    (r"(?:exit|return_from)_(.*)", r"exit from the \1"),
    (r"trap_(.*)", r"\1 trap"),
    (r"fountain_(.*)", r"\1 fountain"),
    (r"unseen", "edge of the map"),
)
_UNCOUNTED = re.compile(r"(deep |shallow )?water$|lava$|floor$|trees$|(an?|the|some) ", re.I)
_VOWEL_SOUND = re.compile(r"(?!one\b|uni|use)[aeiou]", re.I)


def feature_phrase(name: str, game: Game) -> str:
    if name.startswith("altar_"):
        return f"altar of {name.removeprefix('altar_').replace('_', ' ').title()}"
    for branch in game.branches.values():
        if name == branch.entry_feature:
            return f"{branch.long_name} entrance"
    for pattern, phrase in _PHRASES:
        if match := re.fullmatch(pattern, name):
            return match.expand(phrase).replace("_", " ")
    return name.replace("_", " ")


def terrain_name(walk: Walk, cell: Cell) -> str:
    """By its marker, or else as its map renamed it, or else by its kind."""
    name, spec = walk.level.feature_at(*cell), walk.level.features.get(cell)
    described = walk.markers.property_at(cell, "feature_description")
    chosen = spec.label if spec and (spec.shop or spec.trap) else ""
    renamed = walk.level.feature_names.get(name)
    return described.rstrip(".") or renamed or chosen or feature_phrase(name, walk.game)


def with_article(name: str) -> str:
    if _UNCOUNTED.match(name):
        return name[0].lower() + name[1:]
    return f"{'an' if _VOWEL_SOUND.match(name) else 'a'} {name}"
