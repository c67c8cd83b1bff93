"""Stepping, running, resting, and what happens underfoot."""

from levdes.core.bitboard import Cell
from levdes.engine.state.events import Event
from levdes.engine.state.level import BOARD, INSIDE, holds
from levdes.engine.state.terrain_sets import cells_where, pick_cell
from levdes.walk import doors
from levdes.walk.descriptions import terrain_name, with_article
from levdes.walk.routes import distance
from levdes.walk.state import Walk

PLAIN = ("floor", "water", "deep_water", "lava", "door")
"""The kinds of terrain that are not worth a message."""

_LONGEST_REST = 100
_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_GOLD_IN_A_PILE = 20


def step(walk: Walk, direction: Cell, *, quietly: bool = False) -> None:
    """One move, or the opening of the door that is in its way."""
    cell = _ahead(walk, direction)
    feature = walk.feature(cell)
    if doors.is_shut(feature):
        doors.open_door(walk, cell)
    elif walk.can_stand(cell) or _wading_out(walk, cell):
        walk.move_to(cell)
        if not quietly:
            report_underfoot(walk)
        _spring_trap(walk)
        walk.end_turn()
    elif feature.kind in ("deep_water", "lava"):
        liquid, key = terrain_name(walk, cell), walk.keys.label("walk_gait")
        walk.say(f"You cannot cross {liquid} {walk.options.gait}; {key} changes that.")
    elif feature.name == "secret_door" and not walk.options.line_of_sight:
        key = walk.keys.label("walk_wait")
        walk.say(f"A player sees a wall there, and must search ({key}) to find the secret door.")


def _wading_out(walk: Walk, cell: Cell) -> bool:
    """One who is left in deep water or lava, by a trigger or a change of gait, can get out."""
    here = walk.feature(walk.position)
    return not here.solid and not walk.can_cross(here) and walk.feature(cell) == here


def _ahead(walk: Walk, direction: Cell) -> Cell:
    return walk.position[0] + direction[0], walk.position[1] + direction[1]


def run(walk: Walk, direction: Cell) -> None:
    """Go straight on until something happens, or the three cells ahead change."""
    turn = _COMPASS.index(direction)
    fan = [_COMPASS[(turn + side) % 8] for side in (-1, 0, 1)]

    def outlook() -> list[str]:
        names = (walk.known.feature_at(*_ahead(walk, way)) for way in fan)
        kinds = (walk.game.feature(name).kind for name in names)
        return ["wall" if kind in ("tree", "statue") else kind for kind in kinds]

    at_first, said = outlook(), walk.console.said
    while True:
        target = _ahead(walk, direction)
        step(walk, direction)
        if walk.position != target or walk.console.said != said or outlook() != at_first:
            return


def rest(walk: Walk) -> None:
    said = walk.console.said
    for _ in range(_LONGEST_REST):
        doors.search(walk)
        if walk.console.said != said:
            return
    walk.say(f"You wait for {_LONGEST_REST} turns.")


def report_underfoot(walk: Walk) -> None:
    cell = walk.position
    described = walk.markers.property_at(cell, "feature_description")
    if described or walk.feature(cell).kind not in (*PLAIN, "trap"):
        walk.say(f"There is {with_article(terrain_name(walk, cell))} here.")
    if monster := walk.level.monsters.get(cell):
        walk.say(f"You slip past: {monster.label}.")
    if pile := walk.level.items.get(cell):
        walk.say(f"You see here: {', '.join(item.spec.label for item in pile)}.")


def trap_at(walk: Walk, cell: Cell) -> str:
    """The kind of trap on a cell, in the words of KFEAT; nothing if there is none."""
    feature, spec = walk.feature(cell), walk.level.features.get(cell)
    if feature.kind != "trap":
        return ""
    return spec.trap if spec and spec.trap else feature.name.removeprefix("trap_").replace("_", " ")


def displaces(trap: str) -> bool:
    return any(word in trap for word in ("teleport", "dispersal", "passage"))


def _spring_trap(walk: Walk) -> None:
    cell = walk.position
    trap = trap_at(walk, cell)
    if not trap:
        return
    walk.say(f"You step on {with_article(terrain_name(walk, cell))}.", "warning")
    if walk.level.feature_at(*cell) == "undiscovered_trap":
        spec = walk.level.features.get(cell)
        walk.level.set_feature(cell, "trap_mechanical")
        walk.level.features.update({cell: spec} if spec else {})
    if "pressure plate" in trap:
        walk.markers.fire(Event("pressure_plate", cell))
    elif "teleport" in trap:
        teleport(walk)
    elif "dispersal" in trap:
        teleport(walk, BOARD.bits(walk.in_view))
    elif "passage" in trap:
        others = (c for c in BOARD.cells(walk.level.cells_of(walk.feature(cell).name)) if c != cell)
        walk.move_to(min(others, key=lambda other: distance(other, cell), default=cell))


def landing_cells(walk: Walk) -> int:
    """Where a random teleport can end."""
    level = walk.level
    barred = level.properties.get("no_tele_into", 0) | level.properties.get("no_rtele_into", 0)
    safe = cells_where(level, walk.game, lambda f: not f.solid and walk.can_cross(f))
    return safe & INSIDE & ~barred


def teleport(walk: Walk, within: int = INSIDE) -> None:
    taken = BOARD.bits([walk.position, *walk.level.monsters])
    if cells := landing_cells(walk) & within & ~taken:
        walk.move_to(pick_cell(BOARD, cells, walk.ctx.dice))
        walk.say("You are suddenly somewhere else.")
    else:
        walk.say("The teleport finds nowhere to land.")


def blink_to(walk: Walk, cell: Cell) -> None:
    """A wizard's blink, which no flag stops. It opens whatever is solid there."""
    if not holds(INSIDE, cell):
        walk.say("You cannot stand on the edge of the level.")
        return
    if walk.feature(cell).solid:
        walk.say(f"The {terrain_name(walk, cell)} becomes floor.")
        walk.level.set_feature(cell, "floor")
    _arrive(walk, cell)


def teleport_to(walk: Walk, cell: Cell) -> None:
    """As in the game, one that is aimed where nobody can stand goes astray."""
    if walk.can_stand(cell):
        _arrive(walk, cell)
        return
    walk.say(f"You cannot land in {with_article(terrain_name(walk, cell))}.")
    teleport(walk)
    walk.look_around()


def _arrive(walk: Walk, cell: Cell) -> None:
    walk.move_to(cell)
    report_underfoot(walk)
    walk.look_around()


def pick_up(walk: Walk) -> None:
    cell = walk.position
    pile = walk.level.items.get(cell, ())
    if not pile:
        walk.say("There is nothing here to pick up.")
        return
    for item in pile:
        walk.say(f"You pick up: {item.spec.label}.")
        walk.markers.fire(Event("item_pickup", cell, subject=item))
        if item.spec.name == "gold":
            walk.gold += item.spec.quantity or _GOLD_IN_A_PILE
        walk.runes += "rune" in item.spec.name.split()
    left = tuple(item for item in walk.level.items.pop(cell, ()) if item not in pile)
    walk.level.items.update({cell: left} if left else {})
    walk.end_turn()


def kill(walk: Walk, cell: Cell) -> None:
    if monster := walk.level.monsters.get(cell):
        walk.say(f"You strike down: {monster.label}.")
        walk.markers.fire(Event("monster_dies", cell, subject=monster))
        walk.level.monsters.pop(cell, None)
        walk.look_around()
