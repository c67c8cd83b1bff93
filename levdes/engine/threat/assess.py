"""Works a map's threat out from a tally of its rolls."""

from dataclasses import replace

from levdes.core.dice import Dice, Seed
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.roll.threat_counting import count_threat
from levdes.engine.roll.threat_tally import Distribution, ThreatTally
from levdes.engine.threat.figures import TIERS, AtPlace, Threat
from levdes.engine.threat.tiers import tier_of
from levdes.engine.threat.worst import worst_of

_ROLLS_AT_OTHER_PLACES, _FEWEST_AT_A_PLACE = 400, 12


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
    count = min(max(_ROLLS_AT_OTHER_PLACES // len(places), _FEWEST_AT_A_PLACE), threat.tally.rolls)
    rolls = _rolls(roller, name, roller.game.place(threat.place), seed, count)
    asked = bool(roller.asked)
    varies = asked or any(roll.subvaults or any(map(_is_drawn, roll.monsters)) for roll in rolls)
    lines = []
    for place in places:
        tally, own = threat.tally, rolls
        if varies and str(place) != threat.place:
            tally, own = ThreatTally(), _rolls(roller, name, place, seed, count)
            count_threat(tally, own)
        named = {m.xp for roll in own for m in roll.monsters if m.xp and not m.spec.random}
        tiers = filter(None, (tier_of(xp, place, roller.game) for xp in named))
        worst = max(tiers, key=TIERS.index, default=None)
        xp, crowd, loot = map(Distribution.of, (tally.xp, tally.crowd, tally.pieces))
        if tally.rolls:
            lines.append(AtPlace(str(place), tally.rolls, xp, crowd, loot, worst))
    return replace(threat, places=lines)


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
