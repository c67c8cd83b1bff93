"""Where a map can appear. The first place is the one that it is shown at unless asked."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.maps.catalog import Catalog
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.file_runtime import FIRST_LEVEL
from levdes.engine.syntax.file_text import whole_text

_OVERFLOW_DEPTHS = range(2, 11)
_DST = re.compile(r"""\bdst\s*=\s*["'](\w+)""")
_OTHER_NAMES = {"hells": "Dis", "vault": "Vaults", "vaults": "Vault", "lab": "Labyrinth"}


def places_of(
    summary: Summary, catalog: Catalog, game: Game, seen: frozenset[str] = frozenset()
) -> list[Place]:
    def through_parents() -> Iterable[Place]:
        for parent in catalog.parents(summary):
            if parent.name not in seen:
                yield from places_of(parent, catalog, game, seen | {summary.name, parent.name})

    # Old bazaars have the default-depth of their entrances, but are never picked for it.
    bazaar = _behind_an_old_portal(summary, catalog, game) if "bazaar" in summary.tags else []
    found = (
        bazaar
        or [*summary.place.places(game), *summary.depths.places(game)]
        or [place for tag in sorted(summary.tags) for place in _implied_by(tag, game)]
        or _behind_an_old_portal(summary, catalog, game)
        or list(through_parents())
        or _levels(_branch_of_file(summary.file, game))
    )
    return list(dict.fromkeys(found)) or [FIRST_LEVEL]


def _levels(branch: Branch | None) -> list[Place]:
    return [Place(branch.name, n + 1) for n in range(branch.levels)] if branch else []


def _implied_by(tag: str, game: Game) -> list[Place]:
    if tag == game.era.arrival_tag:
        return [FIRST_LEVEL]
    if tag.startswith("temple_overflow_"):
        return [Place("D", depth) for depth in _OVERFLOW_DEPTHS]
    if tag.startswith(("temple_altars_", "temple_variable")):
        return _levels(game.branch("Temple"))
    if tag.startswith("vaults_") and not tag.startswith(("vaults_end", "vaults_entry")):
        return _levels(game.branch("Vaults"))[:-1]
    if tag in ("abyss", "abyss_rune", "abyss_exit", "pan"):
        return _levels(game.branch(tag.partition("_")[0]))
    if tag.endswith("_entry") and (branch := _branch_called(tag.removesuffix("_entry"), game)):
        return [Place(branch.parent, depth) for depth in branch.entry_depths if branch.parent]
    return []


def _behind_an_old_portal(summary: Summary, catalog: Catalog, game: Game) -> list[Place]:
    """Such a map says nothing of it. Its file does, with a `dst` or with the way out."""
    if game.era.portal_branches or not (found := catalog.source(summary.name)):
        return []
    text = whole_text(found[0])
    aimed_at = not summary.tags.isdisjoint(_DST.findall(text))
    has_exit = summary.orient == "encompass" and "exit_portal_vault" in text
    return _levels(game.branch("Port")) if aimed_at or has_exit else []


def _branch_called(word: str, game: Game) -> Branch | None:
    words = {word, _OTHER_NAMES.get(word, word).lower()}
    for branch in game.branches.values():
        if words & {branch.name.lower(), branch.long_name.lower().replace(" ", "")}:
            return branch
    return None


def _branch_of_file(path: str, game: Game) -> Branch | None:
    file = PurePath(path)
    if not game.era.portal_branches and file.parent.name == "portals" and file.stem != "lab":
        return game.branch("Port")
    return _branch_called(file.stem.lower().partition("_")[0], game)
