"""Branches of the dungeon, and places in them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from levdes.engine.game.model.colours import plain_colour

LEVEL_SIZE = 80, 70


@dataclass(frozen=True, order=True)
class Place:
    branch: str
    depth: int

    def __str__(self) -> str:
        return f"{self.branch}:{self.depth}"


class Branch(NamedTuple):
    name: str  # the abbreviation that DEPTH uses
    long_name: str
    levels: int
    parent: str | None
    entry_depths: tuple[int, ...]  # the parent's levels that may hold the entrance
    absolute_depth: int  # of the first level; D:1 is 1
    entry_feature: str | None
    exit_feature: str | None
    portal: bool  # outside the tree of branches: portal vaults, the Abyss, Pandemonium
    floor_colour: str = "lightgrey"
    rock_colour: str = "brown"
    islanded: bool = False  # its levels need not be connected
    removed: bool = False  # the game knows the name but never builds it


# Name, long name, levels, parent:entry depths, absolute depth, what its stairs are named for,
# floor and rock colours.
_MODERN = """
D          | Dungeon        | 15 |              | 1  | dungeon      | lightgrey brown
Temple     | Temple         | 1  | D:4-7        | 6  | temple       | lightgrey brown
Orc        | Orcish Mines   | 2  | D:9-12       | 11 | orcish_mines | brown brown
Elf        | Elven Halls    | 3  | Orc:2-2      | 16 | elven_halls  | white elven_brick
Lair       | Lair           | 6  | D:8-11       | 11 | lair         | green brown
Swamp      | Swamp          | 4  | Lair:2-4     | 16 | swamp        | brown brown
Shoals     | Shoals         | 4  | Lair:2-4     | 16 | shoals       | brown brown
Snake      | Snake Pit      | 4  | Lair:2-4     | 16 | snake_pit    | lightgreen yellow
Spider     | Spider Nest    | 4  | Lair:2-4     | 16 | spider_nest  | brown yellow
Slime      | Slime Pits     | 5  | Lair:5-6     | 18 | slime_pits   | green brown
Vaults     | Vaults         | 5  | D:13-14      | 20 | vaults       | lightgrey brown
Crypt      | Crypt          | 3  | Vaults:2-3   | 20 | crypt        | lightgrey brown
Tomb       | Tomb           | 3  | Crypt:3-3    | 22 | tomb         | brown brown
Depths     | Depths         | 4  | D:15-15      | 23 | depths       | lightgrey brown
Hell       | Hell           | 1  | Depths:1-4   | 28 | hell         | lightgrey lightred
Dis        | Dis            | 7  | Hell:1-1     | 29 | dis          | cyan brown
Geh        | Gehenna        | 7  | Hell:1-1     | 29 | gehenna      | brown red
Coc        | Cocytus        | 7  | Hell:1-1     | 29 | cocytus      | lightblue lightcyan
Tar        | Tartarus       | 7  | Hell:1-1     | 29 | tartarus     | magenta magenta
Zot        | Zot            | 5  | Depths:4-4   | 28 | zot          | lightgrey magenta
Abyss      | Abyss          | 5  |              | 25 | abyss        | lightgrey brown
Pan        | Pandemonium    | 1  |              | 25 | pandemonium  | lightgrey brown
Zig        | Ziggurat       | 27 | Depths:1-4   | 28 | ziggurat     | lightgrey brown
Bazaar     | Bazaar         | 1  |              | 19 | bazaar       | blue yellow
Trove      | Trove          | 1  |              | 19 | trove        | darkgrey blue
Sewer      | Sewer          | 1  |              | 5  | sewer        | lightgrey blue
Ossuary    | Ossuary        | 1  |              | 7  | ossuary      | white yellow
Bailey     | Bailey         | 1  |              | 12 | bailey       | white lightred
Gauntlet   | Gauntlet       | 1  |              | 16 | gauntlet     | lightgrey brown
IceCv      | Ice Cave       | 1  |              | 16 | ice_cave     | blue white
Volcano    | Volcano        | 1  |              | 15 | volcano      | red red
WizLab     | Wizlab         | 1  |              | 25 | wizlab       | lightgrey brown
Desolation | Desolation     | 1  |              | 21 | desolation   | lightgrey brown
Arena      | Arena          | 1  |              | 1  | arena        | lightgrey brown
Crucible   | Crucible       | 1  |              | 1  | crucible     | lightgrey brown
Necropolis | Necropolis     | 1  |              | 16 | necropolis   | lightgrey brown
Gulch      | Gulch          | 1  |              | 19 | gulch        | lightgrey brown
Lab        | Labyrinth      | 1  |              | 16 | labyrinth    | lightgrey brown
Blade      | Hall of Blades | 1  | Vaults:3-4   | 22 | hall_of_blades | lightgrey brown
Forest     | Forest         | 5  | Vaults:2-3   | 20 | forest       | brown brown
Dwarf      | Dwarven Hall   | 1  | Elf:1-1      | 18 | dwarven_hall | brown brown
"""
_OLD = """
D      | Dungeon        | 27 |           | 1  |                | lightgrey brown
Temple | Temple         | 1  | D:4-7     | 6  | temple         | lightgrey lightgrey
Orc    | Orcish Mines   | 4  | D:6-11    | 9  | orcish_mines   | brown brown
Elf    | Elven Halls    | 7  | Orc:3-4   | 12 | elven_halls    | darkgrey lightgrey
Lair   | Lair           | 8  | D:8-13    | 11 | lair           | green brown
Swamp  | Swamp          | 5  | Lair:2-5  | 14 | swamp          | brown brown
Shoals | Shoals         | 5  | Lair:3-6  | 15 | shoals         | brown brown
Slime  | Slime Pits     | 6  | Lair:6-8  | 18 | slime_pits     | green lightgreen
Snake  | Snake Pit      | 5  | Lair:3-6  | 15 | snake_pit      | lightgreen yellow
Hive   | Hive           | 2  | D:11-16   | 14 | hive           | yellow brown
Vault  | Vaults         | 8  | D:14-19   | 17 | vaults         | lightgrey brown
Blade  | Hall of Blades | 1  | Vault:4-6 | 22 | hall_of_blades | lightgrey lightgrey
Crypt  | Crypt          | 5  | Vault:2-4 | 20 | crypt          | lightgrey lightgrey
Tomb   | Tomb           | 3  | Crypt:2-3 | 22 | tomb           | yellow lightgrey
Hell   | Hell           | 1  | D:21-27   | 28 | hell           | lightgrey lightgrey
Dis    | Dis            | 7  | Hell:1-1  | 29 | dis            | cyan cyan
Geh    | Gehenna        | 7  | Hell:1-1  | 29 | gehenna        | darkgrey red
Coc    | Cocytus        | 7  | Hell:1-1  | 29 | cocytus        | lightblue lightcyan
Tar    | Tartarus       | 7  | Hell:1-1  | 29 | tartarus       | darkgrey darkgrey
Zot    | Zot            | 5  | D:27-27   | 28 | zot            | lightgrey magenta
"""
_REMOVED = {"modern": ("Lab", "Blade", "Forest", "Dwarf"), "0.5": ("Shoal",)}
# A branch, the first and last release, and its levels in those.
_OTHER_DEPTHS = (
    ("Depths", 14, 27, 5),
    *((name, 11, 16, 5) for name in ("Swamp", "Shoals", "Snake", "Spider")),
    ("Orc", 11, 17, 4),
    ("Slime", 11, 18, 6),
    ("Lair", 11, 18, 8),
    ("Lair", 29, 99, 5),
    ("Abyss", 29, 99, 7),
)
_ISLANDED = {"modern": ("Tomb",), "old": ("Tomb", "Swamp", "Shoals", "Dis", "Geh", "Coc", "Tar")}

# Before portals were branches, these were kinds of level, which PLACE names all the same.
LEVEL_TYPES = (
    Branch("Abyss", "Abyss", 1, None, (), 52, "enter_abyss", "exit_abyss", True),
    Branch("Pan", "Pandemonium", 1, None, (), 53, "enter_pandemonium", "exit_pandemonium", True),
    Branch("Lab", "Labyrinth", 1, None, (), 15, "enter_labyrinth", "escape_hatch_up", True),
    Branch("Port", "Portal", 1, None, (), 10, "enter_portal_vault", "exit_portal_vault", True),
)


def describe_places(places: Iterable[Place], branches: Mapping[str, Branch]) -> str:
    """Such as `D:4-9, Lair`, in the game's order of branches."""
    order = list(branches)
    parts = []
    levels = sorted(set(places), key=lambda place: (order.index(place.branch), place.depth))
    for branch, group in groupby(levels, lambda place: place.branch):
        depths = [place.depth for place in group]
        if len(depths) == branches[branch].levels:
            parts.append(branch)
            continue
        for _, run in groupby(enumerate(depths), lambda pair: pair[1] - pair[0]):
            first, *rest = (depth for _, depth in run)
            parts.append(f"{branch}:{first}" + (f"-{rest[-1]}" if rest else ""))
    return ", ".join(parts)


