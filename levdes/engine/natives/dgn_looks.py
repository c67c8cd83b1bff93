"""Natives for how a level looks and what its features are called."""

from typing import Any

from levdes.engine.game.model.colours import COLOURS
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, native, whole
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.natives.dgn_grid import cell_at, known_feature
from levdes.engine.natives.feature_numbers import feature_of
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.looks import parse_colours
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
            "reset_feature_name_for",
        )
    ),
)


def _colour(ctx: RollContext, value: Any) -> str:
    if isinstance(value, int | float):
        return COLOURS[whole(value) % len(COLOURS)]
    return ctx.parse(parse_colours, str(value)).options[0]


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
    _set_look(ctx, "lfloortile", tile)


@native("dgn.change_rock_tile")
def change_rock_tile(ctx: RollContext, tile: str) -> None:
    _set_look(ctx, "lrocktile", tile)


@native("dgn.get_floor_colour")
def floor_colour(ctx: RollContext) -> str:
    usual = ctx.game.branches[ctx.state.place.branch].floor_colour
    return level_of(ctx).settings.get("lfloorcol", usual)


@native("dgn.get_rock_colour")
def rock_colour(ctx: RollContext) -> str:
    usual = ctx.game.branches[ctx.state.place.branch].rock_colour
    return level_of(ctx).settings.get("lrockcol", usual)


@native("dgn.colour_at")
def colour_at(ctx: RollContext, x: int, y: int, colour: Any) -> str:
    colours, cell = level_of(ctx).colours, cell_at(x, y)
    if colour is not None:
        colours[cell] = _colour(ctx, colour)
    if colours.get(cell) == "black":
        del colours[cell]
    return colours.get(cell, "black")


@native("dgn.floor_halo")
def floor_halo(ctx: RollContext, feature: str, colour: Any) -> None:
    level = level_of(ctx)
    halo = BOARD.grow(level.cells_of(known_feature(ctx, feature))) & level.cells_of("floor")
    level.colours.update(dict.fromkeys(BOARD.cells(halo), _colour(ctx, colour)))


def _declare_tile_change(name: str, layer: str) -> None:
    @native(f"dgn.{name}")
    def change(ctx: RollContext, x: int, y: int, tile: str | None) -> None:
        tiles, cell = level_of(ctx).tiles, cell_at(x, y)
        others = {key: value for key, value in tiles.get(cell, {}).items() if key != layer}
        tiles[cell] = others | ({layer: tile} if tile else {})


_declare_tile_change("tile_feat_changed", "tile")
_declare_tile_change("tile_floor_changed", "ftile")


@native("dgn.set_feature_desc_short")
def rename_feature(ctx: RollContext, usual: str, name: str) -> None:
    """Old games name the feature by its description, which is mostly its name with spaces."""
    renamed = {usual.lower().replace(" ", "_"): from_bytes(name)}
    level_of(ctx).feature_names.update(renamed)
    if ctx.drafts:
        ctx.drafts[0].feature_names.update(renamed)


@native("dgn.feature_desc")
def describe(ctx: RollContext, feature: Any, article: Any, stop: bool) -> str:
    name = feature_of(ctx, feature)
    return _phrase(level_of(ctx).feature_names.get(name, name.replace("_", " ")), article, stop)


@native("dgn.feature_desc_at")
def describe_at(ctx: RollContext, x: int, y: int, article: Any, stop: bool) -> str:
    level = level_of(ctx)
    for marker in level.markers.get((x, y), ()):
        if isinstance(words := marker.properties.get("desc"), str):
            return _phrase(words, article, stop)
    return describe(ctx, level.feature_at(*cell_at(x, y)), article, stop)


def _phrase(words: str, article: Any, stop: bool) -> str:
    if article in ("The", "the", "A", "a"):
        first, _, rest = words.partition(" ")
        noun = rest if first.lower() in ("a", "an", "the") else words
        words = f"{article}{'n' * (len(article) == 1 and noun[:1] in 'aeiou')} {noun}"
    return words + "." * stop
