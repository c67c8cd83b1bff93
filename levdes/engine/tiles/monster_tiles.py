"""The tiles of a monster. Weapons in hand, tentacles' joints and signs of status are left out."""

import re

from levdes.engine.game.model.tile_choices import MonsterRow, tile_name
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.tiles.cpp_function import follow
from levdes.engine.tiles.item_tiles import item_tile, placeholder
from levdes.engine.tiles.tileset import TilePicture, Tileset, tile_in

_UNDEAD = ("zombie", "skeleton", "draugr", "simulacrum", "spectral thing", "bound soul")
_UGLY_COLOURS = ("red", "brown", "green", "cyan", "magenta", "white")
_SLIME_SIZES = ("", "large", "very large", "enormous", "titanic")
_NUMBERS = "one two three four five six seven eight nine ten".split()
_USUAL_HEADS = 5
_SOME_WEAPON = ItemSpec("", "random weapon", category="weapon")


def monster_tiles(tileset: Tileset, spec: MonsterSpec, chance: int) -> tuple[TilePicture, ...]:
    """From the bottom up. `chance` is a large random number, which picks among variants."""
    sheet, name = tileset.monsters, spec.name.lower()
    if (own := sheet.numbers.get(dict(spec.modifiers).get("tile:", "").lower())) is not None:
        return (tile_in(sheet, own, sheet.variant(own, chance)),)
    if name == "dancing weapon":
        weapon = spec.equipment[0].options[0] if spec.equipment else _SOME_WEAPON
        return (item_tile(tileset, weapon, chance),)
    row = tileset.choices["monsters"].get(name) or _renamed(tileset, name)
    base = tileset.choices["monsters"].get(spec.base.lower())
    names = [_undead(tileset, name, base)] if name in _UNDEAD and base else []
    names += [row["tile"], f"mons_{row['member']}"] if row else ["mons_" + name.replace(" ", "_")]
    if row and "tentacle" in name:
        names += [n for n in sheet.numbers if n.startswith(f"mons_{row['member']}")]
    tiles = _draconian_body(tileset, name, base or row, chance)
    found = [sheet.numbers[n] for n in names if n in sheet.numbers and n != "mons_program_bug"]
    if found and not (tiles and name.endswith("draconian")):
        varies = row and row["varies"]
        offset = min(_offset(spec), sheet.count(found[0]) - 1)
        picture = sheet.variant(found[0], chance) if varies else found[0] + offset
        tiles += (tile_in(sheet, found[0], picture),)
    return tiles or (placeholder(tileset, "unseen_monster"),)


def _renamed(tileset: Tileset, name: str) -> MonsterRow | None:
    """A map may write `small abomination` for the game's `abomination_small`."""
    member = "_".join(reversed(name.split()))
    rows = tileset.choices["monsters"].values()
    return next((row for row in rows if row["member"] == member), None)


def _undead(tileset: Tileset, kind: str, living: MonsterRow) -> str:
    """The game finds the zombie's tile first, and derives the other undead from that."""
    zombies = tileset.choices["zombies"]
    genus = next(
        (
            r["genus"]
            for r in tileset.choices["monsters"].values()
            if r["member"] == living["genus"]
        ),
        living["genus"],
    )
    keys = (living["member"], living["species"], living["genus"], genus, f"shape {living['shape']}")
    generic = ["mons_zombie_small", "mons_zombie_large"]
    sizes = next((zombies[key] for key in keys if key in zombies), generic)
    if genus == "hydra":
        return f"mons_{kind.removesuffix(' thing')}_hydra"
    zombie = sizes[-1 if living["large"] else 0]
    body = tileset.choices["functions"].get(kind, "")
    derived = follow(body, {"z_tile": f"TILEP_{zombie.upper()}"}).result
    return zombie if kind == "zombie" else tile_name(str(derived or ""))


def _draconian_body(
    tileset: Tileset, name: str, row: MonsterRow | None, chance: int
) -> tuple[TilePicture, ...]:
    """A draconian with a job is a body of some colour, with the job's tile over it."""
    sheet, colours = tileset.monsters, tileset.choices["draconians"]
    if "draconian" not in name or "draco_base" not in sheet.numbers or not colours:
        return ()
    first = sheet.numbers["draco_base"]
    offsets = [n for n in colours.values() if 0 < n < sheet.count(first)] or [0]
    offset = colours.get(row["member"] if row else "", offsets[chance % len(offsets)])
    return (tile_in(sheet, first, first + offset),)


def _offset(spec: MonsterSpec) -> int:
    """For the tiles whose variants stand for heads, sizes or colours."""
    text = spec.text.lower()
    if "hydra" in text or "slymdra" in text:
        written = re.search(r"(\w{1,9})-headed", text)
        word = written[1] if written else ""
        if word in _NUMBERS:
            return _NUMBERS.index(word)
        return max(int(word) - 1, 0) if word.isdecimal() else _USUAL_HEADS - 1
    if spec.name == "slime creature":
        return max(n for n, size in enumerate(_SLIME_SIZES) if size in text)
    if spec.name.endswith("ugly thing") and spec.colour in _UGLY_COLOURS:
        return _UGLY_COLOURS.index(spec.colour)
    return 0
