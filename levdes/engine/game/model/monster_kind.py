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
    boneless: bool = False
    never_zombie: bool = False
    species: str = ""  # the kind whose corpse it leaves
    makes_zombie: bool = True  # these two by the rules since 0.31
    makes_spectre: bool = True
    immune_to: tuple[str, ...] = ()  # enchantments, as a vault names them


# Words of a name, by the letter that the game shows for that family, and its usual colour.
_FAMILIES = {
    "a brown": "formicid myrmidon",
    "b lightgrey": "bat butterfly bird raven crow shrike bennu",
    "c brown": "centaur yaktaur faun satyr",
    "d brown": "draconian",
    "e lightred": "elf",
    "f green": "mushroom deathcap mangrove thorn",
    "g lightgrey": "goblin hobgoblin gnoll boggart dwarf halfling gnome",
    "h brown": "hound jackal wolf warg bear hog dog raiju felid monkey",
    "i green": "spriggan",
    "k lightgreen": "drake lindwurm",
    "l green": "lizard gecko iguana basilisk newt komodo wyvern",
    "m lightred": "merfolk mermaid siren nymph",
    "n brown": "ghoul necrophage hulk wretch body husk",
    "o lightred": "orc",
    "p lightgrey": "human wizard necromancer knight guard sentinel warden klown convoker preserver"
    " shapeshifter demigod arcanist",
    "r brown": "rat quokka porcupine echidna",
    "s cyan": "spider scorpion redback tarantella centipede mite crawler broodmother culicivora",
    "t green": "turtle crocodile alligator crab",
    "u lightred": "ugly",
    "v lightgrey": "vortex twister wisp",
    "w red": "worm slug snail leech larva tentacle",
    "x lightgrey": "worldbinder zyme bunyip",
    "y yellow": "bee wasp hornet moth mosquito fly meliai",
    "z lightgrey": "skeletal skull toe wight champion cob revenant",
    "A white": "angel daeva cherub seraph servitor",
    "B brown": "beetle ant cockroach scarab radroach weaver",
    "C lightred": "giant cyclops titan ettin juggernaut",
    "D green": "dragon hydra",
    "E brown": "elemental",
    "F green": "frog toad bullfrog",
    "G lightgrey": "eye eyes eyeball brain ophan",
    "H brown": "minotaur manticore sphinx hippogriff griffon kenku harpy witch jorogumo",
    "J green": "jelly ooze slime blob endoplasm rockslime",
    "K brown": "kobold",
    "L lightgrey": "lich",
    "M white": "mummy",
    "N green": "naga nagaraja salamander",
    "O brown": "ogre oni thunderhulk",
    "P green": "plant bush oklob briar sapling fungus toadstool ballistomycete",
    "Q brown": "tengu",
    "R red": "rakshasa efreet wendigo eleionoma dryad",
    "S green": "snake adder python mamba anaconda viper serpent moccasin eel",
    "T brown": "troll",
    "V red": "vampire jiangshi",
    "W white": "wraith shadow spectre eidolon ghost phantom phantasmal spirit",
    "X lightgrey": "horror abomination kraken starspawn monstrosity mass",
    "Y brown": "yak elephant hellephant sheep mammoth catoblepas beast apis",
    "Z brown": "zombie skeleton simulacrum spectral draugr",
    "& red": "pandemonium",
    "* lightgrey": "orb spore soul star lightning",
    "1 red": "fiend executioner tzitzimitl",
    "2 red": "balrug cacodemon reaper hellion tormentor lorocyproca",
    "3 magenta": "demon ynoxinul neqoxec sixfirhy eater",
    "4 red": "devil hellwing spawn",
    "5 red": "imp quasit ufetubus",
    "6 lightgrey": "demonspawn",
    "8 lightgrey": "statue pillar spire dummy obelisk",
    "9 lightgrey": "gargoyle golem peacekeeper ushabti saltling nargun",
    "; lightblue": "fish goldfish jellyfish shark tome",
    "( cyan": "weapon",
}
_BY_WORD = {word: look.split() for look, words in _FAMILIES.items() for word in words.split()}
_WORDS_BY_TINT = {
    "blue": "water blue shadow azure",
    "green": "green swamp priest",
    "cyan": "iron knight storm",
    "red": "fire red hell lava crimson",
    "magenta": "wizard mage sorcerer necromancer conjurer purple",
    "yellow": "yellow golden gold warrior sun",
    "white": "white ice pearl",
    "lightblue": "frost electric",
    "lightcyan": "air quicksilver",
}
_TINTS = {word: tint for tint, words in _WORDS_BY_TINT.items() for word in words.split()}
# Monsters that vaults often use and whose names mislead, as recent releases draw them.
_NAMES_BY_LETTER = {
    "&": "asmodeus, cerebov, dispater, ereshkigal, geryon, gloorx vloq, lom lobon, mnoleg",
    "*": "lurking horror",
    "1": "hell sentinel, ignacio",
    "2": "blizzard demon, green death, hell beast, shadow demon, sin beast",
    "4": "orange demon",
    "9": "crystal guardian",
    "C": "antaeus, polyphemus, tainted leviathan",
    "D": "serpent of hell, xtahua",
    "L": "boris, halazid warlock",
    "M": "khufu, menkaure",
    "V": "jory, vampire knight",
    "X": "orb guardian",
    "e": "dowan, duvessa, fannar",
    "g": "crazy yiuf, grum, ijyb, robin",
    "l": "komodo dragon",
    "o": "nergalle, saint roka, urug",
    "x": "small abomination, unseen horror",
}
_NAMES_BY_COLOUR = {
    "blue": "black bear, black mamba, deep elf knight, dire elephant, iguana, naga warrior,"
    " phantom, rime drake, steam dragon",
    "green": "bog body, crystal guardian, death knight, elephant, harpy, spectral thing,"
    " tentacled monstrosity, wight",
    "cyan": "gnoll sergeant, hell hound, merfolk siren, skeletal warrior, tengu warrior,"
    " vault guard",
    "red": "flayed ghost, ghoul, manticore, mummy priest, profane servitor, yaktaur",
    "magenta": "basilisk, boggart, catoblepas, ghost moth, obsidian statue, orb spider, revenant,"
    " shadow, shadow dragon, tzitzimitl, unseen horror",
    "brown": "bush, eidolon, ettin, hell sentinel, hobgoblin, killer bee, swamp dragon,"
    " swamp drake, water moccasin",
    "lightgrey": "anaconda, bone dragon, dancing weapon, executioner, fungus, mummy, reaper,"
    " skeleton, smoke demon, sphinx, spriggan, stone giant, ugly thing, wolf, wraith",
    "lightblue": "azure jelly, blizzard demon, deep elf annihilator, freezing wraith, ice beast,"
    " ice statue, jumping spider, polar bear, simulacrum, storm dragon",
    "lightgreen": "adder, blink frog, curse toe, great orb of eyes, hydra, oklob plant,"
    " orc high priest, phantasmal warrior, river rat, wyvern",
    "lightcyan": "acid blob, ancient champion, electric eel, orc warlord, raiju, spark wasp,"
    " titan, war gargoyle",
    "lightred": "brimstone fiend, fire dragon, hellion, jelly, large abomination, lindwurm,"
    " minotaur, moth of wrath, orange crystal statue, redback, salamander, shapeshifter,"
    " two-headed ogre, worm",
    "lightmagenta": "curse skull, deep elf sorcerer, dread lich, killer klown, kraken, nagaraja,"
    " neqoxec, orc sorcerer, queen bee, shadow wraith, tarantella, tormentor",
    "yellow": "cacodemon, cyclops, daeva, death yak, deep troll, gnoll, guardian mummy, hound,"
    " merfolk impaler, rakshasa, scorpion, spriggan defender",
    "white": "ancient lich, floating eye, guardian serpent, merfolk javelineer, necromancer, warg,"
    " wolf spider",
}
_LETTERS, _COLOURS = (
    {name: look for look, names in table.items() for name in names.split(", ")}
    for table in (_NAMES_BY_LETTER, _NAMES_BY_COLOUR)
)
_FOLK = ("orc", "elf", "merfolk", "naga", "draconian", "spriggan", "kobold", "tengu", "demonspawn")
_DERIVED = ("zombie", "skeleton", "simulacrum")
_FIREWOOD = ("plant", "bush", "fungus", "toadstool", "withered plant", "demonic plant")

