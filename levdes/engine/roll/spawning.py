"""Draws the monsters that a roll leaves to the game, and puts bands around their leaders."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.monster_odds import (
    NOTHING_DRAWN,
    Pool,
    bands_of,
    follower_pool,
    pool_of,
    whole_weights,
)
from levdes.engine.roll.result import OUTSIDE, Monster, Roll
from levdes.engine.specs.monsters import MonsterSpec

_BAND_REACH = 3
_STEPS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
_ONE_FOR_A_GAME = "random orb"


def spawn(roll: Roll, game: Game, place: Place, dice: Dice) -> None:
    """It needs a checkout. Leaving it out changes no cell of the roll."""
    if roll.monsters and bestiary_of(game):
        roll.monsters = tuple(map(_Spawner(roll, game, place, dice).made, roll.monsters))


class _Spawner:
    def __init__(self, roll: Roll, game: Game, place: Place, dice: Dice) -> None:
        self._roll, self._game, self._place, self._dice = roll, game, place, dice
        self._pools: dict[int, Pool] = {}
        self._settled: Drawn | None = None

    @cached_property
    def _taken(self) -> set[Cell]:
        return {(monster.x, monster.y) for monster in self._roll.monsters}

    def made(self, monster: Monster) -> Monster:
        spec, cell = monster.spec, (monster.x, monster.y)
        if id(spec) not in self._pools:  # hashing a spec costs more than drawing from it
            own_list = self._roll.random_monsters
            self._pools[id(spec)] = pool_of(spec, self._place, self._game, own_list)
        self._dice.line = monster.origin.line
        if spec.name == _ONE_FOR_A_GAME:
            drawn = self._settled = self._settled or self._draw(self._pools[id(spec)], cell)
        else:
            drawn = self._draw(self._pools[id(spec)], cell)
        if not drawn:
            return monster
        # The game changes the terrain for a monster that the map names, but not for one it draws.
        if drawn.kind and spec.random and not self._can_stand(drawn, cell):
            drawn = NOTHING_DRAWN
        followers = self._band(monster, drawn) if spec.band and drawn.kind else ()
        return Monster(monster.x, monster.y, spec, monster.origin, drawn, followers)

    def _draw(self, pool: Pool, cell: Cell | None) -> Drawn | None:
        if len(pool.options) < 2:
            return pool.options[0] if pool.options else None
        return pool.options[self._dice.weighted(pool.weights, "monster", pool.options, cell)]

    def _band(self, leader: Monster, drawn: Drawn) -> tuple[Monster, ...] | None:
        if not (odds := bands_of(drawn.kind, self._place, self._game)):
            return None
        bands = tuple(odds)
        band, size = bands[self._dice.weighted(whole_weights(odds), "monster", bands)]
        numbers = range(1, size + 1)
        pools = [follower_pool(band, n, leader.spec, self._place, self._game) for n in numbers]
        return tuple(self._followers(leader, pools)) if all(p.odds for p in pools) else None

    def _followers(self, leader: Monster, pools: list[Pool]) -> Iterator[Monster]:
        near = self._cells_near((leader.x, leader.y)) if pools else []
        for pool in pools:
            drawn = self._draw(pool, None)
            if not drawn or not drawn.kind:
                continue
            free = [c for c in near if c not in self._taken and self._can_stand(drawn, c)]
            # What lies beyond the vault is not known, so it is used last.
            if (
                cells := [cell for cell in free if self._roll.feature_around(*cell) != OUTSIDE]
                or free
            ):
                x, y = cell = self._dice.pick(cells, "monster")
                self._taken.add(cell)
                spec = MonsterSpec(leader.spec.text, drawn.kind, base=drawn.base)
                yield Monster(
                    x, y, replace(spec, attitude=leader.spec.attitude), leader.origin, drawn
                )

    def _cells_near(self, start: Cell) -> list[Cell]:
        """The game wants a follower in sight of its leader. A short way round is close to that."""
        reached, edge = {start: None}, [start]
        for _ in range(_BAND_REACH):
            around = dict.fromkeys((x + dx, y + dy) for x, y in edge for dx, dy in _STEPS)
            edge = [cell for cell in around if cell not in reached and self._is_open(cell)]
            reached.update(dict.fromkeys(edge))
        return list(reached)

    def _is_open(self, cell: Cell) -> bool:
        if (name := self._roll.feature_around(*cell)) == OUTSIDE:
            return self._roll.orient != "encompass"
        return not self._game.feature(name).solid

    def _can_stand(self, drawn: Drawn, cell: Cell) -> bool:
        name = self._roll.feature_around(*cell)
        terrain = "floor" if name in ("floor", OUTSIDE) else self._game.feature(name).kind
        monster = self._game.monster(drawn.kind)
        if not monster or monster.habitat == "unknown":
            return True
        if terrain == "deep_water":
            return monster.flies or monster.habitat in ("water", "amphibious")
        if terrain == "lava":
            return monster.flies or monster.habitat in ("lava", "amphibious_lava")
        return monster.habitat != "lava" and (monster.habitat != "water" or terrain == "water")
