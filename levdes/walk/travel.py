"""Travel to a cell, and exploring."""

from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.engine.state.level import BOARD, INSIDE, Level
from levdes.engine.state.terrain_sets import cells_where, of_kind
from levdes.walk import doors, moves
from levdes.walk.descriptions import terrain_name, with_article
from levdes.walk.routes import distance, route
from levdes.walk.stairs import known_ways, use_transporter
from levdes.walk.state import Walk

_MOST_STEPS = 3000
"""Triggers could keep an explorer going for ever."""
_FORESIGHT = 4
_NOTABLE = ("stair", "hatch", "branch", "portal", "altar", "shop", "transporter")


def can_travel(walk: Walk) -> bool:
    lost = walk.options.line_of_sight and walk.has_flag("not_mappable")
    if lost:
        walk.say("You cannot keep a map of this place (not_mappable). &{ overrides that.")
    return not lost


def travel_to(walk: Walk, *goals: Cell) -> None:
    """Go to the nearest of some cells, through transporters if need be."""
    way = _way(walk, walk.known, BOARD.bits(goals), _jumps(walk), asked=True)
    if way is None:
        more = ", and force_exclude cells" if walk.excluded else ""
        walk.say(f"You know of no way there. Travel shuns runed and locked doors{more}.")
    elif way and _follow(walk, way):
        moves.report_underfoot(walk)


def travel_to_stair(walk: Walk, *, up: bool) -> None:
    if others := [cell for cell in known_ways(walk, up=up) if cell != walk.position]:
        travel_to(walk, *others)
    else:
        walk.say("You know of no other such stair on this level.")


def explore(walk: Walk) -> None:
    """Go towards what has not been in view, until something of note is."""
    if walk.has_flag("not_mappable"):
        walk.say("You cannot explore a place that cannot be mapped. &{ overrides that.")
        return
    known, last_turn = _landmarks(walk), walk.turn + _MOST_STEPS
    while walk.turn < last_turn:
        unexplored = INSIDE & ~BOARD.bits(walk.floor.explored)
        way = _way(walk, walk.floor.memory, BOARD.grow(unexplored), {}, asked=False)
        if not way:
            walk.say(_explored_verdict(walk, unexplored))
            return
        # What lies beyond the goal mostly comes into view before the goal is reached.
        if not _follow(walk, way[:-_FORESIGHT] or way[:1], lambda: _landmarks(walk) != known):
            break
    for cell in BOARD.cells(_landmarks(walk) & ~known):
        walk.say(f"Found {with_article(terrain_name(walk, cell))}.", "success")


def _explored_verdict(walk: Walk, unexplored: int) -> str:
    memory = walk.floor.memory
    runed = memory.where(lambda name: name.startswith("runed"))
    if runed:
        return "Partly explored: a runed door is still shut."
    if cells_where(memory, walk.game, lambda f: f.kind == "transporter"):
        return "Done exploring, but for what lies beyond transporters."
    if BOARD.grow(unexplored) & cells_where(memory, walk.game, lambda f: f.walkable or not f.solid):
        why = ", or only over force_exclude cells" if walk.excluded & ~unexplored else ""
        return f"Partly explored: some places cannot be reached{why}."
    return "Done exploring."


def _landmarks(walk: Walk) -> int:
    return cells_where(walk.floor.memory, walk.game, lambda f: f.kind.startswith(_NOTABLE))


def _jumps(walk: Walk) -> dict[Cell, Cell]:
    shown = walk.known.feature_at
    return {at: to for at, to in walk.level.transporters.items() if shown(*at) == "transporter"}


def _way(
    walk: Walk, known: Level, goals: int, jumps: dict[Cell, Cell], *, asked: bool
) -> list[Cell] | None:
    """Around all traps if it can be. A goal that was `asked` for is never shunned."""
    crossable = cells_where(known, walk.game, walk.can_cross) & INSIDE
    traps, is_goal = of_kind(known, walk.game, "trap"), set(BOARD.cells(goals)).__contains__
    always = _shunned(walk, known, traps)
    for shunned in dict.fromkeys((always | traps, always)):
        passable = set(BOARD.cells(crossable & ~(shunned & ~goals if asked else shunned)))
        if (way := route(walk.position, is_goal, passable.__contains__, jumps)) is not None:
            return way
    return None


def _shunned(walk: Walk, known: Level, traps: int) -> int:
    throwing = (cell for cell in BOARD.cells(traps) if moves.displaces(moves.trap_at(walk, cell)))
    guarded = (cell for cell in walk.level.markers if _is_guarded_door(walk, cell))
    runed = known.where(lambda name: name.startswith("runed"))
    return runed | walk.excluded | BOARD.bits((*throwing, *guarded))


def _is_guarded_door(walk: Walk, cell: Cell) -> bool:
    """A lock is known only once it has refused: asking in advance might open it."""
    shut = doors.is_shut(walk.feature(cell))
    return shut and (
        cell in walk.floor.locked or bool(walk.markers.property_at(cell, "door_open_prompt"))
    )


def _follow(walk: Walk, way: list[Cell], interrupted: Callable[[], bool] = bool) -> bool:
    """Whether the end was reached. A marker's message stops travel, as a monster would."""
    spoken = walk.visit.spoken
    for cell in way:
        x, y = walk.position
        if distance(cell, (x, y)) > 1:
            use_transporter(walk)
        else:
            if walk.feature(cell).name == "secret_door":  # shown while line of sight is off
                doors.search(walk)
            if doors.is_shut(walk.feature(cell)):
                doors.open_door(walk, cell)
            if walk.can_stand(cell):
                moves.step(walk, (cell[0] - x, cell[1] - y), quietly=True)
        stopped = walk.visit.spoken != spoken and cell != way[-1]
        if walk.position != cell or stopped or interrupted():
            return False
    return True
