"""A vault has far more XP than the game's other maps of its sort and place.

    DEPTH: D:3
    MONS:  ogre
    MAP
    11111111
    11111111
    ENDMAP

It is compared at its shallowest place, with up to 40 peers: minivaults with minivaults, and so on.
"Far more" is over twice the XP that 95% of them stay within. Only monsters at large count, and
only a vault with as much XP as three of the worst that an `8` draws is compared at all. The peers
are rolled the first time, which can take half a minute. This needs a checkout.
"""

from collections.abc import Iterator
from statistics import fmean

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import PIECE
from levdes.engine.roll.monster_odds import mean_xp
from levdes.engine.roll.result import Roll
from levdes.engine.threat.tiers import ceilings

_STANDS_OUT, _MARGIN, _GLANCED_AT = 3, 2, 6


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked, game = map_rolls.checked, map_rolls.checked.game
    if not game.source or balance.sort(map_rolls) in ("", PIECE):
        return
    place = balance.shallowest(checked)
    if not (limits := ceilings(place, game)):
        return

    def xp_within(roll: Roll, cells: int) -> float:
        monsters = (m for m in roll.monsters if cells & roll.board.bit((m.x, m.y)))
        return sum(mean_xp(m.spec, place, game) for m in monsters if m.spec.attitude == "hostile")

    least = _STANDS_OUT * limits[-1]
    if all(xp_within(roll, roll.board.all) < least for roll in map_rolls.built[:_GLANCED_AT]):
        return
    rolls = balance.fair_rolls(checked)
    xp = fmean([xp_within(roll, balance.at_large(roll, checked)) for roll in rolls] or [0])
    peers = balance.sampled_peers(checked) if xp >= least else None
    if peers and xp > _MARGIN * (usual := peers.percentile("xp", 0.95)):
        yield Fault(
            f"a roll has about {xp:,.0f} XP; of {len(peers.maps)} {peers.title},"
            f" 95% have {usual:,.0f} or less",
            "Thin the monsters out, or start the map deeper.",
        )


RULE = Rule("xp-beyond-peers", "style", "hint", __doc__, in_map=find)
