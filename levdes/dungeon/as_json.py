"""The JSON forms of a layout and of odds. docs/dungeons.md lists the keys."""

from collections import Counter
from typing import Any

from levdes.dungeon.model import Area, Part, SpecialLevel
from levdes.dungeon.odds import DungeonOdds
from levdes.dungeon.resolve import Link, Rolled, RolledGame

Json = dict[str, Any]


def layout_json(layout: RolledGame) -> Json:
    return {
        "seed": str(layout.seed),
        "faults": [
            {"rule": fault.rule, "line": fault.part.statement.at.line, "message": fault.message}
            for fault in layout.faults
        ],
        "dungeons": [_dungeon(rolled) for rolled in layout.dungeons],
    }


def odds_json(odds: DungeonOdds) -> Json:
    def shares(games: Counter[int]) -> dict[str, float]:
        return {str(number): round(games[number] / odds.rolls, 6) for number in sorted(games)}

    def named(part: Part) -> Json:
        return {**_named(part), "rate": round(odds.rate(part), 6)}

    def spread(part: Part) -> Json:
        found = odds.spreads[part]
        return {**named(part), "by_level": shares(found.levels), "by_depth": shares(found.depths)}

    dungeons = [
        {
            **named(dungeon),
            "by_size": shares(odds.spreads[dungeon].levels),
            "levels": [spread(level) for level in dungeon.levels],
            "branches": [spread(branch) for branch in dungeon.branches],
        }
        for dungeon in odds.description.dungeons
    ]
    return {"rolls": odds.rolls, "failed": odds.failed, "dungeons": dungeons}


def _dungeon(rolled: Rolled) -> Json:
    levels = sorted(rolled.levels, key=rolled.levels.__getitem__)
    links = [child.link for child in rolled.children if child.link]
    return {
        **_area(rolled.dungeon),
        "protofile": rolled.dungeon.protofile,
        "size": rolled.size,
        "top_depth": rolled.top_depth,
        "entry": rolled.entry,
        "levels": [_level(level, rolled) for level in levels],
        "branches": [_branch(link) for link in sorted(links, key=lambda link: link.level)],
    }


def _level(level: SpecialLevel, rolled: Rolled) -> Json:
    return {
        **_area(level),
        **_position(rolled, rolled.levels[level]),
        "alignment": level.alignment or rolled.dungeon.alignment,
        "variants": level.variants,
    }


def _branch(link: Link) -> Json:
    branch = link.branch
    return {
        **_named(branch),
        **_position(link.parent, link.level),
        "connection": branch.connection,
        "direction": None if branch.connection == "portal" else branch.direction,
        "floating": link.floating,
    }


def _named(part: Part) -> Json:
    return {"name": part.name, "line": part.statement.at.line}


def _area(area: Area) -> Json:
    flags = {"alignment": area.alignment, "traits": area.traits}
    return {**_named(area), "bones": area.bones or None, **flags}


def _position(rolled: Rolled, level: int) -> Json:
    return {"level": level, "depth": rolled.depth(level)}
