"""Rolls and levels as a player of the console game sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from levdes.core.bitboard import Cell
from levdes.engine.game.game import Game
from levdes.engine.game.model.colours import plain_colour
from levdes.engine.roll.result import OUTSIDE, Item, Monster, Roll
from levdes.engine.roll.transporter_ends import transporter_ends
from levdes.engine.specs.monsters import random_monster
from levdes.pictures.looks import feature_look, item_look
from levdes.pictures.picture import BLANK, Look, Picture

if TYPE_CHECKING:
    from levdes.engine.state.level import Level

_RANDOM_GLYPHS = {random_monster(glyph).name: glyph for glyph in "098"}


def monster_look(monster: Monster, game: Game, drawn: bool = True) -> Look:
    """A random monster that is not `drawn` has the glyph by which authors know it."""
    spec = monster.spec
    look = Look(_RANDOM_GLYPHS.get(spec.name, "0"), "lightred")
    if monster.kind and (drawn or not spec.random):
        kind = game.monster_look(monster.kind)
        look = Look(kind.glyph, kind.colour)
    return tinted(look, spec.colour or "")


def terrain_looks(
    palette: Sequence[str], game: Game, branch_name: str, settings: Mapping[str, str]
) -> list[Look]:
    """A look for each feature of a palette. Floor and rock take the colours of their level."""
    branch = game.branch(branch_name)
    local = {
        "floor": settings.get("lfloorcol") or (branch.floor_colour if branch else ""),
        "rock_wall": settings.get("lrockcol") or (branch.rock_colour if branch else ""),
    }
    features = map(game.feature, palette)
    return [
        BLANK if f.name == OUTSIDE else tinted(feature_look(f), local.get(f.name, ""))
        for f in features
    ]


def tinted(look: Look, colour: str) -> Look:
    """To the game, black means no colour of its own."""
    if colour in ("", "black"):
        return look
    return look._replace(colour=plain_colour(colour, look.colour))


def roll_picture(roll: Roll, game: Game, drawn: bool = True) -> Picture:
    looks = terrain_looks(roll.palette, game, roll.place.partition(":")[0], roll.settings)
    ground = Picture.of_cells(roll.width, map(looks.__getitem__, roll.ground))
    ends = transporter_ends(roll).items()
    ground = ground.painted({cell: feature_look(game.feature(name)) for cell, name in ends})
    monsters = roll.monsters_inside if drawn else roll.monsters
    return _furnished(ground, roll.colours, roll.items, monsters, game, drawn)


def level_picture(level: "Level", game: Game, drawn: bool = True) -> Picture:
    """All of a level, but for the solid rock that no player could see."""
    # A plain `render` has no use for this.
    from levdes.engine.state.level import BOARD, WIDTH

    looks = terrain_looks(level.palette, game, level.place.branch, level.settings)
    cells = list(map(looks.__getitem__, level.ground))
    seen = BOARD.grow(level.where(lambda name: game.feature(name).glyph not in "# "))
    for x, y in BOARD.cells(level.cells_of("rock_wall", "permarock_wall") & ~seen):
        cells[y * WIDTH + x] = BLANK
    items = [item for pile in level.items.values() for item in pile]
    ground = Picture.of_cells(WIDTH, cells)
    return _furnished(ground, level.colours, items, level.monsters.values(), game, drawn)


def _furnished(
    ground: Picture,
    colours: Mapping[Cell, str],
    items: Sequence[Item],
    monsters: Iterable[Monster],
    game: Game,
    drawn: bool,
) -> Picture:
    looks = {cell: tinted(ground.at(cell), colour) for cell, colour in colours.items()}
    for item in reversed(items):
        # Stairs, altars and the like show through what lies on them.
        if ground.at((item.x, item.y)).glyph not in "<>_\\":
            looks[item.x, item.y] = item_look(item.spec)
    looks.update({(m.x, m.y): monster_look(m, game, drawn) for m in monsters})
    return ground.painted(looks)


def glyph_picture(roll: Roll, game_view: Picture) -> Picture:
    """The file's glyphs after the transforms, each in the colour of what it became."""
    return Picture(
        tuple(
            tuple(Look(shown(glyph), look.colour) for glyph, look in zip(text, row, strict=True))
            for text, row in zip(roll.rows, game_view.rows, strict=False)
        )
    )


def shown(glyph: str) -> str:
    """The game reads a map byte by byte, and a byte outside ASCII is no whole character."""
    return glyph if " " <= glyph <= "~" else "?"
