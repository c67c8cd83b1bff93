"""The words that one game's specs may use.

A checkout says so itself, in the strings of its map parser, and so a fork's own modifiers work.
Without the source, the release that added and the last that had each word decide.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal
from zlib import crc32

from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game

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
_HABITS = {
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
}
# The manuals of the old eras describe snapshots between releases, so those eras reach further.
_ERA_RELEASES = {"0.5": (4, 6), "0.6": (5, 10)}
_MODERN_RELEASES = (7, 999)

_OWNERS: Mapping[Section, str] = {
    "monster": "mons_list::",
    "item": "item_list::",
    "feature": "keyed_mapspec::parse_",
}
_FUNCTION = r"^(\w[^\n;(]*)\([^;{]*\n\{(.*?)^\}"
_NOISE = r'("(?:[^"\\\n]|\\.)*")|/\*.*?\*/|//[^\n]*'
_TAKEN = r'strip_(?:\w+_)?tag\w*\(\s*\w+,\s*(?:"([^" ]+)"|(\w+)_KEY)'


@dataclass(frozen=True, slots=True)
class Dialect:
    modifiers: Mapping[Section, frozenset[str]]
    """Flags, and prefixes with their colon."""
    phrases: Mapping[Section, frozenset[str]]
    habits: frozenset[str]
    unacquired: tuple[str, ...]
    """The modifiers that the parser gets to only if an item is not to be acquired."""
    oldest: int
    newest: int
    """The minor versions that this may be. A rule holds only if it holds for all of them."""

    @property
    def exact(self) -> bool:
        return self.oldest == self.newest

    def must_be(self, releases: range) -> bool:
        return self.oldest in releases and self.newest in releases


def dialect_of(game: Game) -> Dialect:
    return _dialect(game.source, game.fingerprint, game.version, game.era.name)


@cache
def _dialect(
    source: Path | None, fingerprint: str, version: tuple[int, int] | None, era: str
) -> Dialect:
    oldest, newest = _ERA_RELEASES.get(era, _MODERN_RELEASES)
    # A fork that numbers its releases in its own way says nothing about Crawl's.
    if version and version[0] == 0 and oldest <= version[1] <= newest:
        oldest = newest = version[1]

    def alive(releases: str) -> bool:
        first, last = releases.split("-")
        return int(first) <= newest and (not last or int(last) >= oldest)

    words = {
        f"{section} {kind}": [
            word for when, group in groups.items() if alive(when) for word in group.split(separator)
        ]
        for kind, table, separator in (("modifiers", _MODIFIERS, " "), ("phrases", _PHRASES, ","))
        for section, groups in table.items()
    }
    words["habits"] = [habit for habit, (when, _) in _HABITS.items() if alive(when)]
    if source:
        name = f"spec-words-{crc32(bytes(source)):x}"
        words |= cached(
            name,
            f"{fingerprint} {Path(__file__).stat().st_mtime_ns}",
            lambda: _read(source / "mapdef.cc"),
        )
    return Dialect(
        modifiers={section: frozenset(words[f"{section} modifiers"]) for section in _OWNERS},
        phrases={section: frozenset(words[f"{section} phrases"]) for section in _OWNERS},
        habits=frozenset(words["habits"]),
        unacquired=tuple(words.get("unacquired", ())),
        oldest=oldest,
        newest=newest,
    )


def _read(path: Path) -> dict[str, list[str]]:
    """Whatever the map parser's source can be made to say."""
    try:
        text = path.read_text("latin-1")
    except OSError:
        return {}
    code = re.sub(_NOISE, lambda match: match[1] or "", text, flags=re.DOTALL)
    functions = re.findall(_FUNCTION, code, re.DOTALL | re.MULTILINE)
    found = {}
    for section, owner in _OWNERS.items():
        body = "".join(body for name, body in functions if re.search(owner, name))
        if modifiers := _modifiers(body):
            found[f"{section} modifiers"] = sorted(modifiers)
            found[f"{section} phrases"] = sorted(set(re.findall(r'"([^"\n]*)"', body)))
            if acquiring := re.search(r'(?s)"acquire".*?parse_random_by_class', body):
                found["unacquired"] = sorted(modifiers - _modifiers(body[: acquiring.end()]))
    if found:
        found["habits"] = [habit for habit, (_, sign) in _HABITS.items() if re.search(sign, code)]
    return found


def _modifiers(code: str) -> set[str]:
    return {word or key.lower() for word, key in re.findall(_TAKEN, code)}
