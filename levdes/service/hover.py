"""What there is to say of the thing under an editor's cursor."""

import time
from collections import Counter
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Seed
from levdes.core.stratified_dice import DECK, StratifiedDice
from levdes.editing.changes import Position
from levdes.editing.lua_helpers import fields_of
from levdes.editing.mentions import Mention, mention_at
from levdes.editing.outline import section_at
from levdes.editing.reference import glyph_help, help_at
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.monster_odds import mean_xp, pool_of
from levdes.engine.roll.result import Item, Monster, Roll
from levdes.engine.runtime.file_runtime import FIRST_LEVEL
from levdes.engine.specs.monsters import parse_monster_slot
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.threat.figures import Tier
from levdes.engine.threat.tiers import tier_of
from levdes.pictures.cell_words import describe_cell
from levdes.service.document import Document
from levdes.service.language import vocabulary_of
from levdes.service.navigation import glyph_at, helper_at
from levdes.service.render import render_map
from levdes.service.workspace import Workspace

_MOST_ROLLS = 2 * DECK
_CPU_SECONDS = 0.4
_MOST_OUTCOMES = 12
_TIERS: dict[Tier, str] = {
    "ordinary": "ordinary, as from a 0",
    "9": "out of depth, as from a 9",
    "8": "far out of depth, as from an 8",
    "beyond": "beyond any 8",
}


class Hover(NamedTuple):
    title: str
    lines: list[str]
    odds: list[tuple[float, str]] = []  # noqa: RUF012
    """What a glyph becomes, each with its share of the glyph's cells."""
    picture: list[str] = []  # noqa: RUF012


def hover_at(workspace: Workspace, document: Document, at: Position) -> Hover | None:
    roller, (row, column) = workspace.open(document), at
    file, era = roller.file, roller.game.era
    section, source = section_at(file.lines, row), file.map_at(row + 1)
    if on_glyph := glyph_at(file, at):
        if not on_glyph[1]:
            return None
        topic = glyph_help(section, on_glyph[1], era)
        return _glyph(roller, *on_glyph, Hover(topic.title, [topic.text]))
    if source and source.line == row + 1 and column > section[row].start - 1:
        return _map(roller, source.name)
    mention = mention_at(file, at, roller.game)
    if mention and mention.kind == "monster":
        return _monster(roller, mention, source)
    if mention and mention.kind == "tag" and file.find(mention.name):
        return _map(roller, mention.name)
    is_lua = section[row].kind == "lua" or section[row].keyword == "MARKER"
    if is_lua and (helper := helper_at(roller, at)):
        helpers = vocabulary_of(roller.game).helpers_with(file.text, file.path)
        fields = fields_of(helper.name, helpers)
        lines = [*helper.comment.splitlines(), *([f"Fields: {', '.join(fields)}"] * bool(fields))]
        return Hover(helper.signature, lines)
    found = help_at(section, row, column, era)
    return Hover(found.title, found.text.splitlines()) if found else None


def _map(roller: Roller, name: str) -> Hover:
    summary, place = roller.summary(name), roller.places(name)[0]
    rendered = render_map(roller, name, Seed(1), place, "game" if summary.width else "level")
    lines = [*filter(None, [rendered.error]), *_approximate(rendered.approximate)]
    failed = rendered.roll and rendered.roll.error
    picture = [] if failed else rendered.picture.lines
    return Hover(f"{name} at {place}, seed 1", lines, picture=picture)


def _monster(roller: Roller, mention: Mention, source: MapSource | None) -> Hover:
    game = roller.game
    if not bestiary_of(game):
        return Hover(mention.name, ["XP and tiers need a checkout of Crawl 0.28 or later."])
    spec = parse_monster_slot(mention.spec, game).value.options[0]
    places = roller.places(source.name) if source else [FIRST_LEVEL]
    drawn = pool_of(spec, places[0], game).odds
    if not drawn or any(each.xp is None for each in drawn):
        return Hover(spec.label, ["It has no fixed XP."])
    xp = round(sum((each.xp or 0) * odds for each, odds in drawn.items()))
    lines = [f"{xp:,} XP" + (" on average" if len(drawn) > 1 else "")]
    if spec.band:
        lines[0] += f", and about {mean_xp(spec, places[0], game):,.0f} with its band"
    by_tier: dict[Tier | None, list[Place]] = {}
    for place in places:
        by_tier.setdefault(tier_of(xp, place, game), []).append(place)
    lines += [
        f"{describe_places(where, game.branches)}: {_TIERS[tier]}"
        for tier, where in by_tier.items()
        if tier
    ]
    return Hover(spec.label, lines)


def _glyph(roller: Roller, source: MapSource, glyph: str, written: Hover) -> Hover:
    rows = [row.glyphs.decode("latin-1") for row in source.rows]
    cells = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == glyph}
    outcomes, lacked = Counter[str](), dict[str, None]()
    stratified, deadline, rolls = StratifiedDice(), time.process_time() + _CPU_SECONDS, 0
    for seed in range(_MOST_ROLLS):
        dice = stratified.for_roll(seed)
        roll = roller.roll(source.name, dice, looks=False, traced=False)
        lacked |= dict.fromkeys(roll.approximate)
        if roll.error and roll.error.severity == "error":
            return written._replace(lines=[*written.lines, f"No odds: {roll.error.message}"])
        # Lua can redraw a map at another size, and then its cells are no longer these.
        if not roll.error and (roll.width, roll.height) == (max(map(len, rows)), len(rows)):
            outcomes.update(_outcomes(roll, cells))
            rolls += 1
        if not dice.drawn or time.process_time() > deadline:
            break
    if not outcomes:
        return written
    odds = [(n / outcomes.total(), what) for what, n in outcomes.most_common(_MOST_OUTCOMES)]
    sampled = f", over {rolls} rolls" if dice.drawn else ""
    place = roller.places(source.name)[0]
    lines = [*written.lines, *_approximate(list(lacked)), f"At {place}{sampled}:"]
    return written._replace(lines=lines, odds=odds)


def _outcomes(roll: Roll, cells: set[Cell]) -> list[str]:
    things: dict[Cell, list[str]] = {}
    placed: tuple[Monster | Item, ...] = (*roll.monsters, *roll.items)
    for thing in placed:
        things.setdefault((thing.x, thing.y), []).append(thing.spec.label)
    return [describe_cell(roll, cell, things.get(cell, ())) for cell in cells]


def _approximate(lacked: list[str]) -> list[str]:
    return [f"approximate: {', '.join(lacked)}"] if lacked else []
