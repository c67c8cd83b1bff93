"""The words that one game's specs may use.

A checkout says so itself, in the strings of its map parser, and so a fork's own modifiers work.
Without the source, the release that added and the last that had each word decide.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from levdes.engine.versions.releases import Release

Section = Literal["monster", "item", "feature"]

# Each key is the first and last minor version, with nothing for "still there".
_MODIFIERS: Mapping[Section, Mapping[str, str]] = {
    "monster": {
        "2-": "generate_awake col: patrolling band place:",
        "2-11": "fix_mons lev:",
        "2-27": "fix_slot",
        "6-": "att: dur: hd: hp: name: nas: seen spells: sum: tile: n_adj n_des n_rpl n_suf n_the "
        "name_adjective name_definite name_descriptor name_replace name_suffix",
        "6-15": "actual_spells priest_spells",
        "7-": "always_corpse n_spe name_species",
        "8-": "god: god_gift n_zom name_zombie",
        "8-10": "serpent_of_hell_flavour: soh_flavour:",
        "9-": "shifter:",
        "10-": "ench: perm_ench: n_noc name_nocorpse",
        "11-": "dbname: never_corpse",
        "32-": "pow: bandpow:",
        "33-": "exp:",
    },
    "item": {
        "2-": "allow_uniq good_item level: no_uniq uniq: q: ego:",
        "2-27": "fix_slot",
        "4-13": "race:",
        "5-5": "fixed:",
        "6-": "acquire acquire: damaged randart randbook disc: disc2: numspells: owner: slevels:",
        "6-7": "spell:",
        "6-18": "unrand:",
        "6-26": "cursed",
        "7-": "fresh: never_decay place: special: useful",
        "7-26": "not_cursed",
        "8-": "charges: mundane spells: title:",
        "9-": "unobtainable",
        "9-32": "ident:",
        "10-": "mimic mimic:",
        "10-16": "no_mimic",
        "11-": "plus:",
        "11-27": "plus2:",
        "12-": "no_pickup tile: wtile:",
        "13-15": "rotting",
        "29-": "itemname: no_exclude",
        "32-": "artprops: chaotic",
        "33-": "pre_id",
        "34-": "parchment slevel: of",
    },
    "feature": {
        "2-": "shop",
        "2-34": "trap",
        "6-25": "known",
        "8-": "count: greed: name: suffix: type: use_all",
        "10-": "mimic mimic: no_mimic",
        "16-": "gozag",
    },
}
# Names and parts of names that the parser itself knows, spaces and all.
_PHRASES: Mapping[Section, Mapping[str, str]] = {
    "monster": {
        "1-8": "pandemonium demon",
        "1-11": "spectral thing",
        "3-9": "mimic,gold mimic,weapon mimic,armour mimic,scroll mimic,potion mimic",
        "3-33": " skeleton",
        "3-": " zombie, simulacrum, spectre,-headed hydra",
        "6-": " slime creature",
        "7-": " ugly thing",
        "8-12": " laboratory rat",
        "9-": "pandemonium lord",
        "13-16": " chimera",
        "14-27": "demonspawn",
        "14-": "serpent of hell ",
        "16-": "wizard,priest,natural,magical,emergency,breath,instant,noisy",
        "16-17": "demonic",
        "16-26": "no silent",
        "18-": "short range,long range, mutant beast",
        "27-": "vocal",
        "17-17": " mbeast",
        "19-": "-shaped pillar of salt,bai suzhen dragon",
        "32-": " apostle",
        "34-": " draugr,-headed slymdra,-shaped block of ice,orb of appropriateness",
    },
    "item": {
        "5-": "manual,fixed theme book",
        "5-5": "cursed ,damaged ",
        "5-34": "fixed level book",
        "6-": "star_item,superb_item",
        "7-": "corpse,skeleton",
        "7-25": "chunk",
        "9-26": "curse",
        "12-": "ring,amulet",
        "17-": "&",
        "29-": "beam wand,blast wand",
        "29-29": "concealment scroll",
        "30-": "ally scroll,area misc",
        "31-": "ally misc",
        "32-": "hex wand,control misc",
        "34-": "body armour,aux armour,shield",
    },
    "feature": {"2-15": "store", "10-34": "web", "35-": "any trap"},
}
# Ways of a parser that no word shows: the releases that have each, and its sign in the source.
HABITS = {
    "drops bad items": ("16-34", r'"Failed to parse'),
    "zero weights": ("31-", r"mspec\.genweight = 0"),
    "numbered colours": ("1-22", r"str_to_colour\(col, -1\)"),
    "bare unrands": ("19-", r"get_unrandart_num\(s\.c_str"),
    "decks": ("7-22", r"build_deck_spec"),
    "any plus": ("1-30", r"(?s)\A(?!.*Bad item plus)"),
    "sized undead": ("1-11", r"MONS_ZOMBIE_SMALL"),
    "refuses dummies": ("13-", r"M_CANT_SPAWN"),
    "refuses undead dummies": ("19-", r"_fixup_mon_type"),
    "needs bones": ("10-", r"M_NO_SKELETON|mons_has_skeleton"),
    "arms undead as in life": ("14-", r"itemuse\(mspec\.monbase\)"),
    "defining items": ("27-", r"needs a defining item"),
    "undead by nature": ("31-", r"mons_class_can_be_spectralised"),
    "branch-unique tags": ("33-", r'"buniq_"'),
    "counts altars": ("6-", r"too many altars"),
    "shows testing weights": ("35-", r"testing weight"),
}
_OPEN_BORDERS = frozenset({"floor", "shallow_water", "deep_water", "lava"})
_ITEM_CLASSES = {
    "food": "0-25",
    "carrion": "0-17",
    "jewelry": "0-6",
    "staff": "0-0",
    "miscellaneous": "0-0",
    "rod": "11-19",
    "rune": "17-",
    "talisman": "31-",
    "gem": "31-",
    "bauble": "33-",
}
"""Those that not every release has."""


@dataclass(frozen=True, slots=True)
class SpecTraits:
    """Where the release is not known, a spec is refused only if every possible one refuses it."""

    modifiers: Mapping[Section, frozenset[str]]
    """Flags, and prefixes with their colon."""
    phrases: Mapping[Section, frozenset[str]]
    habits: frozenset[str]
    unacquired: tuple[str, ...]
    """The modifiers that the parser gets to only if an item is not to be acquired."""
    exact: bool
    """Whether the release is known."""
    missing_item_classes: frozenset[str]
    old_trap_picks: bool
    """A trap may be named by a word that only picks among traps."""
    shops_in_any_case: bool
    open_borders: frozenset[str]
    """The features, other than walls and trees, that a level's border may be filled with."""
    undead_need_corpses: bool
    """Only what leaves a corpse can be made undead."""
    usual_egos: bool
    """Items take the egos that levdes's own tables give them. A checkout speaks for itself."""
    manuals_of_2009: bool
    """It is one of the releases that the manuals of 2008 and 2009 describe."""


