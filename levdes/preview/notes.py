"""The words that go with a picture: what a cell is, its odds, why it is so, and the legend."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from levdes.core.bitboard import Cell, selector
from levdes.core.origin import Origin
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.result import OUTSIDE, Item, Monster, Roll
from levdes.engine.roll.transporter_ends import transporter_ends
from levdes.pictures.cell_words import describe_cell, ground_label, terrain_label
from levdes.preview.cell_odds import CellOdds
from levdes.preview.draws import draw_key
from levdes.preview.history import Reason, changed_cells, reasons, rule_text
from levdes.preview.view_state import HEAT_BANDS, ViewState
from levdes.report.words import assumption_lines, counted, percent

if TYPE_CHECKING:
    from levdes.engine.state.level import Level

Note = list[tuple[str, str]]
"""One line, as pieces of text with their theme roles."""

_HEAT_TITLES = {"solid": "Solid", "monster": "A monster", "loot": "Loot", "cut off": "Cut off"}
_MOST_ODDS = 4
_LONGEST_RULE = 48


def title(view_state: ViewState) -> str:
    if view_state.stage is not None:
        return f"step {view_state.stage} of {len(view_state.stages()) - 1}"
    return f"heat: {view_state.heat}" if view_state.heat else f"preview: {view_state.view}"


def notes(view_state: ViewState) -> Iterator[Note]:
    """The most important first, since a small screen shows only a few."""
    if not (roll := view_state.roll):
        return
    level = view_state.answer.level if view_state.answer and view_state.in_level else None
    if level and level.veto:
        yield [("The game would veto this level: ", "warning"), (level.veto, "text")]
    if approximate := dict.fromkeys([*roll.approximate, *(level.approximate if level else ())]):
        yield [("approximate: ", "warning"), (", ".join(approximate), "text")]
    for line in assumption_lines([each for each in roll.assumed if each.reason == "veto"]):
        yield [(line, "warning")]
    yield from _overlay_notes(view_state)
    frequency = [[(line, "hint")] for line in (view_state.frequency, view_state.keeping) if line]
    if view_state.cell:
        yield from _cell_notes(view_state, roll, view_state.cell)
    elif level and view_state.cursor:
        yield _level_cell_note(level, view_state.cursor)
        yield from _draw_notes(view_state, level.monsters.get(view_state.cursor))
    elif view_state.stage is not None or view_state.heat or view_state.marked:
        return
    elif (view_state.placement() or not level) and (cells := view_state.linked_cells()):
        count = counted(len(cells), "cell")
        yield [(f"Line {view_state.line} ", "heading"), (f"applies to {count}", "text")]
    elif level:
        yield from _level_notes(view_state, level)
    else:
        makes_level = bool(view_state.answer and view_state.answer.makes_level)
        first, *rest = _map_notes(roll, view_state.odds, makes_level)
        yield from (first, *frequency, *rest)
        return
    yield from frequency


def _overlay_notes(view_state: ViewState) -> Iterator[Note]:
    if view_state.heat == "xp":
        yield from _xp_heat_notes(view_state.odds)
    elif view_state.heat:
        rolls = counted(view_state.odds.rolls, "roll") if view_state.odds else "counting…"
        yield [
            (f"{_HEAT_TITLES[view_state.heat]}: how often?", "heading"),
            (f" ({rolls})", "muted"),
        ]
        yield [(f" {words} ", f"overlay.heat.{n}") for n, (_, words) in enumerate(HEAT_BANDS, 1)]
    if view_state.marked:
        count = counted(len(view_state.marked), "cell")
        yield [(f" {count} at fault ", "overlay.fault"), (" in this roll", "text")]
    if view_state.stage == 0:
        yield [("The map as written", "heading")]
    elif view_state.stage and view_state.roll:
        before, step = view_state.stages()[view_state.stage - 1 : view_state.stage + 1]
        yield [
            (f"{where(step.origin, view_state.roll.file)} ", "link"),
            (rule_text(step), "heading"),
        ]
        yield [(f"changed {counted(len(changed_cells(before, step)), 'cell')}", "text")]
    if view_state.orientation != Orientation() and not view_state.in_level:
        ways = view_state.orientations()
        if view_state.orientation in ways:
            count = f"{ways.index(view_state.orientation) + 1} of {len(ways)}: "
            yield [(count, "muted"), (str(view_state.orientation), "heading")]


def _xp_heat_notes(odds: CellOdds | None) -> Iterator[Note]:
    rolls = counted(odds.rolls, "roll") if odds else "counting…"
    yield [("XP: how much, on average?", "heading"), (f" ({rolls})", "muted")]
    if odds and odds.xp:
        bands = {limit: n for n, limit in reversed([*enumerate(odds.xp_limits, 1)])}
        yield [(f" <={limit:,} ", f"overlay.heat.{n}") for limit, n in sorted(bands.items())]
    elif odds:
        yield [("None that levdes knows of. XP needs a checkout of Crawl as the game.", "muted")]


def _draw_notes(view_state: ViewState, monster: Monster | None) -> Iterator[Note]:
    if monster and view_state.answer:
        yield from ([(line, "hint")] for line in view_state.answer.draws.get(draw_key(monster), ()))


def _cell_notes(view_state: ViewState, roll: Roll, cell: Cell) -> Iterator[Note]:
    yield [
        (f"{cell[0]},{cell[1]} ", "muted"),
        (describe(roll, cell), "heading"),
        *_flags(roll, cell),
    ]
    here = (m for m in (*roll.everyone, *roll.monsters) if (m.x, m.y) == cell)
    yield from _draw_notes(view_state, next(here, None))
    if odds := view_state.odds:
        if view_state.heat == "xp":
            mean = odds.xp.get(cell, 0) / max(odds.rolls, 1)
            yield [(f"{mean:,.0f} XP on average", "text")]
        elif view_state.heat:
            share = percent(odds.share(odds.heat[view_state.heat][cell]))
            yield [(f"{_HEAT_TITLES[view_state.heat]} in {share} of rolls", "text")]
        for counts in (odds.terrain.get(cell), odds.things.get(cell)):
            if counts and (len(counts) > 1 or counts.total() < odds.rolls):
                yield [(odds_text(counts, odds), "success")]
    for reason in reasons(roll, cell, view_state.row_line(cell)):
        yield [(f"{where(reason.origin, roll.file)} ", "link"), (reason_text(reason), "text")]


def _things(roll: Roll) -> tuple[Monster | Item, ...]:
    """Those that hide others come first."""
    return (*roll.monsters_inside, *roll.items)


def _label(thing: Monster | Item) -> str:
    return thing.label if isinstance(thing, Monster) else thing.spec.label


def describe(roll: Roll, cell: Cell) -> str:
    things = [_label(t) for t in _things(roll) if (t.x, t.y) == cell]
    return describe_cell(roll, cell, things)


def _flags(roll: Roll, cell: Cell) -> Note:
    bit = roll.board.bit(cell)
    flags = [name for name, bits in (*roll.properties.items(), *roll.masks.items()) if bits & bit]
    flags += ["marker" for marker in roll.markers if (marker.x, marker.y) == cell][:1]
    return [(f" ({', '.join(flags)})", "muted")] if flags else []


def odds_text(counts: Counter[str], odds: CellOdds) -> str:
    """Such as `70% floor, 30% deep water`."""
    parts = [
        f"{percent(odds.share(count))} {terrain_label(name).replace(',', '')}"
        for name, count in counts.most_common(_MOST_ODDS)
    ]
    more = len(counts) - _MOST_ODDS
    return ", ".join([*parts, f"{more} more"] if more > 0 else parts)


def where(origin: Origin, open_file: str) -> str:
    file = "" if origin.file == open_file else f"{PurePath(origin.file).name}:"
    return f"{file}{origin.line}"


def reason_text(reason: Reason) -> str:
    """A long rule is cut short, so that its outcome stays in sight."""
    rule = reason.rule if len(reason.rule) <= _LONGEST_RULE else f"{reason.rule[:_LONGEST_RULE]}…"
    return f"{rule} → {reason.outcome}" if reason.outcome else rule


def _level_cell_note(level: "Level", spot: Cell) -> Note:
    monster, vault = level.monsters.get(spot), level.vault_at(spot)
    things = [monster.label] if monster else []
    things += [item.spec.label for item in level.items.get(spot, ())]
    ground = terrain_label(level.feature_at(*spot))
    return [
        (f"{', '.join(things)} on {ground}" if things else ground, "heading"),
        (f" in {vault.name}" if vault else " outside any vault", "muted"),
    ]


def _level_notes(view_state: ViewState, level: "Level") -> Iterator[Note]:
    if vault := view_state.placement():
        yield [(f"At {vault.left},{vault.top}, {vault.orientation}", "text")]
    yield from ([(note, "text")] for note in level.notes)
    if level.vetoes and not level.veto:
        yield [("The first try was vetoed: ", "muted"), (level.vetoes[0], "text")]
    if others := [other.name for other in level.vaults if other is not vault]:
        yield [(f"With {', '.join(dict.fromkeys(others))}", "muted")]


def _map_notes(roll: Roll, odds: CellOdds | None, makes_level: bool) -> Iterator[Note]:
    if not roll.glyphs:
        advice = "the level view shows it" if makes_level else "add rows between MAP and ENDMAP"
        yield [(f"This map has no cells: {advice}.", "muted")]
        return
    tries = f", valid at try {roll.attempts}" if roll.attempts > 1 else ""
    yield [
        (f"{roll.width}x{roll.height} {roll.orient or 'minivault'}", "heading"),
        (tries, "muted"),
    ]
    yield [
        (
            f"{_monsters_in_words(roll)}, {counted(len(roll.items), 'item')}",
            "text",
        )
    ]
    if odds and odds.rolls > 1 and (odds.monsters or odds.items):
        monsters, items = (odds.share(kind.total()) for kind in (odds.monsters, odds.items))
        yield [(f"mean {monsters:.1f} monsters, {items:.1f} items", "muted")]
    if roll.subvaults:
        yield [(f"With {', '.join(subvault.name for subvault in roll.subvaults)}", "muted")]


def _monsters_in_words(roll: Roll) -> str:
    count = sum(len(monster.followers or ()) for monster in roll.monsters)
    led = f" and {counted(count, 'follower')}" if count else ""
    return counted(len(roll.monsters), "monster") + led


def legend(view_state: ViewState, unicode: bool = False) -> Iterator[Note]:
    """Each kind of thing that can be seen in the roll, with its glyph and its number of cells."""
    if not (roll := view_state.roll):
        return
    picture = view_state.finished_picture()
    for label, cells in _visible_kinds(roll, view_state.drawn):
        look, count = picture.at(roll.board.cells(cells & -cells)[0]), cells.bit_count()
        counter = f" {count}" if count > 1 else ""
        yield [(look.drawn(unicode), look.colour), (f" {label}", "text"), (counter, "muted")]


def _visible_kinds(roll: Roll, drawn: bool) -> list[tuple[str, int]]:
    """Labels with their cells: monsters and items first, and then the ground that they leave."""
    board, hidden = roll.board, 0
    things: dict[str, int] = defaultdict(int)
    ground: dict[str, int] = defaultdict(int)
    written = (replace(monster, drawn=None) for monster in roll.monsters)
    shown: tuple[Monster | Item, ...] = _things(roll) if drawn else (*written, *roll.items)
    top_down = [
        *((things, _label(thing), board.bit((thing.x, thing.y))) for thing in shown),
        *(
            (ground, ground_label(roll, cell), board.bit(cell))
            for cell in [*transporter_ends(roll), *roll.features]
        ),
        *(
            (ground, terrain_label(name), board.select(roll.ground, selector(bytes([code]))))
            for code, name in enumerate(roll.palette)
            if name != OUTSIDE
        ),
    ]
    for kinds, label, cells in top_down:
        if cells & ~hidden:
            kinds[label] |= cells & ~hidden
        hidden |= cells
    return [*sorted(things.items()), *sorted(ground.items())]


def means(odds: CellOdds) -> Iterator[Note]:
    for noun, counts in (("Monsters", odds.monsters), ("Items", odds.items)):
        total = f"{odds.share(counts.total()):.2f}"
        yield []
        yield [(f"{noun}: {total} a roll", "heading"), (f" (mean of {odds.rolls:,})", "muted")]
        for label, count in counts.most_common():
            yield [(f"{odds.share(count):7.2f} ", "success"), (label, "text")]
