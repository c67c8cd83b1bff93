"""The syntax reference, and the line of help for what is under the cursor."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from levdes.editing.outline import Line, Section, glyph_rules, slots
from levdes.engine.versions.era import Era

MONSTER_SLOTS = "1234567"
ITEM_SLOTS = "defghijk"

# Where the feature in the era's table only stands in for a choice, or is not the point.
_ROLES = {
    " ": "outside the vault",
    "@": "floor; on the edge, a way in that the builder connects",
    "A": "stone arch; where the player arrives in a portal vault",
    "B": "altar, in a Temple",
    "C": "altar of a random god",
    "^": "random trap",
}


class Topic(NamedTuple):
    title: str
    text: str

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0]


@cache
def chapter(name: str) -> Mapping[str, str]:
    """`headers`, `blocks`, `specs`, `tags` or `functions`: each topic's text, by its title."""
    return _book()[name]


@cache
def _book() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def topics(era: Era) -> list[Topic]:
    """All that applies to an era."""
    known = {*era.headers, "default-depth"}
    found = [Topic(*entry) for entry in chapter("headers").items() if entry[0] in known]
    for name in ("blocks", "specs"):
        found += [Topic(*entry) for entry in chapter(name).items()]
    found += [Topic(f"glyph {glyph}", text) for glyph, text in usual_meanings(era).items()]
    found += [Topic(f"tag {tag}", text) for tag, text in chapter("tags").items()]
    return found + [Topic(*entry) for entry in chapter("functions").items()]


@cache
def usual_meanings(era: Era) -> dict[str, str]:
    """What each glyph stands for, unless a header says otherwise."""
    return {
        **{glyph: feature.replace("_", " ") for glyph, feature in era.glyphs.items()},
        **{glyph: f"monster {n} of MONS" for n, glyph in enumerate(MONSTER_SLOTS, 1)},
        **{glyph: f"item {n} of ITEM" for n, glyph in enumerate(ITEM_SLOTS, 1)},
        **era.random_monster_glyphs,
        **era.random_item_glyphs,
        **era.monster_glyphs,
        **_ROLES,
    }


def help_at(section: Section, row: int, column: int, era: Era) -> Topic | None:
    line = section[row]
    if line.kind == "row" and column < len(line.text):
        return glyph_help(section, line.text[column], era)
    return _word_help(line, column) or _line_help(line)


def glyph_help(section: Section, glyph: str, era: Era) -> Topic:
    rules = [rule for rule in glyph_rules(section.lines) if glyph in rule.glyphs and glyph != " "]
    parts = [f"{rule.keyword} {rule.text}" for rule in rules]
    if not any(rule.keyword in ("KFEAT", "KMONS", "KITEM") for rule in rules):
        meaning = _slot(section, glyph) or usual_meanings(era).get(glyph)
        parts = [meaning, *parts] if meaning else parts
    return Topic(f"glyph {glyph}", "; ".join(parts) or "floor, unless Lua gives it a meaning")


def _slot(section: Section, glyph: str) -> str | None:
    for keyword, glyphs in (("MONS", MONSTER_SLOTS), ("ITEM", ITEM_SLOTS)):
        if filled := dict(zip(glyphs, slots(section.lines, keyword), strict=False)).get(glyph):
            return filled
    return None


def _word_help(line: Line, column: int) -> Topic | None:
    words = re.finditer(r"[\w.]+", line.text)
    word = next((word[0] for word in words if word.start() <= column <= word.end()), "")
    if line.keyword == "TAGS":
        tags = chapter("tags")
        tag = word if word in tags else word.partition("_")[0] + "_"
        return Topic(f"tag {tag}", tags[tag]) if tag in tags else None
    text = chapter("functions").get(word) if line.kind == "lua" or line.keyword == "MARKER" else ""
    return Topic(word, text) if text else None


def _line_help(line: Line) -> Topic | None:
    titles = {"comment": "#", "map": "MAP", "row": "MAP", "endmap": "MAP"}
    title = titles.get(line.kind, line.keyword)
    text = chapter("headers").get(title) or chapter("blocks").get(title)
    return Topic(title, text) if text else None