# These cannot leave their element in any version that has them.
_BOUND = {
    "water": ("electric eel", "electrical eel", "kraken", "big fish", "giant goldfish", "shark"),
    "lava": ("lava snake", "lava fish", "lava worm"),
}


def guess_monster(name: str) -> MonsterKind:
    """How to draw a monster that only its name describes. No finding may rest on this."""
    words = re.findall(r"[a-z]+", name.lower())
    # The last word names the family (`ice dragon`), except among folk with jobs (`orc knight`).
    first = [word for word in words if word in _DERIVED] + [word for word in words if word in _FOLK]
    family = (_BY_WORD[word] for word in first + words[::-1] if word in _BY_WORD)
    glyph, colour = next(family, ["@" if name[:1].isupper() else "m", "lightgrey"])
    colour = next((_TINTS[word] for word in words if word in _TINTS), colour)
    glyph, colour = _LETTERS.get(name.lower(), glyph), _COLOURS.get(name.lower(), colour)
    firewood = name in _FIREWOOD
    return MonsterKind(name, glyph, colour, "unknown", stationary=glyph in "P8", firewood=firewood)


def builtin_monster(name: str) -> MonsterKind | None:
    """The few monsters whose habitat is certain without a checkout."""
    for habitat, names in _BOUND.items():
        if name in names:
            return guess_monster(name)._replace(habitat=habitat)
    return None
