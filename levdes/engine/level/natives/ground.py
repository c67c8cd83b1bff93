"""Natives that read and change the level's terrain and the flags of its cells."""

from typing import Any

from levdes.engine.bitboard import Cell
from levdes.engine.level.model import BOARD, HEIGHT, INSIDE, WIDTH, holds, on_level, rectangle
from levdes.engine.level.workshop import level_of
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.natives.features import feature_number, feature_of
from levdes.engine.lua.play import Play
from levdes.engine.roll.result import OUTSIDE

_MASK_BITS = {
    0x01: "vault",
    0x02: "no_item_gen",
    0x04: "no_monster_gen",
    0x08: "no_pool_fixup",
    0x20: "no_wall_fixup",
    0x40: "opaque",
    0x80: "no_trap_gen",
}

declare_answers(
    "dgn",
    {
        "builder_bounds": (WIDTH, HEIGHT),
        "seen_destroy_feat": False,
        "seen_replace_feat": False,
        "apply_tide": None,
        "br_has_shops": True,
        "br_has_uniques": True,
    },
)


def cell_at(x: int, y: int) -> Cell:
    if not on_level((x, y)):
        raise LuaError(f"the point ({x},{y}) is off the level")
    return x, y


def known_feature(play: Play, value: Any) -> str:
    name = feature_of(play, value)
    if not feature_number(play, name):
        raise LuaError(f"no feature is called '{name}'", None, "unknown-name", "bad-name")
    return name


@native("dgn.in_bounds")
def in_bounds(play: Play, x: int, y: int) -> bool:
    return holds(INSIDE, (x, y))


@native("dgn.distance")
def distance(play: Play, x: int, y: int, other_x: int, other_y: int) -> int:
    """Squared, as in the game."""
    return (x - other_x) ** 2 + (y - other_y) ** 2


@native("dgn.grid")
def grid(play: Play, x: int, y: int, feature: Any) -> int:
    level, cell = level_of(play), cell_at(x, y)
    if feature is not None and feature_number(play, name := feature_of(play, feature)):
        level.set_feature(cell, name)
    return feature_number(play, level.feature_at(x, y))


@native("dgn.terrain_changed")
def terrain_changed(play: Play, x: int, y: int, feature: Any) -> None:
    """The game moves what stood on a cell that turns solid. Here it is lost."""
    level, cell = level_of(play), cell_at(x, y)
    name = OUTSIDE if feature is None else feature_of(play, feature)
    if feature_number(play, name):
        level.set_feature(cell, name)
        if play.game.feature(name).solid:
            level.monsters.pop(cell, None)
            level.items.pop(cell, None)


@native("dgn.fill_grd_area")
def fill_area(play: Play, x1: int, y1: int, x2: int, y2: int, feature: Any) -> None:
    left, right = sorted(min(max(x, 1), WIDTH - 2) for x in (x1, x2))
    top, bottom = sorted(min(max(y, 1), HEIGHT - 2) for y in (y1, y2))
    cells = rectangle(left, top, right - left + 1, bottom - top + 1)
    level_of(play).fill(cells, known_feature(play, feature))


@native("dgn.fixup_stairs")
def fixup_stairs(play: Play, up: str, down: str) -> None:
    level, kind_of = level_of(play), play.game.feature
    ups = level.where(lambda name: kind_of(name).kind in ("stair_up", "hatch_up"))
    downs = level.where(lambda name: kind_of(name).kind in ("stair_down", "hatch_down"))
    for cells, name in ((ups, up), (downs, down)):
        if feature_number(play, name):
            level.fill(cells, name)


@native("dgn.is_passable")
def is_passable(play: Play, x: int, y: int) -> bool:
    return play.game.feature(level_of(play).feature_at(*cell_at(x, y))).walkable


@native("dgn.count_disconnected_zones")
def count_zones(play: Play) -> int:
    from levdes.engine.level.connectivity import zones  # few maps ask, and every run loads this

    return len(zones(level_of(play), play.game))


@native("dgn.place_transporter")
def place_transporter(play: Play, x: int, y: int, to_x: int, to_y: int) -> None:
    level_of(play).add_transporter(cell_at(x, y), cell_at(to_x, to_y))


def _masks(bits: int) -> list[str]:
    return [name for bit, name in _MASK_BITS.items() if bits & bit]


@native("dgn.in_vault")
def in_vault(play: Play, x: int, y: int, bits: int = 1) -> bool:
    return any(holds(level_of(play).mask(name), cell_at(x, y)) for name in _masks(bits))


@native("dgn.set_map_mask")
def set_mask(play: Play, x: int, y: int, bits: int = 1) -> bool:
    level = level_of(play)
    level.masks.update({m: level.mask(m) | BOARD.bit(cell_at(x, y)) for m in _masks(bits)})
    return True


@native("dgn.unset_map_mask")
def unset_mask(play: Play, x: int, y: int, bits: int = 1) -> bool:
    level = level_of(play)
    level.masks.update({m: level.mask(m) & ~BOARD.bit(cell_at(x, y)) for m in _masks(bits)})
    return False


@native("dgn.fprop_at")
def has_property(play: Play, x: int, y: int, name: str) -> bool:
    return holds(level_of(play).properties.get(name, 0), (x, y))


@native("dgn.fprop_changed")
def toggle_property(play: Play, x: int, y: int, name: str) -> bool:
    if not in_bounds(play, x, y) or name not in play.game.era.properties:
        return False
    properties = level_of(play).properties
    properties[name] = properties.get(name, 0) ^ BOARD.bit((x, y))
    return True


@native("dgn.layout_type")
def set_layout_type(play: Play, first: Any, second: str | None) -> None:
    """A map may come before the type."""
    level_of(play).layout = second or str(first)


def _declare_layout(name: str, kind: str) -> None:
    @native(f"dgn.layout_{name}")
    def lay_out(play: Play) -> None:
        """The game draws these in C++. Ours are of the same type, not the same shape."""
        from levdes.engine.level.layouts.kinds import draw_layout

        play.lacks(f"dgn.layout_{name}")
        level = level_of(play)
        level.layout = kind
        draw_layout(level, play.game, play.dice)


for _name, _kind in {
    "basic": "rooms",
    "bigger_room": "open",
    "chaotic_city": "city",
    "shoals": "shoals",
    "swamp": "swamp",
}.items():
    _declare_layout(_name, _kind)
