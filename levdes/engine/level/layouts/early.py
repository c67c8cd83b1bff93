"""How 0.7 and before choose a layout: in C++, by branch and depth. Only a few are maps."""

from collections.abc import Callable
from functools import partial

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.layouts import early_shapes
from levdes.engine.level.layouts.basic import draw_basic, draw_bigger_room
from levdes.engine.level.layouts.city import draw_city
from levdes.engine.level.layouts.pieces import (
    Drawing,
    LayoutChoice,
    draw,
)
from levdes.engine.level.layouts.shoals import draw_shoals
from levdes.engine.level.layouts.swamp import draw_swamp
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import Level
from levdes.engine.versions.layout_traits import layout_traits

Finder = Callable[[str], Summary | None]

_CAVES = LayoutChoice("caves", None, (early_shapes.draw_caves,))
_CITY = LayoutChoice("city", None, (draw_city,))
_ROOMS = LayoutChoice("rooms", None, (early_shapes.draw_chained_rooms,))
_BASIC = LayoutChoice("basic", None, (draw_basic,))


def pick_early_layout(
    game: Game, place: Place, primary: frozenset[str] | None, named: Finder, dice: Dice
) -> LayoutChoice:
    """`primary` has the tags of the vault that the level is built around."""
    branch = place.branch
    if branch == "Swamp":
        return LayoutChoice("swamp", None, (draw_swamp,))
    if branch in ("Shoal", "Shoals"):
        return LayoutChoice("shoals", None, (draw_shoals,))
    if primary is not None:
        metal_city = LayoutChoice("city", None, (partial(draw_city, only_wall="metal_wall"),))
        return metal_city if "dis" in primary else _ROOMS
    if branch == "Pan":
        return _any_plan(named, dice)
    lair_caves = branch == "Lair" and layout_traits(game.release).lair_caves and dice.chance(1, 3)
    if branch in ("Hive", "Slime", "Orc") or lair_caves:
        return _CAVES
    if branch == "Dis":
        return _map_or(_CITY, "layout_city", "city", named)
    if branch in ("Vault", "Vaults"):
        return _any_city(named, dice)
    return _by_depth(game.absolute_depth(place) - 1, named, dice)


def _by_depth(danger: int, named: Finder, dice: Dice) -> LayoutChoice:
    if 7 < danger < 23 and dice.chance(1, 16):
        return _CAVES
    if 7 < danger < 23 and dice.chance(1, 16):
        return LayoutChoice("open", None, (draw_bigger_room,))
    if 2 < danger < 23 and dice.chance(1, 3):
        return _any_plan(named, dice)
    if dice.chance(1, 3):
        return _BASIC
    if dice.chance(1, 7):
        alone = LayoutChoice("roguey", None, (early_shapes.draw_roguey,))
        return alone if dice.chance(1, 2) else _then(alone, draw_basic)._replace(kind="basic")
    return _any_city(named, dice) if danger > 13 and dice.chance(1, 8) else _BASIC


def _any_city(named: Finder, dice: Dice) -> LayoutChoice:
    if dice.chance(1, 3):
        return _map_or(_CITY, "layout_city", "city", named)
    return _then(_CITY, _harden_walls)


def _any_plan(named: Finder, dice: Dice) -> LayoutChoice:
    rooms = _map_or(_ROOMS, "layout_rooms", "rooms", named)
    plans = (
        _map_or(rooms, "layout_forbidden_donut", "open", named),
        _map_or(rooms, "layout_cross", "cross", named),
        _map_or(rooms, "layout_big_octagon", "open", named),
        _CITY,
        LayoutChoice("misc", None, (early_shapes.draw_tangle,)),
        rooms,
    )
    return _then(plans[dice.weighted((9, 9, 9, 9, 1, 71))], _harden_walls)


def _map_or(otherwise: LayoutChoice, name: str, kind: str, named: Finder) -> LayoutChoice:
    """The C++ asks for these maps by name. An earlier game draws the same by itself."""
    found = named(name)
    return LayoutChoice(kind, found) if found else otherwise


def _then(layout: LayoutChoice, drawing: Drawing) -> LayoutChoice:
    return layout._replace(drawings=(*layout.drawings, drawing))


def _harden_walls(level: Level, game: Game, dice: Dice) -> None:
    if dice.chance(1, 20):
        wall = "metal_wall" if dice.chance(1, 3) else "stone_wall"
        draw(level, level.cells_of("rock_wall"), wall)
