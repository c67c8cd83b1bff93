"""How the level builder changed from release to release."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from levdes.engine.versions.releases import Changes, Release, as_of


class Gateway(NamedTuple):
    """An entrance that old games put on levels of the main dungeon without a map's DEPTH."""

    feature: str
    tag: str
    depths: range
    one_in: int
    always_at: int = 0


@dataclass(frozen=True, slots=True)
class BuilderTraits:
    tries: int
    """How often a vetoed level is begun again."""
    not_by_depth: frozenset[str]
    """Tags that keep a map from being picked for its DEPTH."""
    chance_is_a_step: bool
    """Every CHANCE is rolled by itself, instead of standing in for a pick by weight."""
    extras_apart: bool
    """Any branch may begin a level with a map, and only `extra` maps with an ORIENT come later."""
    portals_by_depth: bool
    """The maps of Pandemonium, the Abyss and the labyrinth are picked by DEPTH, not by tag."""
    special_rooms: bool
    """The builder makes lairs for Lua to fill, and the Vaults are a city with no rooms by tag."""
    exact_stairs: bool
    """A branch has one exit instead of three, and its last level no stair down."""
    small_hells: bool
    """The upper levels of a hell are half as wide and high, with one stair each way."""
    fills_pockets: bool
    one_zone_levels: frozenset[str]
    passable_in: str | None
    """The only branch where the tag `passable` counts; empty for all, and None for none."""
    tests_with_traps: bool
    """Random traps are placed before the level is tested, and so can have it vetoed."""
    branch_traps: bool
    """Some branches have kinds of trap of their own, and more of them."""
    traps_part_zones: bool
    """Every trap does, not only those that throw the player off."""
    hatches_are_not_enough: bool
    """A zone must have a stone stair, or be within flight of one."""
    fixes_stairs_first: bool
    """Spare stairs go before zones are tested, and never one that a part of a vault needs."""
    culls_paired_stairs: bool
    """Of two stairs that one can walk between, one goes before any other stair does."""
    spreads_slime_stairs: bool
    """In Slime, the stairs are laid anew after the vaults, the ways down far from the ways up."""
    marks_closets: bool
    tests_border: bool
    """The game stops if a level's outermost cells are not all wall."""
    abyss_has_own_maps: bool
    """A map that is used up in the Abyss can still appear outside it, and the other way round."""
    late_extras: bool
    """The tag `extra_post_overflow` means `extra`, below the levels with overflow temples."""
    temple_by_size: bool
    """The number of the Temple's altars is drawn first, and then a map that has so many."""
    temple_needs_entry_map: bool
    altar_tag: str
    """How the tag begins that lets only one map have a god's single altar."""
    exits_must_connect: bool
    portal_hatches_become_floor: bool
    overflow_depths: range
    """The levels of the dungeon that get the altars which the Temple has no room for."""
    altars_only_overflow: bool
    """On those levels a temple with an `altar_tag` is not also picked for its DEPTH."""
    generic_temple: str
    """The tag of a small temple with `{}` altars to any gods."""
    own_temple: str
    """The tag of one that is made for its gods, besides those that name them."""
    rival_branches: tuple[tuple[str, ...], ...]
    """One branch of each group is missing from a game."""
    gateways: tuple[Gateway, ...]


_FIRST = BuilderTraits(
    tries=20,
    not_by_depth=frozenset({"unrand", "place_unique", "pan", "bazaar", "layout"}),
    chance_is_a_step=False,
    extras_apart=False,
    portals_by_depth=False,
    special_rooms=True,
    exact_stairs=False,
    small_hells=False,
    fills_pockets=False,
    one_zone_levels=frozenset(),
    passable_in=None,
    tests_with_traps=False,
    branch_traps=False,
    traps_part_zones=False,
    hatches_are_not_enough=False,
    fixes_stairs_first=False,
    culls_paired_stairs=True,
    spreads_slime_stairs=False,
    marks_closets=False,
    tests_border=False,
    abyss_has_own_maps=False,
    late_extras=False,
    temple_by_size=False,
    temple_needs_entry_map=False,
    altar_tag="uniq_altar_",
    exits_must_connect=False,
    portal_hatches_become_floor=False,
    overflow_depths=range(0),
    altars_only_overflow=False,
    generic_temple="temple_overflow_{}",
    own_temple="",
    rival_branches=(),
    gateways=(
        Gateway("enter_hell", "hell_entry", range(21, 28), 1),
        Gateway("enter_pandemonium", "pan_entry", range(21, 28), 4, always_at=24),
        Gateway("enter_abyss", "abyss_entry", range(21, 28), 3, always_at=25),
        Gateway("enter_portal_vault", "bzr_entry", range(11, 28), 45),
    ),
)
_CHANGES: Changes = {
    6: {
        "tries": 50,
        "overflow_depths": range(2, 10),
        "rival_branches": (("Swamp", "Shoals", "Snake"),),
    },
    7: {
        "not_by_depth": frozenset({"unrand", "place_unique", "tutorial"}),
        "chance_is_a_step": True,
    },
    8: {"special_rooms": False, "gateways": ()},
    9: {"tests_border": True},
    11: {
        "exact_stairs": True,
        "portal_hatches_become_floor": True,
        "rival_branches": (("Swamp", "Shoals"), ("Snake", "Spider")),
    },
    12: {"one_zone_levels": frozenset({"D:1", "Pan:1"})},
    13: {"generic_temple": "temple_overflow_generic_{}", "own_temple": "temple_overflow_{}"},
    14: {"extras_apart": True, "portals_by_depth": True, "tests_with_traps": True},
    15: {"exits_must_connect": True},
    19: {"portal_hatches_become_floor": False, "culls_paired_stairs": False},
    24: {"abyss_has_own_maps": True},
    26: {"fills_pockets": True, "passable_in": ""},
    27: {"overflow_depths": range(3, 11), "altars_only_overflow": True, "passable_in": "Vaults"},
    28: {"small_hells": True},
    29: {"temple_by_size": True},
    33: {"branch_traps": True},
    34: {
        "spreads_slime_stairs": True,
        "late_extras": True,
        "temple_needs_entry_map": True,
        "altar_tag": "buniq_altar_",
    },
    35: {
        "one_zone_levels": frozenset({"D:1", "Pan:1", "Elf:2"}),
        "traps_part_zones": True,
        "hatches_are_not_enough": True,
        "fixes_stairs_first": True,
        "culls_paired_stairs": True,
        "marks_closets": True,
    },
}


def builder_traits(release: Release, signs: Mapping[str, bool]) -> BuilderTraits:
    """What a checkout's source shows, in `signs`, overrules its release."""
    traits = as_of(release.number, _FIRST, _CHANGES)
    if not signs or not traits.exact_stairs:
        return traits
    shown: dict[str, Any] = dict(signs)
    elf = {"Elf:2"} if shown.pop("one_zone_in_elf") else set()
    shown["one_zone_levels"] = traits.one_zone_levels - {"Elf:2"} | elf
    shown["altar_tag"] = "buniq_altar_" if shown.pop("altars_by_branch") else "uniq_altar_"
    shown["culls_paired_stairs"] = traits.culls_paired_stairs or signs["fixes_stairs_first"]
    return replace(traits, **shown)
