"""The sorts of map that can fairly be compared: an end with ends, an arrival with arrivals."""

import re
from pathlib import PurePath

from levdes.engine.game.game import Game
from levdes.engine.roll.summary import Summary

ARRIVAL, END, PORTAL, PIECE = "arrival vault", "branch end", "portal vault", "subvault"

_NOT_VAULTS = re.compile(
    r"layout|overwritable|dummy|removed|(sprint|tutorial|zotdef|arena_|debug_).*"
)
_OTHER_MODES = ("sprint", "tutorial", "zotdef", "arena", "test")


def sort_of(summary: Summary, game: Game) -> str:
    """Nothing for a layout, or for a map of Sprint, the tutorial or the like."""
    tags, path = summary.tags, PurePath(summary.file)
    of_another_mode = game.dat and path.is_relative_to(game.dat) and {path.stem, path.parent.name}
    if any(map(_NOT_VAULTS.fullmatch, tags)) or (of_another_mode or set()) & set(_OTHER_MODES):
        return ""
    if game.era.arrival_tag in tags:
        return ARRIVAL
    if any(tag.endswith("_entry") for tag in tags):
        return "entrance"
    if any(tag.startswith("temple_overflow") for tag in tags):
        return "overflow temple"
    places = [*summary.place.places(game), *summary.depths.places(game)]
    branches = [game.branches[place.branch] for place in places]
    if places and all(branch.portal and branch.levels == 1 for branch in branches):
        if summary.orient == "encompass":
            return PORTAL
    elif summary.place and all(p.depth == b.levels for p, b in zip(places, branches, strict=True)):
        return END
    if summary.orient == "encompass":
        return "encompass vault"
    if not places or "unrand" in tags:
        return PIECE
    return "vault" if summary.orient else "minivault"
