"""The map that is being checked, and what is known of it before any roll."""

import os
import re
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path

from levdes.core.origin import Origin
from levdes.engine.checks.facts.alike_rolls import Facts
from levdes.engine.checks.facts.placings import AlikeLevels, placings_of
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Step
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.headers import positions

_CHANGES_TERRAIN = re.compile(r"terrain_changed|_change_marker|change_feat|feat_change")
_CHOSEN_BY_THE_BUILDER = re.compile(r"arrival|(.*_)?entry|temple_overflow_.*|abyss.*")
_BUILT = ("Abyss", "Pan", "Crucible")
"""The game itself puts the player down in these, and makes the way out."""
_NO_TELEPORTS = ("Abyss", "Gauntlet")
"""A teleport in the Abyss makes new ground to land on."""
_OTHER_MODES = ("sprint", "tutorial", "zotdef", "arena", "test")
"""As the names of the game's own files and folders."""
_OTHER_MODES_TAGS = re.compile(r"(sprint|tutorial|zotdef|arena_|debug_).*|removed")


class CheckedMap:
    def __init__(self, roller: Roller, source: MapSource) -> None:
        self.roller, self.game, self.source, self.name = roller, roller.game, source, source.name
        self.summary = roller.summary(source.name)
        self.tags = frozenset(self.summary.tags)
        self._facts: dict[Hashable, Facts] = {}

    def facts_of(self, ground: Hashable) -> Facts:
        """What has been worked out for its rolls with this ground."""
        return self._facts.setdefault(ground, {})

    @cached_property
    def places(self) -> list[Place]:
        """Where it can appear; first those where a teleport could find a closet."""
        return sorted(self.roller.places(self.name), key=lambda p: p.branch in _NO_TELEPORTS)

    @cached_property
    def placings(self) -> list[AlikeLevels]:
        return placings_of(self.summary, self.places, self.game)

    @cached_property
    def lua(self) -> str:
        """Its own Lua, and the values of its markers."""
        markers = (header.value for header in self.source.headers("MARKER"))
        return "\n".join([*(piece.code for piece in self.source.lua()), *markers])

    @cached_property
    def changes_terrain(self) -> bool:
        return bool(_CHANGES_TERRAIN.search(self.lua))

    @cached_property
    def is_layout(self) -> bool:
        """Whether it is ground for the builder to work on, rather than a finished thing."""
        return bool(self.tags & {"layout", "overwritable"})

    @cached_property
    def in_main_game(self) -> bool:
        """False for Sprint, the tutorial, the arena and tests, where the usual rules don't hold."""
        path, dat = Path(os.path.realpath(self.source.file)), self.game.dat
        in_game = dat and path.is_relative_to(os.path.realpath(dat))
        in_their_file = in_game and (path.stem in _OTHER_MODES or path.parent.name in _OTHER_MODES)
        return not in_their_file and not any(map(_OTHER_MODES_TAGS.fullmatch, self.tags))

    @cached_property
    def is_subvault(self) -> bool:
        """Whether another map merges it in, and so supplies what it lacks."""
        return self.is_piece and bool(self.parents)

    @cached_property
    def is_piece(self) -> bool:
        """Whether only some script places it, perhaps together with other maps."""
        summary = self.summary
        by_depth = summary.depths and "unrand" not in self.tags
        by_depth = by_depth and not all(map(self.is_portal_vault, self.places))
        by_builder = any(map(_CHOSEN_BY_THE_BUILDER.fullmatch, self.tags))
        return not (summary.place or by_depth or by_builder or summary.orient == "encompass")

    @cached_property
    def states_its_places(self) -> bool:
        """False where `places` is only worked out from its tags or from the maps that use it."""
        return bool(self.summary.place or self.summary.depths) and not self.is_piece

    @cached_property
    def parents(self) -> list[Summary]:
        return self.roller.catalog.parents(self.summary)

    def is_portal_vault(self, place: Place) -> bool:
        """Whether a place is one map with one way in, rather than a level that is built."""
        branch = self.game.branch(place.branch)
        return bool(branch and branch.portal and branch.levels == 1 and branch.name not in _BUILT)

    def is_last_level(self, place: Place) -> bool:
        """Whether no shaft can lead down from a place."""
        branch = self.game.branch(place.branch)
        return bool(branch and (branch.portal or place.depth == branch.levels))

    def teleports_at(self, place: Place) -> bool:
        return self.in_main_game and not self.is_layout and place.branch not in _NO_TELEPORTS

    @cached_property
    def stands_alone(self) -> bool:
        """Whether its own rolls show all that a player will find there."""
        return self.in_main_game and not self.is_layout and not self.is_subvault

    def position_of(self, origin: Origin, text: str = "") -> tuple[int, int] | None:
        """The line and column of something that this map's own text did, not a helper."""
        source = self.source
        if origin.file != source.file or not source.line <= origin.line <= source.last_line:
            return None
        if header := source.header_at(origin.line):
            return next(iter(positions(header, text.strip())[: bool(text)]), header.locate(0))
        return origin.line, 1

    def position_of_step(self, step: Step) -> tuple[int, int] | None:
        """Where the map itself spells a step out; None for one that a helper took."""
        at = self.position_of(step.origin, step.argument)
        if not at or self.source.header_at(at[0]):
            return at
        column = self.source.line_text(at[0]).find(step.action)
        return (at[0], column + 1) if column >= 0 else None

    def locate(self, text: str, *keywords: str) -> tuple[int, int] | None:
        """Where a word stands in the map's headers of these kinds."""
        for header in self.source.headers(*keywords):
            if match := re.search(rf"(?<!\w){re.escape(text)}(?!\w)", header.value):
                return header.locate(match.start())
        return None
