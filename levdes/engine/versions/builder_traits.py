"""How the level builder changed from release to release."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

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
    """A branch has one exit, and a hell one stair each way, instead of three."""
    fills_pockets: bool
    exits_must_connect: bool
    portal_hatches_become_floor: bool
    overflow_depths: range
    """The levels of the dungeon that get the altars which the Temple has no room for."""
    altars_only_overflow: bool
    """On those levels a `uniq_altar_*` temple is not also picked for its DEPTH."""
    generic_temple: str
    """The tag of a small temple with `{}` altars to any gods."""
    own_temple: str
    """The tag of one that is made for its gods, besides those that name them."""
    rival_branches: tuple[tuple[str, ...], ...]
    """One branch of each group is missing from a game."""
    gateways: tuple[Gateway, ...]
    walls: dict[str, str]
    """What rock becomes, by branch."""
    shore_percent: Callable[[int], int]
    """The chance that one dry neighbour makes deep water shallow, by absolute depth."""


_FIRST = BuilderTraits(
    tries=20,
    not_by_depth=frozenset({"unrand", "place_unique", "pan", "bazaar", "layout"}),
    chance_is_a_step=False,
    extras_apart=False,
    portals_by_depth=False,
    special_rooms=True,
    exact_stairs=False,
    fills_pockets=False,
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
    walls={"Dis": "metal_wall", "Crypt": "stone_wall", "Vault": "stone_wall"},
    shore_percent=lambda depth: 84 - 4 * depth,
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
    11: {
        "exact_stairs": True,
        "portal_hatches_become_floor": True,
        "rival_branches": (("Swamp", "Shoals"), ("Snake", "Spider")),
        "walls": {"Dis": "metal_wall", "Crypt": "stone_wall", "Slime": "slimy_wall"},
        "shore_percent": lambda depth: 40,
    },
    13: {"generic_temple": "temple_overflow_generic_{}", "own_temple": "temple_overflow_{}"},
    14: {"extras_apart": True, "portals_by_depth": True},
    15: {"exits_must_connect": True},
    19: {"portal_hatches_become_floor": False},
    26: {"fills_pockets": True},
    27: {"overflow_depths": range(3, 11), "altars_only_overflow": True},
}


def builder_traits(release: Release) -> BuilderTraits:
    return as_of(release.number, _FIRST, _CHANGES)
