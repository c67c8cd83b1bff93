"""Natives for how a level looks and what its features are called."""

from typing import Any

from levdes.engine.game.model.colours import COLOURS
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, native, whole
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import check_name, inner_cell
from levdes.engine.natives.dgn_grid import cell_at, known_feature
from levdes.engine.natives.feature_numbers import feature_of
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import BOARD

# levdes shows no long descriptions, and writes no notes about where an item came from.
declare_answers(
    "dgn",
    dict.fromkeys(
        (
            "set_feature_desc_long",
            "set_feature_quote",
            "set_level_type_name",
            "set_level_type_name_abbrev",
            "set_level_type_origin",
        )
    ),
)


def _colour(ctx: RollContext, value: Any, *, may_be_black: bool = False) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return COLOURS[whole(value) % len(COLOURS)]
    if not isinstance(value, str):
        raise LuaError(f"a colour is a name or a number, not {ctx.lua.values.type_of(value)}")
    if value not in ctx.lua.colours and not value.isdecimal():
        check_name(ctx, "colour", value)
    if value == "black" and not may_be_black:
        raise LuaError("the game does not let floor or rock be black")
    return value


def _tile(ctx: RollContext, name: str) -> str:
    check_name(ctx, "terrain_tile", name, "tile")
    return name


def _set_look(ctx: RollContext, setting: str, value: str) -> None:
    """The running map takes the setting too, so that a roll by itself shows it."""
    level_of(ctx).settings[setting] = value
    if ctx.drafts:
        ctx.drafts[0].settings[setting] = value


@native("dgn.change_floor_colour")
def change_floor_colour(ctx: RollContext, colour: Any) -> None:
    _set_look(ctx, "lfloorcol", _colour(ctx, colour))


@native("dgn.change_rock_colour")
def change_rock_colour(ctx: RollContext, colour: Any) -> None:
    _set_look(ctx, "lrockcol", _colour(ctx, colour))


@native("dgn.change_floor_tile")
def change_floor_tile(ctx: RollContext, tile: str) -> None:
    _set_look(ctx, "lfloortile", _tile(ctx, tile))


@native("dgn.change_rock_tile")
def change_rock_tile(ctx: RollContext, tile: str) -> None:
    _set_look(ctx, "lrocktile", _tile(ctx, tile))


@native("dgn.get_floor_colour")
def floor_colour(ctx: RollContext) -> str:
    usual = ctx.game.branches[ctx.state.place.branch].floor_colour
    return level_of(ctx).settings.get("lfloorcol", usual)


@native("dgn.get_rock_colour")
def rock_colour(ctx: RollContext) -> str:
    usual = ctx.game.branches[ctx.state.place.branch].rock_colour
    return level_of(ctx).settings.get("lrockcol", usual)


@native("dgn.colour_at")
def colour_at(ctx: RollContext, x: int, y: int, *colour: Any) -> str:
    colours, cell = level_of(ctx).colours, inner_cell(x, y)
    if colour:
        colours[cell] = _colour(ctx, colour[0], may_be_black=True)
    if colours.get(cell) == "black":
        del colours[cell]
    return colours.get(cell, "black")


@native("dgn.floor_halo")
def floor_halo(ctx: RollContext, feature: str, colour: str, tile: str) -> None:
    _tile(ctx, tile)
    level = level_of(ctx)
    halo = BOARD.grow(level.cells_of(known_feature(ctx, feature))) & level.cells_of("floor")
    level.colours.update(dict.fromkeys(BOARD.cells(halo), _colour(ctx, colour)))


def _declare_tile_change(name: str, layer: str) -> None:
    @native(f"dgn.{name}")
    def change(ctx: RollContext, x: int, y: int, *given: str | None) -> None:
        if not given:
            raise LuaError(f"{name} takes a tile, or nil for none")
        tiles, cell, tile = level_of(ctx).tiles, inner_cell(x, y), given[0]
        others = {key: value for key, value in tiles.get(cell, {}).items() if key != layer}
        tiles[cell] = others | ({layer: _tile(ctx, tile)} if tile is not None else {})


_declare_tile_change("tile_feat_changed", "tile")
_declare_tile_change("tile_floor_changed", "ftile")


@native("dgn.reset_feature_name_for")
def reset_feature_name(ctx: RollContext, x: int, y: int, feature: str) -> None:
    """The name stays as the vault gave it."""
    inner_cell(x, y)


@native("dgn.set_feature_desc_short")
def rename_feature(ctx: RollContext, usual: str, name: str) -> None:
    """Old games name the feature by its description, which is mostly its name with spaces."""
    renamed = {usual.lower().replace(" ", "_"): from_bytes(name)}
    level_of(ctx).feature_names.update(renamed)
    if ctx.drafts:
        ctx.drafts[0].feature_names.update(renamed)


@native("dgn.feature_desc")
def describe(ctx: RollContext, feature: int, article: Any, stop: bool) -> str:
    return _describe(ctx, feature_of(ctx, feature), article, stop)


def _describe(ctx: RollContext, name: str, article: Any, stop: bool) -> str:
    return _phrase(level_of(ctx).feature_names.get(name, name.replace("_", " ")), article, stop)


@native("dgn.feature_desc_at")
def describe_at(ctx: RollContext, x: int, y: int, article: Any, stop: bool) -> str:
    level = level_of(ctx)
    for marker in level.markers.get((x, y), ()):
        if isinstance(words := marker.properties.get("desc"), str):
            return _phrase(words, article, stop)
    return _describe(ctx, level.feature_at(*cell_at(x, y)), article, stop)


def _phrase(words: str, article: Any, stop: bool) -> str:
    if article in ("The", "the", "A", "a"):
        first, _, rest = words.partition(" ")
        noun = rest if first.lower() in ("a", "an", "the") else words
        words = f"{article}{'n' * (len(article) == 1 and noun[:1] in 'aeiou')} {noun}"
    return words + "." * stop
