"""The era of a file that lies in no game, told from what it uses."""

import re
from functools import lru_cache

_PLACES = r"\n(?:DEPTH|PLACE|default-depth):[^\n]*"
_TAGS = r"\nTAGS:[^\n]*"

_OLD = (
    r"\n[LB]?FLAGS:",
    r"\nCHANCE:\s*\d+\s*:",
    r"_portal_vault\b",
    r"flags(?<=[ .:][lb]flags)\(|_change_flags",
    r"""require(?<!\wrequire)\s*\(?["']clua/""",
    r"set_lt_callback|get_special_room_info|\brace:(?:elven|dwarven|orcish|none)",
    _TAGS + r"\s(?:entry|mini_float|pan|bazaar)\s",
    _PLACES + r"\b(?:Vault|Hive|Shoal|Blade|Port|Lab)\b",
    r"secret_door|return_from_|wax_wall|permadry_|green_crystal|altar_shining_one",
    r"\$Id\b",
)
# In a modern file each of these is a likely slip, which a change of era would hide.
_PERHAPS_OLD = (
    _PLACES + r"\bD:(?:\d+-)?(?:1[6-9]|2\d)\b",
    _PLACES + r"\b(?:(?:Snake|Swamp|Shoals|Crypt):5|Elf:[4-7]|Orc:[34]|Lair:(?:[7-9]|10))\b",
    r"\n(?:DEPTH|default-depth): *\d",
    r"\nKFEAT:[^\n]*= *=",
    r"(?:brown|grey|black|yellow) snake|giant (?:goldfish|ant|beetle|mite)|big fish",
)
_MODERN = (
    r"crawl_require",
    r"\n(?:CLEAR|DESC|ORDER):",
    r"\n(?:WEIGHT|CHANCE):[^\n]*\(",
    _PLACES + r"-\$",
    _PLACES + r"\b(?:Depths|Spider|Vaults|Zig|Sewer|Ossuary|Bailey|IceCv|Volcano|WizLab|Trove)\b",
    r"transp_(?:dest_)?loc",
    _TAGS + r"\s(?:arrival|no_exits|no_trap_gen|decor)\s",
    r"you\.in_branch|hook\(",
)
_SINCE_06 = (
    r"\n(?:TILE|SUBVAULT|FHEIGHT|KPROP):|\nepilogue",
    r"\n(?:N?SUBST|KFEAT|KMONS|KITEM|KMASK|COLOUR): *[^\s=:]{2,} *[=:]",
    r"Shoals|Triggerable|place_unique|temple_overflow|jiyva|fedhas|cheibriados",
    r"\A(?![\s\S]*[:,] *t *[=:])[\s\S]*\nMAP\n[^E]*t",  # a `t` that is left to be a tree
)


def detect_era(text: str) -> str:
    """The era with more signs in the text. With none at all, it is taken to be modern."""
    blocks = text.split("\nNAME:")

    def matches(signs: tuple[str, ...]) -> set[tuple[str, str]]:
        return {match for block in blocks for match in _matches(signs, block)}

    def count(signs: tuple[str, ...]) -> int:
        return len(dict(matches(signs)))

    old = count(_OLD) + len(matches(_PERHAPS_OLD)) / 2
    if old < 1 or old <= count(_MODERN):
        return "modern"
    return "0.6" if count(_SINCE_06) else "0.5"


@lru_cache(maxsize=8192)  # this runs at each keystroke, which changes only one map
def _matches(signs: tuple[str, ...], block: str) -> list[tuple[str, str]]:
    """Each sign that shows in a piece of a file, with the text that shows it."""
    code = re.sub(r"\n#(?! *\$Id)[^\n]*", "", "\n" + block.replace("\r", "") + "\n")
    return [(sign, match) for sign in signs for match in re.findall(sign, code)]
