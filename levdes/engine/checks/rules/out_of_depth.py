"""A monster at large is worth more XP than any that an `8` could draw there.

An `8` is the worst that the game itself puts on a level, and reviewers take it as the limit.

    DEPTH: D:2
    MONS:  orb of fire

Use a weaker monster, start the map deeper, or cage the monster: behind glass, a runed door or a
transporter it is not reported. Nor are uniques, monsters that cannot move, subvaults, or the
maps of branch ends and portals. This needs a checkout.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import ARRIVAL, END, PIECE, PORTAL


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    if balance.sort(map_rolls) in ("", ARRIVAL, END, PORTAL, PIECE):
        return
    worst = max(balance.strays(map_rolls), key=lambda stray: stray.xp / stray.limit, default=None)
    if worst:
        yield Fault(
            f"{worst.drawn.label} is worth {worst.xp:,} XP,"
            f" and the most that an 8 draws at {worst.place} is {worst.limit:,}",
            "Use a weaker monster, cage it, or start the map deeper.",
            at=map_rolls.checked.position_of(worst.monster.origin, worst.monster.spec.text),
        )


RULE = Rule("out-of-depth", "style", "hint", __doc__, in_map=find)
