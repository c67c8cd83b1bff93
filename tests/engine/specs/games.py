"""Games with a few names each, standing in for the releases that differ."""

import pytest

from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import Folder
from levdes.engine.game.model.monster_kind import MonsterKind
from levdes.engine.game.names import NameList
from levdes.engine.game.readers.load import read_table
from levdes.engine.specs.base import SpecError

_CLASSES = {
    "weapon": ["club", "long sword", "shortbow", "quick blade"],
    "armour": ["robe", "cloak", "tower shield", "pair of boots"],
    "missile": ["dart", "javelin"],
    "potion": ["potion of curing"],
    "book": ["book of flames"],
}
_MONSTERS = {
    "orc": {},
    "orc priest": {},
    "hydra": {},
    "Sigmund": {},
    "rat": {"uses_items": False},
    "wraith": {"leaves_corpse": False},
    "bear": {"can_spawn": False},
    "slug": {"boneless": True},
    "ghoul": {"never_zombie": True},
    "zombie": {"uses_items": False},
    "very ugly thing": {},
    "red draconian": {},
    "draconian knight": {},
    "dancing weapon": {"uses_items": False},
}
_NAMES = {
    **_CLASSES,
    "item": [name for names in _CLASSES.values() for name in names],
    "monster": [name.lower() for name in _MONSTERS],
    "weapon_ego": ["flaming", "speed", "pain"],
    "armour_ego": ["flying", "reflection", "fire_resistance"],
    "missile_ego": ["curare", "silver"],
    "unrand": ["singing sword", 'sword "bloodbane"', "vampire's tooth"],
    "spell": ["throw flame", "blink"],
    "god": ["trog", "the shining one"],
    "ench": ["berserk"],
    "tile": ["wall_hall", "mons_bat"],
    "terrain_tile": ["wall_hall"],
    "monster_tile": ["mons_bat"],
    "trap": ["alarm", "permanent teleport", "web"],
    "shop": ["general", "antique armour"],
    "colour": ["red", "blue", "lightgrey", "fire"],
}


class Release(Game):
    def __init__(self, minor, source=None):
        super().__init__("0.5" if minor <= 5 else "0.6" if minor <= 10 else "modern")
        self.version, self.source = (0, minor), source

    def _table(self, name):
        if name == "spec-words":
            return read_table(Folder(self.source / "dat", self.source), name)
        return None

    def names(self, kind):
        return NameList(frozenset(_NAMES.get(kind) or super().names(kind).names), "full")

    def item_class(self, name):
        return next((kind for kind, names in _CLASSES.items() if name in names), None)

    def monster(self, name):
        for known, traits in _MONSTERS.items():
            if known.lower() == name.lower():
                return MonsterKind(known, "o", "red", "land", **traits)
        return None


def refusal(parser, text, game):
    """The message, and the text from where it points."""
    with pytest.raises(SpecError) as caught:
        parser(text, game)
    return caught.value.message, text[caught.value.offset :]


def unknown(parser, text, game):
    """The one name that is reported, which must stand where its offset says."""
    (name,) = parser(text, game).unknown
    assert text[name.offset :].startswith(name.name.split()[0])
    return name
