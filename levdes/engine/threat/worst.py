"""The monster of most XP that a map can hold, however rarely, and a seed that shows it."""

from collections.abc import Iterator

from levdes.core.dice import Choice, Dice, Seed
from levdes.engine.contents.explore import Contents, explore
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.monster_odds import bands_of, follower_pool, pool_of, possible_bands
from levdes.engine.roll.threat_tally import ThreatTally
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.threat.figures import Worst

_ENOUGH_SIGHTINGS = 10
_MOST_TRIED = 6


def worst_of(roller: Roller, name: str, place: Place, tally: ThreatTally) -> Worst | None:
    """None if no monster has XP. Where `tally` saw it often, the rate is the one measured."""
    (contents,) = explore(roller, name, [place])
    sources: dict[Drawn, list[tuple[MonsterSpec, float]]] = {drawn: [] for drawn in tally.holding}
    for spec, drawn, rate in _possible(contents, place, roller.game):
        sources.setdefault(drawn, []).append((spec, rate))
    ranked = sorted((d for d in sources if d.xp), key=lambda d: (-(d.xp or 0), d))
    # A band may have no room for one, or the terrain may not suit it: so each must be shown.
    for drawn in ranked[:_MOST_TRIED] + [d for d in ranked if d in tally.seeds]:
        seen, computed = tally.holding[drawn], min(sum(rate for _, rate in sources[drawn]), 1)
        rate = (
            seen / tally.rolls if seen >= _ENOUGH_SIGHTINGS or (seen and not computed) else computed
        )
        seeds = (_shown(roller, name, place, contents, spec, drawn) for spec, _ in sources[drawn])
        if seed := tally.seeds.get(drawn) or next(filter(None, seeds), None):
            return Worst(drawn, rate, seed)
    return None


def _possible(
    contents: Contents, place: Place, game: Game
) -> Iterator[tuple[MonsterSpec, Drawn, float]]:
    for spec, (rate, mean) in contents.things.items():
        if isinstance(spec, MonsterSpec) and rate:
            each = dict(pool_of(spec, place, game).odds)
            for share, pools in possible_bands(spec, place, game):
                for drawn, odds in (entry for pool in pools for entry in pool.odds.items()):
                    each[drawn] = each.get(drawn, 0) + share * odds
            for drawn, odds in each.items():
                yield spec, drawn, rate * (1 - (1 - min(odds, 1)) ** (mean / rate))


def _shown(
    roller: Roller, name: str, place: Place, contents: Contents, spec: MonsterSpec, drawn: Drawn
) -> str | None:
    """Steers a roll to the spec, to a leader and its band if need be, and to the monster."""
    game = roller.game
    steps: list[object] = [spec]
    for leader in (
        () if drawn in pool_of(spec, place, game).odds else pool_of(spec, place, game).odds
    ):
        for band, size in bands_of(leader.kind, place, game):
            if any(
                drawn in follower_pool(band, n + 1, spec, place, game).odds for n in range(size)
            ):
                steps[1:] = leader, (band, size)
    steps.append(drawn)

    def steer(choice: Choice) -> int | None:
        for step in steps if choice.kind == "monster" else ():
            if choice.options and step in choice.options:
                steps.remove(step)
                return choice.options.index(step)
        return None

    roll = roller.roll(
        name, Dice(Seed.parse(contents.seeds[spec]), steer=steer), place, traced=False
    )
    return roll.seed if any(monster.drawn == drawn for monster in roll.everyone) else None
