"""The traits in which versions of Crawl differ, and three presets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True, eq=False)
class Era:
    name: str  # the nearest preset
    glyphs: Mapping[str, str]  # terrain glyph -> feature; any other glyph stands on floor
    trees: Mapping[str, str]  # branch -> the tree that `t` gives there, if not the usual one
    random_monster_glyphs: Mapping[str, str]  # glyph -> description
    random_item_glyphs: Mapping[str, str]
    monster_glyphs: Mapping[str, str]  # glyphs that are one fixed monster
    deferred_transforms: bool  # SUBST and its kin queue up until the map's Lua has run
    lua: str  # "5.1" or "5.4"
    library: str  # the folder of dat/ that holds the builder's Lua: "dlua" or "clua"
    arrival_tag: str  # of the maps that a game may start in
    portal_branches: bool  # a portal leads to a branch, not to the tag in its marker's `dst`
    runs_veto: bool
    hooks: bool
    masks_accumulate: bool
    headers: frozenset[str]
    masks: frozenset[str]
    properties: frozenset[str]
    old_chance: bool  # no places in CHANCE or WEIGHT
    chance_priority: bool  # `CHANCE: priority : n`
    lenient_weights: bool  # a bad weight in SUBST counts as 10
    place_ranges: bool  # PLACE takes what DEPTH takes, not just one level
    exits_beside_space: bool  # an exit may lie beside a blank, not only on the bounding box
    checks_exit_at_load: bool
    checks_placeable_at_load: bool
    transporters: bool
    secret_doors: bool
    traps_are_features: bool  # `KFEAT: ^ = trap_alarm`, not `alarm trap`

    def terrain_of(self, glyph: str, branch: str = "D") -> str:
        """The feature that a glyph gives when no KFEAT, KMONS or KITEM claims it."""
        if glyph == "t" and branch in self.trees:
            return self.trees[branch]
        return self.glyphs.get(glyph, "floor")


# The game picks the god of `B` and `C` and the trap of `^`; these stand for any of them.
_GLYPHS = {
    "x": "rock_wall",
    "X": "permarock_wall",
    "c": "stone_wall",
    "v": "metal_wall",
    "m": "clear_rock_wall",
    "n": "clear_stone_wall",
    "o": "clear_permarock_wall",
    ".": "floor",
    "@": "floor",
    "+": "closed_door",
    "w": "deep_water",
    "W": "shallow_water",
    "l": "lava",
    "{": "stone_stairs_up_i",
    "(": "stone_stairs_up_ii",
    "[": "stone_stairs_up_iii",
    "}": "stone_stairs_down_i",
    ")": "stone_stairs_down_ii",
    "]": "stone_stairs_down_iii",
    "<": "escape_hatch_up",
    ">": "escape_hatch_down",
    "A": "stone_arch",
    "B": "altar_zin",
    "C": "altar_zin",
    "G": "granite_statue",
    "I": "orcish_idol",
    "T": "fountain_blue",
    "U": "fountain_sparkling",
    "Y": "fountain_blood",
    "^": "trap_mechanical",
}
_OLD_GLYPHS = _GLYPHS | {
    "a": "wax_wall",
    "b": "green_crystal_wall",
    "=": "secret_door",
    "V": "permadry_fountain",
    "^": "undiscovered_trap",
    "~": "undiscovered_trap",
}
_MONSTERS = {
    "0": "random monster",
    "9": "random out-of-depth monster",
    "8": "random far out-of-depth monster",
}
_ITEMS = {"$": "gold", "%": "random item", "*": "random good item", "|": "random superb item"}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HEADERS = _words(
    "NAME TAGS ORIENT DEPTH PLACE CHANCE WEIGHT SUBST NSUBST SHUFFLE MONS ITEM KFEAT KMONS"
    " KITEM KMASK KPROP MARKER COLOUR FTILE RTILE LFLOORCOL LROCKCOL LFLOORTILE LROCKTILE"
)
_MASKS = _words("vault no_item_gen no_monster_gen no_pool_fixup opaque")
_PROPERTIES = _words("bloody no_cloud_gen no_tele_into no_rtele_into no_tide")

# The manuals describe snapshots between releases, so the old presets accept all that they list.
_ERA_05 = Era(
    name="0.5",
    glyphs=_OLD_GLYPHS | {"F": "granite_statue"},
    trees={},
    random_monster_glyphs=_MONSTERS,
    random_item_glyphs=_ITEMS
    | {"O": "rune", "P": "rune, at times", "R": "honeycomb or royal jelly", "Z": "Orb of Zot"},
    monster_glyphs={"S": "silver statue", "H": "orange crystal statue"},
    deferred_transforms=True,
    lua="5.1",
    library="clua",
    arrival_tag="entry",
    portal_branches=False,
    runs_veto=False,
    hooks=False,
    masks_accumulate=False,
    headers=_HEADERS | _words("FLAGS LFLAGS BFLAGS WELCOME"),
    masks=_MASKS | {"no_secret_doors"},
    properties=_PROPERTIES | _words("force_exclude no_ctele_into"),
    old_chance=True,
    chance_priority=True,
    lenient_weights=True,
    place_ranges=False,
    exits_beside_space=False,
    checks_exit_at_load=False,
    checks_placeable_at_load=False,
    transporters=False,
    secret_doors=True,
    traps_are_features=False,
)
_ERA_06 = replace(
    _ERA_05,
    name="0.6",
    glyphs=_OLD_GLYPHS | {"t": "trees"},
    random_item_glyphs=_ITEMS | {"O": "rune"},
    monster_glyphs={},
    deferred_transforms=False,
    headers=_ERA_05.headers | _words("TILE FHEIGHT SUBVAULT"),
    masks=_ERA_05.masks | {"no_wall_fixup"},
    properties=_ERA_05.properties | _words("mold no_submerge"),
)
_MODERN = Era(
    name="modern",
    glyphs=_GLYPHS
    | {"b": "crystal_wall", "t": "tree", "=": "runed_clear_door", "V": "dry_fountain"},
    trees={"Swamp": "mangrove", "Abyss": "demonic_tree", "Pan": "demonic_tree"},
    random_monster_glyphs=_MONSTERS,
    random_item_glyphs=_ITEMS,
    monster_glyphs={},
    deferred_transforms=False,
    lua="5.1",
    library="dlua",
    arrival_tag="arrival",
    portal_branches=True,
    runs_veto=True,
    hooks=True,
    masks_accumulate=True,
    headers=_HEADERS | _words("TILE FHEIGHT SUBVAULT CLEAR DESC ORDER"),
    masks=_MASKS | _words("no_wall_fixup no_trap_gen allow_tele_closets"),
    properties=_PROPERTIES | _words("highlight mold no_submerge no_jiyva no_automap"),
    old_chance=False,
    chance_priority=False,
    lenient_weights=False,
    place_ranges=True,
    exits_beside_space=True,
    checks_exit_at_load=True,
    checks_placeable_at_load=True,
    transporters=True,
    secret_doors=False,
    traps_are_features=False,
)

PRESETS = {era.name: era for era in (_ERA_05, _ERA_06, _MODERN)}
