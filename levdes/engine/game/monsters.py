"""Kinds of monster, and a guess at the kind from a name when no game says."""

import re
from typing import NamedTuple


class MonsterKind(NamedTuple):
    name: str
    glyph: str
    colour: str  # one of the sixteen
    habitat: str  # land, water, lava, amphibious, amphibious_lava, rock; "unknown" in a guess
    flies: bool = False
    unique: bool = False
    stationary: bool = False
    firewood: bool = False  # a harmless plant, which a player can cut through
    uses_items: bool | None = None  # None in a guess, as are the next two
    can_spawn: bool | None = None
    leaves_corpse: bool | None = None


# Words of a name, by the letter that the game shows for that family.
_FAMILIES = {
    "a brown": "ant formicid",
    "b lightgrey": "bat butterfly bird raven harpy crow",
    "c brown": "centaur yaktaur",
    "d brown": "draconian",
    "e lightred": "elf",
    "f lightgrey": "fungus toadstool mushroom ballistomycete deathcap",
    "g lightgrey": "goblin hobgoblin gnoll boggart dwarf halfling gnome",
    "h brown": "hound jackal wolf warg bear hog dog raiju felid",
    "i green": "spriggan",
    "k lightgreen": "drake",
    "l green": "lizard gecko iguana basilisk newt komodo salamander",
    "m lightblue": "merfolk mermaid siren",
    "n brown": "ghoul necrophage hulk",
    "o lightred": "orc",
    "p lightgrey": "ghost phantom spirit",
    "r brown": "rat quokka porcupine",
    "s cyan": "spider scorpion redback tarantella cockroach centipede mite",
    "t green": "turtle crocodile alligator crab",
    "u lightred": "ugly",
    "v lightgrey": "vortex twister",
    "w red": "worm slug snail leech larva",
    "x lightgrey": "horror abomination",
    "y yellow": "bee wasp hornet moth mosquito fly meliai",
    "z lightgrey": "skeleton skeletal skull",
    "A white": "angel daeva cherub seraph ophan",
    "B darkgrey": "beetle",
    "C lightred": "giant cyclops titan ettin juggernaut",
    "D green": "dragon hydra wyvern",
    "E brown": "elemental",
    "F green": "frog toad bullfrog",
    "G lightgrey": "eye eyeball orb spore",
    "H brown": "minotaur manticore sphinx hippogriff griffon tengu kenku faun satyr",
    "I white": "beast",
    "J green": "jelly ooze slime blob",
    "K brown": "kobold",
    "L lightgrey": "lich revenant",
    "M white": "mummy",
    "N green": "naga nagaraja",
    "O brown": "ogre",
    "P green": "plant bush oklob briar sapling",
    "R red": "rakshasa efreet",
    "S green": "snake adder python mamba anaconda viper serpent moccasin",
    "T brown": "troll",
    "V red": "vampire jiangshi",
    "W lightgrey": "wraith wight shadow spectre spectral eidolon",
    "Y brown": "yak elephant sheep mammoth catoblepas",
    "Z brown": "zombie simulacrum",
    "@ lightgrey": "human wizard necromancer knight guard sentinel warden klown convoker",
    "& red": "pandemonium",
    "1 red": "fiend executioner tzitzimitl",
    "2 red": "balrug cacodemon reaper hellion",
    "3 magenta": "demon ynoxinul neqoxec tormentor",
    "4 red": "devil hellwing",
    "5 red": "imp quasit ufetubus",
    "8 lightgrey": "statue golem",
    "9 lightgrey": "gargoyle",
    "; lightblue": "fish eel jellyfish shark kraken",
    "( cyan": "weapon",
}
_BY_WORD = {word: look.split() for look, words in _FAMILIES.items() for word in words.split()}
_LEADING = ("orc", "elf", "merfolk", "naga", "draconian", "spriggan", "kobold", "vampire")
_FIREWOOD = ("plant", "bush", "fungus", "toadstool", "withered plant", "demonic plant")


def guess_monster(name: str) -> MonsterKind:
    """How to draw a monster that only its name describes. No finding may rest on this."""
    words = re.findall(r"[a-z]+", name.lower())
    # The last word names the family (`ice dragon`), except among folk with jobs (`orc knight`).
    telling = [word for word in words if word in _LEADING] + words[::-1]
    if words and words[-1] in ("zombie", "skeleton", "simulacrum"):
        telling = words[-1:]
    fallback = ["@" if name[:1].isupper() else "m", "lightgrey"]
    glyph, colour = next((_BY_WORD[word] for word in telling if word in _BY_WORD), fallback)
    firewood = name in _FIREWOOD
    stationary = firewood or glyph == "P" or "statue" in words
    return MonsterKind(name, glyph, colour, "unknown", stationary=stationary, firewood=firewood)
