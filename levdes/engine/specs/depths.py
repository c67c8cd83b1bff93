"""Where a map may go, and how often: DEPTH, PLACE, CHANCE and WEIGHT."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span, integer, leading_integer

END = 100
"""Stands for the last level of a branch."""

_CERTAIN = 10000
_NUMBER = r"[+-]?(?:\.\d{1,9}|\d{1,9}\.?\d{0,9})"
_ODDS = re.compile(
    rf"\s*(?:(?P<priority>{_NUMBER})\s*:\s*)?(?P<number>{_NUMBER})\s*(?P<percent>%)?"
    r"\s*(?:\((?P<places>[^)]*)\))?\s*(?P<comma>,|\Z)",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class LevelRange:
    branch: str | None
    """None for any branch; the depths then count from the top of the dungeon."""
    shallowest: int
    deepest: int
    deny: bool = False
    offset: int = 0

    def __str__(self) -> str:
        first, last = self.shallowest, self.deepest
        if first == END:
            depths = ":$"
        elif last == END:
            depths = "" if first <= 1 else f":{first}-"
        else:
            depths = f":{first}" if first == last else f":{first}-{last}"
        return "!" * self.deny + (self.branch or "Any") + depths

    def matches(self, place: Place, game: Game) -> bool:
        if not game.era.portal_branches and (where := game.branch(place.branch)) and where.portal:
            # Pan, the Abyss and their kin were kinds of level, with no depth.
            return self.branch == place.branch
        if self.branch is None:
            return self.shallowest <= game.absolute_depth(place) <= self.deepest
        if self.branch != place.branch:
            return False
        if self.shallowest == END:
            branch = game.branch(self.branch)
            return branch is None or place.depth == branch.levels
        return self.shallowest <= place.depth <= self.deepest

    def places(self, game: Game) -> list[Place]:
        """Those of portals and removed branches only if they are named."""
        lasting = (each for each in game.branches.values() if not (each.portal or each.removed))
        branches = lasting if self.branch is None else [game.branch(self.branch)]
        levels = (
            Place(branch.name, depth)
            for branch in branches
            if branch
            for depth in range(1, branch.levels + 1)
        )
        return [place for place in levels if self.matches(place, game)]


@dataclass(frozen=True, slots=True)
class Depths:
    ranges: tuple[LevelRange, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def __str__(self) -> str:
        return ", ".join(map(str, self.ranges))

    def __add__(self, other: "Depths") -> "Depths":
        return Depths(self.ranges + other.ranges)

    def allows(self, place: Place, game: Game) -> bool:
        denials = [each.deny for each in self.ranges if each.matches(place, game)]
        return bool(denials) and not any(denials)

    def places(self, game: Game) -> list[Place]:
        """The game's levels that this allows, in written order."""
        named = (place for each in self.ranges if not each.deny for place in each.places(game))
        return [place for place in dict.fromkeys(named) if self.allows(place, game)]


@dataclass(frozen=True, slots=True)
class Odds:
    value: int
    """A weight, or a chance out of 10000."""
    depths: Depths | None = None
    """None for the value that holds wherever no other does."""
    priority: int = 0


def odds_at(odds: Sequence[Odds], place: Place, game: Game, default: int) -> int:
    """The first value whose depths allow the place, else the last that has no depths."""
    for each in odds:
        if each.depths is None:
            default = each.value
        elif each.depths.allows(place, game):
            return each.value
    return default


def parse_depths(text: str, game: Game) -> Parsed[Depths]:
    lookup = Lookup(game)
    return lookup.parsed(_read_depths(Span(text), lookup))


def parse_place(text: str, game: Game) -> Parsed[Depths]:
    """PLACE. Old games take one level, and a branch alone means its first."""
    if game.era.place_ranges:
        return parse_depths(text, game)
    lookup = Lookup(game)
    level = read_level(Span(text).trimmed(), lookup)
    if level.branch in ("Abyss", "Pan", "Lab"):
        lookup.doubt(Span(level.branch), f"the manuals say that PLACE cannot name {level.branch}")
    return lookup.parsed(Depths((level,)))


def parse_chance(text: str, game: Game) -> Parsed[tuple[Odds, ...]]:
    """`5%`, `500`, `5% (Lair), 1%` and, in old games, `priority : 5%`."""
    lookup = Lookup(game)
    return lookup.parsed(_read_odds(text, "CHANCE", lookup) if text.strip() else ())


def parse_weight(text: str, game: Game) -> Parsed[tuple[Odds, ...]]:
    """`20`, or `20 (Lair), 5`."""
    lookup = Lookup(game)
    return lookup.parsed(_read_odds(text, "WEIGHT", lookup))


