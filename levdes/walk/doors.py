"""Doors: plain, secret, runed, sealed, and locked by markers."""

from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.engine.game.model.terrain import Feature
from levdes.engine.state.events import Event
from levdes.walk.console import Cancelled
from levdes.walk.routes import DIRECTIONS, beside
from levdes.walk.state import Walk


def is_shut(feature: Feature) -> bool:
    """A door that can be seen for one."""
    return feature.kind == "door" and feature.solid and feature.name != "secret_door"


def _is_open(feature: Feature) -> bool:
    return feature.kind == "door" and feature.name.startswith("open")


def door_left(door: Feature, how: str) -> str:
    """What a door is once it has been left `open` or `closed`. Runes and secrecy do not last."""
    return f"{how}_{'clear_' * ('clear' in door.name)}door"


def open_door(walk: Walk, cell: Cell) -> None:
    if not walk.feature(cell).walkable:
        walk.say("That door is sealed, and will not open.")
        return
    if walk.overrules(cell, "veto_open") is False:
        walk.floor.locked.update(_whole_gate(walk, cell))
        return
    question = walk.markers.property_at(cell, "door_open_prompt")
    if not question or walk.confirm(question):
        _swing(walk, cell, "open", "door_opened")


def open_nearby(walk: Walk) -> None:
    if cell := _choose_door(walk, is_shut, "open"):
        open_door(walk, cell)


def close_nearby(walk: Walk) -> None:
    cell = _choose_door(walk, _is_open, "close")
    if not cell:
        return
    blocked = {walk.position, *walk.level.monsters, *walk.level.items}
    if blocked.isdisjoint(_whole_gate(walk, cell)):
        _swing(walk, cell, "close", "door_closed")
    else:
        walk.say("Something in the doorway keeps it from closing.")


def search(walk: Walk) -> None:
    """Pass a turn. Unlike the game's, this search never misses what lies next to the @."""
    for cell in beside(walk.position):
        if walk.level.feature_at(*cell) == "secret_door":
            walk.level.set_feature(cell, "detected_secret_door")
            walk.say("You find a secret door!", "success")
    walk.end_turn()


def _choose_door(walk: Walk, suits: Callable[[Feature], bool], verb: str) -> Cell | None:
    doors = [cell for cell in beside(walk.position) if suits(walk.feature(cell))]
    if doors and not _whole_gate(walk, doors[0]).issuperset(doors):
        step = walk.keys.step(walk.console.ask_key("Which direction?"))
        if not step:
            raise Cancelled
        chosen = (walk.position[0] + step[0], walk.position[1] + step[1])
        doors = [chosen] if chosen in doors else []
    if not doors:
        walk.say(f"There is no door to {verb} there.")
    return doors[0] if doors else None


def _whole_gate(walk: Walk, cell: Cell) -> set[Cell]:
    """Doors of one kind that stand side by side move as one, unless a marker parts them."""
    name, gate, pending = walk.level.feature_at(*cell), set(), [cell]
    while pending:
        x, y = door = pending.pop()
        if door in gate or walk.level.feature_at(x, y) != name:
            continue
        if not walk.markers.property_at(door, "connected_exclude"):
            gate.add(door)
            pending += [(x + dx, y + dy) for dx, dy in DIRECTIONS[:4]]
    return gate or {cell}


def _swing(walk: Walk, cell: Cell, verb: str, event: str) -> None:
    gate = sorted(_whole_gate(walk, cell))
    adjective = walk.markers.property_at(cell, "door_description_adjective")
    noun = walk.markers.property_at(cell, "door_description_noun")
    runed = "runed " * walk.feature(cell).name.startswith("runed")
    sentence = walk.markers.property_at(cell, f"door_verb_{verb}") or f"You {verb} the %s%s."
    for word in (adjective or runed, noun or ("gate" if len(gate) > 2 else "door")):
        sentence = sentence.replace("%s", word, 1)
    walk.say(sentence)
    swung = door_left(walk.feature(cell), "open" if verb == "open" else "closed")
    for door in gate:
        walk.level.set_feature(door, swung)
        walk.markers.fire(Event(event, door))
    walk.end_turn()
