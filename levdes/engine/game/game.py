"""One version of Crawl, as the rest of the engine sees it."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from levdes.engine.game.colours import COLOURS, ELEMENTS, SPELLINGS
from levdes.engine.game.era import Era
from levdes.engine.game.folder import Folder
from levdes.engine.game.monsters import MonsterKind, guess_monster
from levdes.engine.game.names import NO_NAMES, NameList
from levdes.engine.game.places import Branch, Place, builtin_branches
from levdes.engine.game.terrain import Feature, builtin_features, infer_feature
from levdes.errors import InputError, did_you_mean


class Game:
    def __init__(self, era: Era, folder: Folder | None = None) -> None:
        self.era = era
        self.dat = folder.dat if folder else None
        self.source = folder.source if folder else None
        self.label = "Crawl" if folder else "no game"
        self.fingerprint = f"{self.dat} {era.name}"
        self._folder = folder

    @cached_property
    def features(self) -> Mapping[str, Feature]:
        return builtin_features(self.era.name)

    def feature(self, name: str) -> Feature:
        return self.features.get(name) or infer_feature(name)

    @cached_property
    def branches(self) -> Mapping[str, Branch]:
        return builtin_branches(self.era.name)

    @cached_property
    def _branches_by_lower(self) -> Mapping[str, Branch]:
        return {name.lower(): branch for name, branch in self.branches.items()}

    def branch(self, name: str) -> Branch | None:
        return self._branches_by_lower.get(name.lower())

    def place(self, text: str) -> Place:
        """A place as a user writes it: `D:7`, `lair`, `Elf:$`."""
        name, _, depth = (part.strip() for part in text.partition(":"))
        branch = self.branch(name)
        if not branch:
            raise InputError(f"no branch is called '{name}'{did_you_mean(name, self.branches)}")
        if depth == "$":
            return Place(branch.name, branch.levels)
        if not re.fullmatch("[0-9]{0,4}", depth) or not 1 <= int(depth or 1) <= branch.levels:
            levels = f"levels 1 to {branch.levels}" if branch.levels > 1 else "only level 1"
            raise InputError(f"'{text}' is not a place: {branch.name} has {levels}")
        return Place(branch.name, int(depth or 1))

    def absolute_depth(self, place: Place) -> int:
        branch = self.branch(place.branch)
        return place.depth + (branch.absolute_depth - 1 if branch else 0)

    def names(self, kind: str) -> NameList:
        if kind == "feature":
            return NameList(frozenset(self.features), "partial")
        if kind == "branch":
            return NameList(frozenset(self._branches_by_lower), "partial")
        if kind == "colour":
            return NameList(frozenset((*COLOURS, *SPELLINGS, *ELEMENTS)), "partial")
        return NO_NAMES

    def monster(self, name: str) -> MonsterKind | None:
        """What the game's own data says of a monster."""
        return None

    def monster_look(self, name: str) -> MonsterKind:
        """For drawing: the game's data where there is any, else a guess from the name."""
        return self.monster(name) or guess_monster(name)

    @cached_property
    def natives(self) -> Mapping[str, frozenset[str]]:
        return {}

    def des_files(self) -> list[Path]:
        return self._folder.des_files() if self._folder else []