def builtin_branches(era_name: str, version: tuple[int, int] | None = None) -> dict[str, Branch]:
    if era_name == "modern":
        branches = [_branch(row, era_name) for row in _MODERN.strip().splitlines()]
        branches = [_as_in_release(branch, version) for branch in branches]
    else:
        branches = [_branch(row, era_name) for row in _OLD.strip().splitlines()]
        branches = [_as_in_05(branch) if era_name == "0.5" else branch for branch in branches]
        branches += LEVEL_TYPES
    return {branch.name: branch for branch in branches}


def _as_in_release(branch: Branch, version: tuple[int, int] | None) -> Branch:
    """The table is of 0.28. With no version, a branch is as deep as it has lately been."""
    for name, first, last, levels in _OTHER_DEPTHS:
        if name == branch.name and (
            first <= version[1] <= last if version else levels > branch.levels and last > 28
        ):
            return branch._replace(levels=levels)
    return branch


def _as_in_05(branch: Branch) -> Branch:
    if branch.name == "Shoals":
        return branch._replace(name="Shoal", removed=True)
    return branch._replace(levels=10) if branch.name == "Lair" else branch


def _branch(row: str, era_name: str) -> Branch:
    name, long_name, levels, entry, depth, stairs, colours = map(str.strip, row.split("|"))
    parent, _, span = entry.partition(":")
    first, _, last = span.partition("-")
    floor, rock = map(plain_colour, colours.split())
    modern = era_name == "modern"
    return Branch(
        name=name,
        long_name=long_name,
        levels=int(levels),
        parent=parent or None,
        entry_depths=tuple(range(int(first), int(last) + 1)) if span else (),
        absolute_depth=int(depth),
        entry_feature=None if name == "D" else f"enter_{stairs}",
        exit_feature=f"exit_{stairs}" if modern else _old_exit(name, parent, stairs),
        portal=name == "Zig" or (not parent and name != "D"),
        floor_colour=floor,
        rock_colour=rock,
        islanded=name in _ISLANDED["modern" if modern else "old"],
        removed=name in _REMOVED.get(era_name, ()),
    )


def _old_exit(name: str, parent: str, stairs: str) -> str | None:
    if name == "Hell":
        return "exit_hell"
    if parent == "Hell":
        return "enter_hell"
    return f"return_from_{stairs}" if parent else None
