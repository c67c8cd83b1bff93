"""Works a map's threat out from a tally of its rolls."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from levdes.core.dice import Dice, Seed
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.roll.threat_counting import count_threat
from levdes.engine.roll.threat_tally import Distribution, ThreatTally
from levdes.engine.threat.figures import AtPlace, Threat
from levdes.engine.threat.tiers import tier_of
from levdes.engine.threat.worst import worst_of

_ROLLS_AT_OTHER_PLACES, _FEWEST_AT_A_PLACE = 400, 10


def threat_of(roller: Roller, name: str, place: Place, tally: ThreatTally) -> Threat:
    game = roller.game
    if not game.source:
        lacking = "With a checkout of Crawl as the game, levdes adds XP, bands and random monsters."
    elif not (bestiary := bestiary_of(game)) or not bestiary.knows_xp:
        lacking = f"levdes cannot read the XP of monsters from the source of {game.label}."
    else:
        lacking = ""
    worst = None if lacking or not tally.rolls else worst_of(roller, name, place, tally)
    monsters = [*tally.drawn, *([worst.monster] if worst else [])]
    return Threat(
        str(place), tally, lacking, {m: tier_of(m.xp, place, game) for m in monsters}, worst
    )


def at_every_place(threat: Threat, roller: Roller, name: str, seed: Seed) -> Threat:
    """Adds a line for each place where the map can appear. All have the same few seeds."""
    places = roller.places(name)
    if len(places) < 2 or threat.xp is None:
        return threat
    count = max(min(_ROLLS_AT_OTHER_PLACES, threat.tally.rolls) // len(places), _FEWEST_AT_A_PLACE)
    own = roller.game.place(threat.place)
    rolls = {own: _rolls(roller, name, own, seed, count)}
    by_place = bool(roller.asked) or any(roll.subvaults for roll in rolls[own])
    if by_place or any(_is_drawn(monster) for roll in rolls[own] for monster in roll.monsters):
        rolls |= {p: _rolls(roller, name, p, seed, count) for p in places if p != own}
    lines = []
    for place in places:
        tally = threat.tally
        if place != own and place in rolls:
            count_threat(tally := ThreatTally(), rolls[place])
        # If the map names the same monsters everywhere, more rolls show more of the rare ones.
        named = _most_xp_named(rolls[place] if by_place else chain(*rolls.values()))
        xp, crowd, loot = map(Distribution.of, (tally.xp, tally.crowd, tally.pieces))
        if tally.rolls:
            tier = tier_of(named, place, roller.game)
            lines.append(AtPlace(str(place), tally.rolls, xp, crowd, loot, tier))
    return replace(threat, places=lines)


def _most_xp_named(rolls: Iterable[Roll]) -> int | None:
    named = (m for roll in rolls for m in roll.monsters if not m.spec.is_left_to_the_game)
    return max(filter(None, (monster.xp for monster in named)), default=None)


def _rolls(roller: Roller, name: str, place: Place, seed: Seed, count: int) -> list[Roll]:
    rolls = []
    for number in range(count):
        dice = Dice(seed.plus(number))
        roll = roller.roll(name, dice, place, looks=False, spawns=True, traced=False)
        if roll.error and roll.error.rule == "limit-exceeded":
            break
        rolls += [] if roll.error else [roll]
    return rolls


def _is_drawn(monster: Monster) -> bool:
    return monster.spec.is_left_to_the_game or monster.spec.band
