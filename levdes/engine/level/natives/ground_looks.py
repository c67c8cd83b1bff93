"""Natives for how a level looks and what its features are called."""

from typing import Any

from levdes.engine.game.colours import COLOURS
from levdes.engine.level.model import BOARD
from levdes.engine.level.natives.ground import cell_at, known_feature
from levdes.engine.level.workshop import level_of
from levdes.engine.lua.binding import declare_answers, native, whole
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.natives.features import feature_of
from levdes.engine.lua.play import Play
from levdes.engine.specs.looks import parse_colours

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


def _colour(play: Play, value: Any) -> str:
    if isinstance(value, int | float):
        return COLOURS[whole(value) % len(COLOURS)]
    return play.parse(parse_colours, str(value)).options[0]


def _dress(play: Play, setting: str, value: str) -> None:
    """The running map takes the setting too, so that a roll by itself shows it."""
    level_of(play).settings[setting] = value
    if play.drafts:
        play.drafts[0].settings[setting] = value


@native("dgn.change_floor_colour")
def change_floor_colour(play: Play, colour: Any) -> None:
    _dress(play, "lfloorcol", _colour(play, colour))


@native("dgn.change_rock_colour")
def change_rock_colour(play: Play, colour: Any) -> None:
    _dress(play, "lrockcol", _colour(play, colour))


@native("dgn.change_floor_tile")
def change_floor_tile(play: Play, tile: str) -> None:
    _dress(play, "lfloortile", tile)


@native("dgn.change_rock_tile")
def change_rock_tile(play: Play, tile: str) -> None:
    _dress(play, "lrocktile", tile)


@native("dgn.get_floor_colour")
def floor_colour(play: Play) -> str:
    usual = play.game.branches[play.place.branch].floor_colour
    return level_of(play).settings.get("lfloorcol", usual)


@native("dgn.get_rock_colour")
def rock_colour(play: Play) -> str:
    usual = play.game.branches[play.place.branch].rock_colour
    return level_of(play).settings.get("lrockcol", usual)


@native("dgn.colour_at")
def colour_at(play: Play, x: int, y: int, colour: Any) -> str:
    colours, cell = level_of(play).colours, cell_at(x, y)
    if colour is not None:
        colours[cell] = _colour(play, colour)
    if colours.get(cell) == "black":
        del colours[cell]
    return colours.get(cell, "black")


@native("dgn.floor_halo")
def floor_halo(play: Play, feature: str, colour: Any) -> None:
    level = level_of(play)
    halo = BOARD.grow(level.cells_of(known_feature(play, feature))) & level.cells_of("floor")
    level.colours.update(dict.fromkeys(BOARD.cells(halo), _colour(play, colour)))


def _declare_tile_change(name: str, layer: str) -> None:
    @native(f"dgn.{name}")
    def change(play: Play, x: int, y: int, tile: str | None) -> None:
        tiles, cell = level_of(play).tiles, cell_at(x, y)
        others = {key: value for key, value in tiles.get(cell, {}).items() if key != layer}
        tiles[cell] = others | ({layer: tile} if tile else {})


_declare_tile_change("tile_feat_changed", "tile")
_declare_tile_change("tile_floor_changed", "ftile")


@native("dgn.set_feature_desc_short")
def rename_feature(play: Play, usual: str, name: str) -> None:
    """Old games name the feature by its description, which is mostly its name with spaces."""
    renamed = {usual.lower().replace(" ", "_"): from_bytes(name)}
    level_of(play).feature_names.update(renamed)
    if play.drafts:
        play.drafts[0].feature_names.update(renamed)


@native("dgn.feature_desc")
def describe(play: Play, feature: Any, article: Any, stop: bool) -> str:
    name = feature_of(play, feature)
    return _phrase(level_of(play).feature_names.get(name, name.replace("_", " ")), article, stop)


@native("dgn.feature_desc_at")
def describe_at(play: Play, x: int, y: int, article: Any, stop: bool) -> str:
    level = level_of(play)
    for marker in level.markers.get((x, y), ()):
        if isinstance(words := marker.properties.get("desc"), str):
            return _phrase(words, article, stop)
    return describe(play, level.feature_at(*cell_at(x, y)), article, stop)


def _phrase(words: str, article: Any, stop: bool) -> str:
    if article in ("The", "the", "A", "a"):
        first, _, rest = words.partition(" ")
        noun = rest if first.lower() in ("a", "an", "the") else words
        words = f"{article}{'n' * (len(article) == 1 and noun[:1] in 'aeiou')} {noun}"
    return words + "." * stop
