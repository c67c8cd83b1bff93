"""Natives by which markers change the level around the walker: clouds and level flags."""

from levdes.engine.bitboard import Cell
from levdes.engine.lua.binding import native
from levdes.engine.lua.clouds import Cloud, clouds_of
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.play import Play
from levdes.errors import did_you_mean

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def _is_open(play: Play, cell: Cell) -> bool:
    return bool(play.level) and not play.game.feature(play.level.feature_at(*cell)).solid


def _open_neighbours(play: Play, cell: Cell) -> list[Cell]:
    around = ((cell[0] + dx, cell[1] + dy) for dx, dy in _AROUND)
    return [other for other in around if _is_open(play, other)]


def _checked(play: Play, name: str) -> str:
    known = play.game.names("cloud")
    if known.coverage == "full" and name.lower() not in (*known.names, "random", "debugging"):
        raise LuaError(f"no cloud is called '{name}'{did_you_mean(name, known.names)}")
    return name.lower()


@native("dgn.place_cloud")
def place_cloud(play: Play, x: int, y: int, name: str, turns: int) -> None:
    cloud = Cloud(_checked(play, name), turns)
    if _is_open(play, (x, y)):
        clouds_of(play)[x, y] = cloud


@native("dgn.apply_area_cloud")
def spread_cloud(
    play: Play, x: int, y: int, shortest: int, longest: int, rolls: int, size: int, name: str
) -> None:
    """Spread over `size` cells. Walls and other clouds hem it in."""
    if not 0 <= shortest <= longest or min(longest, rolls, size) < 1:
        raise LuaError(
            "a cloud needs 0 <= pow_min <= pow_max, and a positive power, rolls and size"
        )
    clouds, name = clouds_of(play), _checked(play, name)
    ring = [(x, y)] if _is_open(play, (x, y)) else _open_neighbours(play, (x, y))
    while ring and size > 0:
        if len(ring) > size:
            play.dice.shuffle(ring)
        for cell in ring[:size]:
            clouds[cell] = Cloud(name, play.dice.between(shortest, longest))
        size -= len(ring)
        around = {(cx + dx, cy + dy) for cx, cy in ring for dx, dy in _AROUND} - clouds.keys()
        ring = [cell for cell in sorted(around) if _is_open(play, cell)] if size > 0 else []


@native("dgn.delete_cloud")
def delete_cloud(play: Play, x: int, y: int) -> None:
    clouds_of(play).pop((x, y), None)


@native("dgn.cloud_at")
def cloud_at(play: Play, x: int, y: int) -> str:
    cloud = clouds_of(play).get((x, y))
    return cloud.name if cloud else "none"


_LONGEST_WALK = 10_000
"""Steps. By then a walk may be anywhere on the level."""


@native("dgn.random_walk")
def random_walk(play: Play, x: int, y: int, steps: int) -> Cell:
    cell = x, y
    for _ in range(min(steps, _LONGEST_WALK)):
        cell = play.dice.pick(_open_neighbours(play, cell) or [cell])
    return cell


@native("dgn.change_level_flags", "dgn.change_branch_flags")
def change_flags(play: Play, text: str) -> bool:
    """Whether anything changed. A branch's flags change for this level alone."""
    if not play.level:
        return False
    before, words = play.level.flags, text.replace(",", " ").split()
    cleared = {word[1:] for word in words if word.startswith("!")}
    play.level.settings.update(lflags=" ".join(sorted({*before, *words} - cleared)), bflags="")
    return bool(play.level.flags != before)
