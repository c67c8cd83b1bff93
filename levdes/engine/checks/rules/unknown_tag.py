"""A tag means nothing to the game, and looks like a slip for one that does.

The game takes any word as a tag, so a misspelt one silently has no effect.

    TAGS: no_monstr_gen

So does a tag such as `uniq_altar_trgo`, which puts the map in a group of its own, and a
word of another header, such as `opaque`, which is a KMASK.

A tag is known if the builder reads it, or if any map or script asks for it. An unknown tag that
does not look like a known one is only a hint.
"""

import re
from collections.abc import Iterator

from levdes.core.errors import closest
from levdes.engine.checks.facts import tag_meanings
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.game_words import IN_USE, common_tags, shared_tags, uses_of
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.syntax.file_text import found_in

_TEMPLES = ("altars", "overflow", "overflow_generic")
_ORIENTS = ("float", "encompass")
_ALIKE = 0.84
_MOST_EXAMINED = 100
_LONGEST_FLAG = 40
_NO_DIGITS = str.maketrans("", "", "0123456789")


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    game, file = checked.game, checked.roller.file
    doubtful = [
        (word[0], header.locate(word.start()))
        for header in checked.source.headers("TAGS", "FLAGS")
        for word in re.finditer(r"[\w-]+", header.value)
        if _header_of(word[0], checked)
        or not (
            tag_meanings.is_selector(game, word[0])
            or tag_meanings.is_asked_for(word[0], file, game)
        )
    ]
    for tag, at in doubtful[:_MOST_EXAMINED]:
        is_flag = tag_meanings.is_flag(tag, game)
        if header := _header_of(tag, checked):
            message = f"nothing reads the tag '{tag}': it is a word of {header}"
            yield Fault(message, f"Write it in {header}, or delete it.", at=at)
        elif meant := _meant_group(tag, checked) if is_flag else _meant(tag, checked):
            message = f"the tag '{tag}' has no effect; did you mean '{meant}'?"
            yield Fault(message, f"Write {meant}.", at=at)
        elif (
            game.dat
            and not is_flag
            and not tag_meanings.is_asked_for(tag, file, game, in_part=True)
        ):
            yield Fault(f"nothing reads the tag '{tag}'", at=at, severity="hint")
    if rest := doubtful[_MOST_EXAMINED:]:
        message = f"the map has too many tags: the last {len(rest):,} were not checked for slips"
        yield Fault(message, at=rest[0][1])


def _header_of(tag: str, checked: CheckedMap) -> str | None:
    """The header that a word belongs in, if it is no tag. Every file seems to ask for these."""
    game = checked.game
    header = "KMASK" if tag in game.era.masks else "ORIENT" if tag in _ORIENTS else None
    if not header or tag_meanings.is_flag(tag, game):
        return None
    return None if any(tag in parent.subvault_tags for parent in checked.parents) else header


def _meant(tag: str, checked: CheckedMap) -> str | None:
    game, file = checked.game, checked.roller.file
    numbered = [f"temple_{kind}_{n}" for kind in _TEMPLES for n in re.findall(r"\d+", tag)]
    built_in = sorted([*tag_meanings.flags(game), *tag_meanings.selectors(game), *numbered])
    for cut in range(1, min(len(tag), _LONGEST_FLAG)):
        if tag[:cut] in tag_meanings.flags(game) and tag[cut:] in tag_meanings.flags(game):
            return f"{tag[:cut]} {tag[cut:]}"
    if f"allow_{tag}" in tag_meanings.flags(game):
        return f"allow_{tag}"
    match = closest(tag, built_in, _ALIKE)
    if match and not tag.startswith(f"{match}_"):
        return match
    if uses_of(game, tag) >= IN_USE or tag_meanings.is_asked_for(tag, file, game, in_part=True):
        return None
    return _nearest(tag, common_tags(game))


def _meant_group(tag: str, checked: CheckedMap) -> str | None:
    """`uniq_` and its kin take any name, but a group of one map does nothing."""
    game, file = checked.game, checked.roller.file
    if (
        tag in tag_meanings.flags(game)
        or uses_of(game, tag) > 1
        or len(found_in(file, re.escape(tag))) > 1
    ):
        return None
    kind, _, name = tag.partition("_")
    groups = shared_tags(game, f"{kind}_")
    gods = (god.replace(" ", "_") for god in game.names("god").names)
    groups += [f"{kind}_altar_{god}" for god in gods if name.startswith("altar_")]
    return None if tag in groups else _nearest(tag, groups)


def _nearest(tag: str, others: list[str]) -> str | None:
    """Tags that differ only in a number are a series, and no slip."""
    letters = tag.translate(_NO_DIGITS)
    return closest(tag, (other for other in others if other.translate(_NO_DIGITS) != letters), 0.9)


RULE = Rule("unknown-tag", "bad-name", "warning", __doc__, in_map=find)
