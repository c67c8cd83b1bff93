"""The tile of an item. It is drawn as if identified, since the author knows what it is."""

from levdes.engine.game.model.tile_choices import tile_name
from levdes.engine.specs.items import ItemSpec
from levdes.engine.tiles.cpp_function import follow
from levdes.engine.tiles.tile_sheet import Combine, Load, Recipe, TileSheet
from levdes.engine.tiles.tileset import TilePicture, Tileset, tile_in

# The tile of any item of a class, by the names that it has had.
_OF_CLASS = {
    "potion": "potion_offset",
    "scroll": "scroll",
    "wand": "wand_offset",
    "ring": "ring_normal_offset",
    "amulet": "amu_normal_offset",
    "jewellery": "ring_normal_offset",
    "staff": "staff_offset",
    "rod": "rod",
    "book": "book book_offset book_paper_offset",
    "orb": "orb",
    "rune": "misc_rune_of_zot",
    "gem": "gem_generic",
    "bauble": "bauble_flux",
    "food": "food_ration",
    "corpse": "food_bone_humanoid food_bone",
}
_OF_FIRST_WORD = {"manual": "book_manual", "parchment": "parchment_low"}
_LABELLED = ("potion", "scroll", "wand", "ring", "amulet", "staff", "rod")
_USUAL_GOLD = 15


def item_tile(tileset: Tileset, spec: ItemSpec, chance: int) -> TilePicture:
    """`chance` is a large random number, which picks among variants."""
    sheet, name, modifiers = tileset.items, spec.name.lower(), dict(spec.modifiers)
    if (own := sheet.numbers.get(modifiers.get("tile:", "").lower())) is not None:
        return tile_in(sheet, own)
    if artefact := tileset.choices["artefacts"].get(name.replace("'", "")):
        path, outlined = artefact
        recipe: Recipe = (Load((path,)), "outline") if outlined else (Load((path,)),)
        return TilePicture(path.rpartition("/")[2], recipe)
    for candidate in _candidates(tileset, spec):
        if (tile := sheet.numbers.get(candidate)) is not None:
            if "randart" in modifiers or spec.ego not in ("", "none"):
                tile = sheet.varied(tile, "randart" if "randart" in modifiers else "runed")
            return _on_its_class(sheet, tile, spec.category, chance)
    return placeholder(tileset, f"unseen_{spec.category}", "unseen_item")


def _on_its_class(sheet: TileSheet, tile: int, category: str, chance: int) -> TilePicture:
    """The tile of an identified potion or ring is only a label, to go over one of its class."""
    looks = (sheet.numbers.get(name) for name in _OF_CLASS.get(category, "").split())
    look = next((look for look in looks if look is not None), None)
    own = tile_in(sheet, tile)
    if look is None:
        return own
    any_of_class = tile_in(sheet, look, sheet.variant(look, chance))
    if look == tile:
        return any_of_class
    if category in _LABELLED:
        return own._replace(recipe=(*own.recipe, Combine("under", any_of_class.recipe)))
    return own


def placeholder(tileset: Tileset, *names: str) -> TilePicture:
    """The game's own sign for a thing that the player has sensed but not seen."""
    for sheet in (tileset.items, tileset.monsters):
        for name in names:
            if name in sheet.numbers:
                return tile_in(sheet, sheet.numbers[name])._replace(is_placeholder=True)
    return TilePicture("", (), is_placeholder=True)


def _candidates(tileset: Tileset, spec: ItemSpec) -> list[str]:
    name, choices = spec.name.lower(), tileset.choices
    if spec.category == "gold":
        run = follow(choices["functions"]["gold"], {"item.quantity": spec.quantity or _USUAL_GOLD})
        return [f"gold{spec.quantity or 0:02}", tile_name(str(run.result)), "gold"]
    if spec.category == "corpse" and name.endswith(" corpse"):
        row = choices["monsters"].get(name.removesuffix(" corpse"))
        kinds = (row["member"], row["species"], row["genus"]) if row else ()
        return [*(f"corpse_{kind}" for kind in kinds), "unseen_corpse"]
    usual = choices["items"].get(name, "")
    first_word = name.removeprefix("random ").partition(" ")[0]
    branded = [f"{usual}_{spec.ego}"] if spec.category == "missile" else []
    of_class = _OF_CLASS.get(spec.category, "").split()
    return [*branded, usual, _OF_FIRST_WORD.get(first_word, ""), *of_class]