def spec_traits(release: Release, read: Mapping[str, list[str]]) -> SpecTraits:
    """`read` is what a checkout's source says, which overrules the tables here."""

    def may_be(releases: str) -> bool:
        first, last = releases.split("-")
        return int(first) <= release.newest and (not last or int(last) >= release.oldest)

    def must_be(first: int, last: int) -> bool:
        return first <= release.oldest and release.newest <= last

    words = {
        f"{section} {kind}": [
            word for when, text in groups.items() if may_be(when) for word in text.split(separator)
        ]
        for kind, table, separator in (("modifiers", _MODIFIERS, " "), ("phrases", _PHRASES, ","))
        for section, groups in table.items()
    }
    words["habits"] = [habit for habit, (when, _) in HABITS.items() if may_be(when)]
    words |= read
    return SpecTraits(
        modifiers={section: frozenset(words[f"{section} modifiers"]) for section in _MODIFIERS},
        phrases={section: frozenset(words[f"{section} phrases"]) for section in _PHRASES},
        habits=frozenset(words["habits"]),
        unacquired=tuple(words.get("unacquired", ())),
        exact=release.oldest == release.newest,
        missing_item_classes=frozenset(
            name for name, when in _ITEM_CLASSES.items() if not may_be(when)
        ),
        old_trap_picks=may_be("0-20"),
        open_borders=_OPEN_BORDERS if release.number <= 8 else frozenset(),
        shops_in_any_case=may_be("0-7"),
        undead_need_corpses=must_be(18, 28),
        usual_egos=must_be(28, 35),
        manuals_of_2009=must_be(0, 10),
    )