def _read_odds(text: str, header: str, lookup: Lookup) -> tuple[Odds, ...]:
    found, position, more = [], 0, True
    while more:
        match = _ODDS.match(text, position)
        if not match or (header == "WEIGHT" and (match["percent"] or match["priority"])):
            example = "5% (Lair), 1%" if header == "CHANCE" else "20 (Lair), 5"
            message = f"{header} takes numbers and nothing else, as in '{example}'"
            raise SpecError(message, Span(text).after(position).trimmed().offset)
        if match["priority"] and not lookup.game.era.chance_priority and lookup.traits.exact:
            raise SpecError("this game's CHANCE has no priority", match.start("priority"))
        depths = None
        if (
            lookup.game.era.old_chance
            and lookup.traits.exact
            and (match["places"] or match["comma"])
        ):
            raise SpecError(
                f"this game's {header} takes one number, and no places", match.end("number")
            )
        if match["places"] is not None:
            depths = _read_depths(Span(match["places"], match.start("places")), lookup)
        value = float(match["number"]) * (100 if match["percent"] else 1)
        _check_odds(value, match, header, lookup)
        found.append(Odds(int(round(value, 6)), depths, int(float(match["priority"] or 0))))
        position, more = match.end(), bool(match["comma"])
    return tuple(found)


def _check_odds(value: float, match: re.Match[str], header: str, lookup: Lookup) -> None:
    at, is_old = match.start("number"), lookup.game.era.old_chance
    if is_old and "." in match["number"]:
        raise SpecError(f"this game's {header} takes only whole numbers", at)
    if header == "CHANCE" and not 0 <= int(value) <= _CERTAIN:
        raise SpecError(f"a chance is from 0 to {_CERTAIN}, or from 0% to 100%", at)
    if int(value) < 0 and not is_old:
        raise SpecError("a weight cannot be below 0", at)


def _read_depths(span: Span, lookup: Lookup) -> Depths:
    return Depths(tuple(_read_range(piece, lookup) for piece in span.pieces(",")))


def _read_range(span: Span, lookup: Lookup) -> LevelRange:
    if span.text == "*":
        return LevelRange(None, 0, END, offset=span.offset)
    deny = span.text.startswith("!")
    body = span.after(deny).trimmed()
    name, colon, _ = body.text.partition(":")
    if not colon and re.match("[0-9]", name):
        return LevelRange(None, *_read_bounds(body), deny, span.offset)
    bounds = _read_bounds(body.after(len(name) + 1).trimmed()) if colon else (1, END)
    written = Span(name, body.offset).trimmed()
    branch = None if written.text in ("any", "Any") else _read_branch(written, lookup)
    return LevelRange(branch, *bounds, deny, span.offset)


def _read_bounds(span: Span) -> tuple[int, int]:
    if span.text in ("*", "$"):
        return (1 if span.text == "*" else END), END
    head, dash, tail = span.text.partition("-")
    first = integer(head)
    last = first if not dash else END if tail in ("", "$") else integer(tail)
    if not first or not last:
        message = f"'{span.text}' is not a depth: write 3, 3-5, 3- or $, with commas between ranges"
        raise SpecError(message, span.offset, "bad-depth")
    if first > last:
        message = f"the range {span.text} runs backwards: the shallower level comes first"
        raise SpecError(message, span.offset, "bad-depth")
    return first, last


def _read_branch(written: Span, lookup: Lookup) -> str:
    if written.text in lookup.game.branches:
        return written.text
    if not re.fullmatch(r"\w+", written.text):
        message = (
            f"'{written.text}' is not a branch: write D, Lair:2-4 or !Zot, with commas between"
        )
        raise SpecError(message, written.offset, "bad-depth")
    lookup.report("branch", written, lookup.game.branches, lookup.has_full_list("branch"))
    return written.text


def read_level(span: Span, lookup: Lookup) -> LevelRange:
    """One level, as after `place:`. The game reads no further than its number."""
    name, _, written = span.text.partition(":")
    branch = lookup.game.branches.get(_read_branch(Span(name, span.offset), lookup))
    depth = leading_integer(written) if written else 1
    if branch and lookup.traits.exact and not 0 <= depth <= branch.levels:
        message = f"{name} has no level {written}: it ends at {branch.levels}"
        raise SpecError(message, span.offset + len(name) + 1, "bad-depth")
    depth = END if written == "$" else depth
    return LevelRange(name, depth, depth, offset=span.offset)
