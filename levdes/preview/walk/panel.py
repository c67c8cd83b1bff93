"""The status line, and the live verdict beside the map."""

from collections.abc import Iterator

from levdes.preview.notes import Note
from levdes.report.words import counted
from levdes.walk.reachability import NEEDS, REACHED, SEALED, Verdict, zones
from levdes.walk.state import Walk


def need_in_words(need: str | None) -> str:
    if need in (REACHED, SEALED, None):
        return need or SEALED
    return "needs a teleport" if need == "teleport" else f"needs {need}"


def status(walk: Walk) -> Note:
    level = walk.level
    whole = next((v.name for v in level.vaults if v.roll.orient == "encompass" and v.cells), "")
    return [
        (f"Place: {walk.floor.title}", "heading"),
        ((level.focus or whole) + " (alone)" * walk.floor.bare, "text"),
        (f"seed {walk.seed}" if level.focus else "", "text"),
        ("vetoed" if level.veto and not walk.floor.bare else "", "warning"),
        ("approximate" if level.approximate else "", "warning"),
        (walk.game.label, "muted"),
    ]


def panel(walk: Walk, verdict: Verdict) -> Iterator[Note]:
    player, sight = walk.ctx.state.player, "on" if walk.options.line_of_sight else "off"
    yield [(f"{player.race}, level {player.level}", "text"), (f"  turn {walk.turn}", "muted")]
    yield [(walk.options.gait, "key"), (", line of sight ", "text"), (sight, "key")]
    purse = [f"{walk.gold} gold"] * bool(walk.gold) + [counted(walk.runes, "rune")] * bool(
        walk.runes
    )
    flags = ("not_mappable", "no_magic_map", "no_tele_control")
    if facts := purse + [flag for flag in flags if walk.has_flag(flag)]:
        yield [(", ".join(facts), "text")]
    for turns in walk.markers.countdowns():
        yield [(f"Portal closes in {counted(turns, 'turn')}", "warning")]
    yield []
    yield [("Reached from the @", "heading")]
    for title, cells in verdict.goals.items():
        yield _goal_line(title, cells, verdict)
    yield []
    yield from _overlay_key(walk, verdict)


def _goal_line(title: str, cells: int, verdict: Verdict) -> Note:
    tally = verdict.tally(cells)
    missed = [need for need in NEEDS[1:] if tally[need]]
    score = f"{tally[REACHED]}/{tally.total()}"
    worst = (missed[-1] + "…" * (len(missed) > 1)) if missed else ""
    return [(f" {title:<12} ", "text"), (f"{score} {worst}", "warning" if missed else "success")]


def _overlay_key(walk: Walk, verdict: Verdict) -> Iterator[Note]:
    if walk.options.overlay == "zones":
        yield [(counted(len(zones(walk)), "zone"), "text"), (f", {walk.options.gait}", "muted")]
        return
    cut_off = {need: cells for need in NEEDS[1:] if (cells := verdict.needs[need])}
    own = walk.level.footprint(walk.level.focus)
    yield [("Cells cut off", "heading")] if cut_off else [("No floor is cut off.", "success")]
    for need, cells in cut_off.items():
        share = f" ({(cells & own).bit_count()} in map)" if own and cells & ~own else ""
        yield [(".", f"overlay.{need}"), (f" {need:<11} {cells.bit_count()}{share}", "text")]
    if triggers := len(walk.markers.trigger_cells()):
        yield [
            (".", "overlay.trigger"),
            (f" {counted(triggers, 'trigger')} (&/ fires one)", "text"),
        ]
