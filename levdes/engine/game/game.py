"""One version of Crawl, as the rest of the engine sees it."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.core.errors import InputError, did_you_mean
from levdes.core.overlay import FileOverlay
from levdes.engine.game.known_tags import Tags
from levdes.engine.game.model.colours import COLOURS, ELEMENTS, SPELLINGS
from levdes.engine.game.model.folder import Folder
from levdes.engine.game.model.monster_kind import MonsterKind, builtin_monster, guess_monster
from levdes.engine.game.model.places import Branch, Place, builtin_branches
from levdes.engine.game.model.terrain import Feature, builtin_features, infer_feature
from levdes.engine.game.names import NO_NAMES, NameList, own_lists
from levdes.engine.game.tables import Tables
from levdes.engine.versions.builder_traits import BuilderTraits, builder_traits
from levdes.engine.versions.era import PRESETS, Era
from levdes.engine.versions.releases import Release, release_of
from levdes.engine.versions.shape_traits import ShapeTraits, shape_traits
from levdes.engine.versions.spec_traits import SpecTraits, spec_traits
from levdes.engine.versions.walk_traits import WalkTraits, walk_traits

_ITEM_CLASSES = ("weapon", "armour", "missile")


class Game:
    """What a game folder says, with our own tables for whatever it does not.

    With a folder, `era` is needed only to overrule the one that the folder has.
    """

    def __init__(self, era: str | None = None, folder: Folder | None = None) -> None:
        self.folder = folder
        self.dat = folder.dat if folder else None
        self.source = folder.source if folder else None
        self._tables = Tables(folder) if folder else None
        self._outline: dict[str, Any] = self._table("outline") or {}
        self._names: dict[str, NameList] = {}
        self.version: tuple[int, int] | None = self._outline.get("version")
        self.era = _era(era, self._outline.get("era"))
        self.library = FileOverlay()
        """The Lua files that are read in place of the folder's own."""

    def with_library(self, library: FileOverlay) -> "Game":
        twin = copy(self)
        twin.library = library
        return twin

    def _table(self, name: str) -> Any:
        return self._tables.get(name) if self._tables else None

    @property
    def label(self) -> str:
        if not self.version:
            return "no game"
        at_least = "" if self._outline["version_is_stated"] else "+"
        return "Crawl {}.{}{}".format(*self.version, at_least)

    @property
    def fingerprint(self) -> str:
        """Changes with whatever the game is read from, except its maps."""
        return f"{self._tables.fingerprint if self._tables else 'none'}-{self.era.name}"

    def is_outdated(self) -> bool:
        """Whether its source or Lua library has changed since. `find_game` then gives a new one."""
        return bool(self._tables and self._tables.source.has_changed())

    @cached_property
    def release(self) -> Release:
        return release_of(self.era.name, self.version)

    @cached_property
    def spec_traits(self) -> SpecTraits:
        return spec_traits(self.release, self._table("spec-words") if self.source else {})

    @cached_property
    def shape_traits(self) -> ShapeTraits:
        return shape_traits(self.release)

    @cached_property
    def builder_traits(self) -> BuilderTraits:
        return builder_traits(self.release, self._table("builder-signs") if self.source else {})

    @cached_property
    def walk_traits(self) -> WalkTraits:
        return walk_traits(self.release)

    @cached_property
    def features(self) -> Mapping[str, Feature]:
        rows = self._outline.get("features", ())
        return {row[0]: Feature(*row) for row in rows} or builtin_features(self.era.name)

    def feature(self, name: str) -> Feature:
        return self.features.get(name) or infer_feature(name)

    @cached_property
    def branches(self) -> Mapping[str, Branch]:
        rows = self._outline.get("branches", ())
        return {row[0]: Branch(*row) for row in rows} or builtin_branches(self.era.name)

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
        """All the names of one kind: monster, item, weapon_ego, spell, tile and so on."""
        if kind not in self._names:
            self._names[kind] = self._read_names(kind)
        return self._names[kind]

    def _read_names(self, kind: str) -> NameList:
        names, full = self._exact_names(kind)
        if names:
            return NameList(names, "full" if full else "partial")
        # Our own lists cannot tell a slip from a name that is merely new to us.
        names = self._table(f"described-{kind}") or frozenset()
        if names or kind not in ("monster", "item"):
            names |= own_lists("names.txt", self.era.name).get(kind, frozenset())
        if kind == "colour":
            names |= {*COLOURS, *SPELLINGS, *ELEMENTS}
        return NameList(names, "partial") if names else NO_NAMES

    def _exact_names(self, kind: str) -> tuple[frozenset[str], bool]:
        if kind in ("feature", "branch"):
            names = self.features if kind == "feature" else self._branches_by_lower
            return frozenset(names), self._outline.get("full", {}).get(kind, False)
        if kind == "monster":
            return frozenset(self._monsters), True
        if not self.source:
            return frozenset(), False
        if kind == "item" or kind in _ITEM_CLASSES:
            classes, full = self._items
            return frozenset(name for name in classes if kind in ("item", classes[name])), full
        # In 2009 only builds with tiles looked at their names.
        return self._table(f"source-{kind}"), not kind.endswith("tile") or self.era.hooks

    @cached_property
    def _items(self) -> tuple[dict[str, str], bool]:
        return self._table("items") if self.source else ({}, False)

    def item_class(self, name: str) -> str | None:
        """weapon, armour, missile, potion, book and so on, where a checkout says."""
        return self._items[0].get(name.lower())

    def misfit_egos(self, item: str) -> Sequence[str] | None:
        """The egos that the game refuses on an item, where a checkout says."""
        return self._misfits.get(item.lower().removeprefix("pair of "))

    @cached_property
    def _misfits(self) -> dict[str, list[str]]:
        return self._table("misfits") if self.source else {}

    def unrand_class(self, name: str) -> str:
        """The class of a fixed artefact, where a checkout says."""
        return self._unrands.get(name.lower(), ("", ""))[0]

    def unrand_base(self, name: str) -> str:
        """The kind of armour that a fixed artefact is, where a checkout says."""
        return self._unrands.get(name.lower(), ("", ""))[1]

    @cached_property
    def _unrands(self) -> dict[str, tuple[str, str]]:
        return (self.source and self._table("unrands")) or {}

    @cached_property
    def artefact_properties(self) -> Mapping[str, tuple[int | None, int | None]]:
        """The lowest and highest value of each, where a checkout says."""
        return (self.source and self._table("artefact-properties")) or {}

    @cached_property
    def gems(self) -> Mapping[str, str]:
        """The branch of each gem, where a checkout says."""
        return (self.source and self._table("gems")) or {}

    @cached_property
    def _monsters(self) -> dict[str, tuple[Any, ...]]:
        return self._table("monsters") or {}

    def monster(self, name: str) -> MonsterKind | None:
        """What is known for certain of a monster."""
        if not self._monsters:
            return builtin_monster(name.lower())
        row = self._monsters.get(name.lower())
        return MonsterKind(*row) if row else None

    def monster_look(self, name: str) -> MonsterKind:
        """For drawing: the game's data where there is any, else a guess from the name."""
        return self.monster(name) or guess_monster(name)

    @cached_property
    def natives(self) -> Mapping[str, frozenset[str]]:
        """The functions that the game's C++ gives to Lua, by module."""
        if self.source and (listed := self._table("natives")):
            return {module: frozenset(names) for module, names in listed.items()}
        in_use = self._table("natives-in-use") or {}
        known = own_lists("natives.txt", self.era.name)
        return {module: names.union(in_use.get(module, ())) for module, names in known.items()}

    @cached_property
    def tags(self) -> Tags:
        """The tags that mean something to the game's C++ or Lua."""
        known = own_lists("names.txt", self.era.name)["tag"] | self.era.properties
        return Tags(known.union(self._table("tags") or ()))

    def des_files(self) -> list[Path]:
        return self.folder.des_files() if self.folder else []


def _era(asked: str | None, traits: dict[str, Any] | None) -> Era:
    if not traits:
        return PRESETS[asked or "modern"]
    if asked in (None, traits["name"]):
        return replace(PRESETS[traits["name"]], **traits)
    # Whatever rules are asked for, the folder's Lua runs only as it was written.
    return replace(PRESETS[asked or "modern"], lua=traits["lua"], library=traits["library"])
