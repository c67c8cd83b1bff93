"""Building a level to go to, finding the cell to come in on, and what is said there."""

from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.core.errors import InputError
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import build_level, level_around
from levdes.engine.level.place_stairs import arrival, at_bottom, branch_of, free_floor
from levdes.engine.state.level import BOARD, INSIDE, Level
from levdes.engine.state.terrain_sets import cells_where, of_kind, pick_cell
from levdes.engine.state.visit import located
from levdes.walk.reachability import REACHED, judge
from levdes.walk.state import Walk
from levdes.walk.visited_level import VisitedLevel

Journey = Callable[[], None]
"""Builds the far level if need be, and puts the @ there."""


class TurnedDown(InputError):
    """A level was not built, though no map has an error: the game would pick another map."""


def title_of(place: Place, game: Game) -> str:
    branch = branch_of(place, game)
    return branch.long_name if branch.levels == 1 else str(place)


def floor_at(walk: Walk, place: Place) -> VisitedLevel:
    """The level as it was left, or a new one."""
    return walk.floors.get(place) or build_floor(walk, place)


def build_floor(
    walk: Walk, place: Place, *, around: str | None = None, tag: str | None = None
) -> VisitedLevel:
    """Raises InputError, and changes nothing, if the builder makes nothing to walk on."""
    try:
        if around:
            level = level_around(walk.roller, walk.ctx, around, walk.seed, place)
        else:
            level = build_level(walk.roller, walk.ctx, place, tag=tag)
    finally:
        walk.ctx.state.enter(walk.level)
    lost = (around and not level.vault(around)) or (tag and not level.vaults)
    if lost or any(vault.roll.error for vault in level.vaults) or not arrival(level, walk.game):
        broken = any(problem.severity == "error" for problem in level.problems)
        failure = InputError if broken else TurnedDown
        raise failure(f"{around or place} could not be built: {why_unbuilt(level)}")
    return VisitedLevel(level, title_of(place, walk.game), tag)


def why_unbuilt(level: Level) -> str:
    errors = (located(problem) for problem in level.problems if problem.severity == "error")
    return next(errors, None) or level.veto or "it has no floor"


def on(walk: Walk, floor: VisitedLevel, feature: str | None, kind: str = "") -> Cell:
    """A cell with a feature; failing that with one of a kind, or any way in."""
    level = floor.level
    cells = level.cells_of(feature or "") or of_kind(level, walk.game, kind)
    if cells:
        return pick_cell(BOARD, cells, walk.ctx.dice)
    return arrival(level, walk.game) or anywhere(walk, floor)


def marked(floor: VisitedLevel, key: str, value: str) -> Cell | None:
    """The first cell whose marker was made with a property."""
    markers = floor.level.markers.items()
    return next((c for c, all in markers if any(m.properties.get(key) == value for m in all)), None)


def anywhere(walk: Walk, floor: VisitedLevel) -> Cell:
    """Where a hatch or a shaft comes out: on any floor that a teleport could land on."""
    level = floor.level
    cells = level.cells_of("floor") & ~level.properties.get("no_tele_into", 0)
    cells &= ~BOARD.bits(level.monsters)
    cells = cells or free_floor(level) or cells_where(level, walk.game, lambda f: not f.solid)
    return pick_cell(BOARD, cells or INSIDE, walk.ctx.dice)


def arrive(walk: Walk, floor: VisitedLevel, cell: Cell) -> None:
    first_visit = floor.left_on_turn is None
    walk.say(f"Welcome {'to' if first_visit else 'back to'} {floor.title}.", "heading")
    if first_visit:
        _report_building(walk, floor)
    walk.enter(floor, cell)
    if first_visit and _is_whole_portal_vault(walk):
        _report_way_out(walk)


def _is_whole_portal_vault(walk: Walk) -> bool:
    level = walk.level
    whole = any(vault.roll.orient == "encompass" for vault in level.vaults)
    return whole and branch_of(level.place, walk.game).portal


def _report_building(walk: Walk, floor: VisitedLevel) -> None:
    level = floor.level
    if floor.excuse:
        walk.say(f"This is the map alone, with no level around it: {floor.excuse}", "warning")
    elif floor.parent:
        walk.say(f"This is the subvault alone. &1 shows it inside {floor.parent}.")
    elif level.veto:
        walk.say(f"The game would veto this level: {level.veto}", "warning")
    for problem in dict.fromkeys(level.problems):
        if problem.severity == "error":
            walk.say(located(problem), "error")
    if welcome := level.settings.get("welcome"):
        walk.say(welcome, "hint")
    if level.approximate:
        walk.say(f"Approximate: {', '.join(level.approximate)}", "warning")


def _report_way_out(walk: Walk) -> None:
    """The game never checks a portal's map for these."""
    level, branch = walk.level, branch_of(walk.level.place, walk.game)
    exits = level.cells_of(branch.exit_feature or "") | of_kind(level, walk.game, "portal_exit")
    exits |= _ways_onward(walk)
    if not exits:
        walk.say(f"There is no way out: no cell is {branch.exit_feature}.", "warning")
    elif not exits & judge(walk).needs[REACHED]:
        walk.say(f"The way out cannot be reached from here, {walk.options.gait}.", "warning")


def _ways_onward(walk: Walk) -> int:
    """To another level behind the same portal, which may hold the way out."""
    level = walk.level
    stairs = of_kind(level, walk.game, "stair_down", "hatch_down", "stair_up", "hatch_up")
    onward = BOARD.bits(cell for cell in BOARD.cells(stairs) if names_a_destination(walk, cell))
    onward |= level.cells_of("transit_pandemonium")
    if not at_bottom(level.place, walk.game):
        onward |= of_kind(level, walk.game, "stair_down", "hatch_down")
    return onward


def names_a_destination(walk: Walk, stair: Cell) -> bool:
    """As the stairs of an old portal vault with several levels do."""
    return any(walk.markers.property_at(stair, key) for key in ("dst", "dstname"))
