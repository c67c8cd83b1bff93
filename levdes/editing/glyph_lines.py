"""What a map's text says of its glyphs, with nothing rolled."""

from typing import Literal

from levdes.editing.arguments import Argument, arguments_of
from levdes.editing.outline import KEYED
from levdes.editing.reference import ITEM_SLOTS, MONSTER_SLOTS
from levdes.engine.game.game import Game
from levdes.engine.syntax.des_file import MapSource

GlyphRole = Literal["wall", "water", "lava", "plant", "feature", "monster", "item", "varies"]

_SLOTS = {"MONS": MONSTER_SLOTS, "ITEM": ITEM_SLOTS}
_ROLES: dict[str, GlyphRole] = {
    **dict.fromkeys(("SUBST", "NSUBST", "SHUFFLE", "SUBVAULT"), "varies"),
    **dict.fromkeys(("MONS", "KMONS"), "monster"),
    **dict.fromkeys(("ITEM", "KITEM"), "item"),
    "KFEAT": "feature",
}
_RANK = ("varies", "monster", "item", "feature")
_BY_KIND: dict[str, GlyphRole] = {"water": "water", "deep_water": "water", "lava": "lava"}


def definitions(source: MapSource, lines: list[str]) -> dict[str, list[Argument]]:
    """For each glyph, the specs that give it a meaning or change it, in the file's order."""
    found: dict[str, list[Argument]] = {}
    slots = {keyword: iter(glyphs) for keyword, glyphs in _SLOTS.items()}
    for argument in sorted(arguments_of(source, lines), key=lambda each: each.at(0)):
        if argument.keyword in slots:
            glyphs = next(slots[argument.keyword], "")
        elif argument.keyword in KEYED and (value := argument.value()).text:
            glyphs = argument.text[: value.offset - argument.offset].strip()[:-1]
        else:
            is_list = argument.keyword in ("SHUFFLE", "CLEAR")
            glyphs = argument.text.replace("/", "") if is_list else ""
        for glyph in set(glyphs) - {" "}:
            found.setdefault(glyph, []).append(argument)
    return found


def roles(source: MapSource, lines: list[str], game: Game) -> dict[str, GlyphRole]:
    """What each glyph of the rows mostly stands for. Plain floor has no role."""
    defined, found = definitions(source, lines), {}
    for glyph in {chr(byte) for row in source.rows for byte in row.glyphs} - {" "}:
        given = {_ROLES.get(argument.keyword) for argument in defined.get(glyph, ())}
        role = min(filter(None, given), key=_RANK.index, default=None)
        if role := role or _usual_role(glyph, game):
            found[glyph] = role
    return found


def _usual_role(glyph: str, game: Game) -> GlyphRole | None:
    era = game.era
    if glyph in era.random_monster_glyphs or glyph in era.monster_glyphs:
        return "monster"
    if glyph in era.random_item_glyphs:
        return "item"
    feature = game.feature(era.terrain_of(glyph))
    if glyph == "t" and feature.solid:
        return "plant"
    if feature.name == "floor":
        return "feature" if glyph == "@" else None
    return _BY_KIND.get(feature.kind) or ("wall" if feature.name.endswith("_wall") else "feature")
