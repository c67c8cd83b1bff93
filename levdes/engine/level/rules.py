"""How the level builders of the eras differ."""

from collections.abc import Callable
from typing import NamedTuple

from levdes.engine.game.game import Game


class Gateway(NamedTuple):
    """An entrance that old games put on levels of the main dungeon without a map's DEPTH."""

    feature: str
    tag: str
    depths: range
    one_in: int
    always_at: int = 0


class Rules(NamedTuple):
    tries: int
    """How often a vetoed level is begun again."""
    not_by_depth: frozenset[str]
    """Tags that keep a map from being picked for its DEPTH."""
    chance_is_a_step: bool
    """Every CHANCE is rolled by itself, instead of standing in for a pick by weight."""
    special_rooms: bool
    """The builder makes lairs for Lua to fill, and the Vaults are a city with no rooms by tag."""
    exact_stairs: bool
    """A branch has one exit, and a hell one stair each way, instead of three."""
    fills_pockets: bool
    exits_must_connect: bool
    overflow_depths: range
    """The levels of the dungeon that get the altars which the Temple has no room for."""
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


_RULES_05 = Rules(
    tries=20,
    not_by_depth=frozenset({"unrand", "place_unique", "pan", "bazaar", "layout"}),
    chance_is_a_step=False,
    special_rooms=True,
    exact_stairs=False,
    fills_pockets=False,
    exits_must_connect=False,
    overflow_depths=range(0),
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
_RULES = {
    "0.5": _RULES_05,
    "0.6": _RULES_05._replace(
        tries=50, overflow_depths=range(2, 10), rival_branches=(("Swamp", "Shoals", "Snake"),)
    ),
    "modern": Rules(
        tries=50,
        not_by_depth=frozenset({"unrand", "place_unique", "tutorial"}),
        chance_is_a_step=True,
        special_rooms=False,
        exact_stairs=True,
        fills_pockets=True,
        exits_must_connect=True,
        overflow_depths=range(3, 11),
        generic_temple="temple_overflow_generic_{}",
        own_temple="temple_overflow_{}",
        rival_branches=(("Swamp", "Shoals"), ("Snake", "Spider")),
        gateways=(),
        walls={"Dis": "metal_wall", "Crypt": "stone_wall", "Slime": "slimy_wall"},
        shore_percent=lambda depth: 40,
    ),
}


def rules_of(game: Game) -> Rules:
    return _RULES[game.era.name]
