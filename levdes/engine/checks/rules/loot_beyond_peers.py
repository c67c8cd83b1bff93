"""A vault has far more loot than the game's other maps of its sort and place.

    DEPTH: D:2
    MAP
    ||||||
    ENDMAP

It is compared at its shallowest place with up to 40 peers, by its items and by its good ones. "Far
more" is over twice as many as 95% of them have. Gold counts by the heap. Only a vault with 12 items
or 4 good ones within reach is compared at all. The peers are rolled the first time, which can take
half a minute. This needs a game folder.
"""

from collections.abc import Callable, Iterator
from statistics import fmean

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import PIECE
from levdes.engine.roll.loot import good_pieces_of, pieces_of
from levdes.engine.roll.result import Roll
from levdes.engine.specs.items import ItemSpec
from levdes.engine.threat.figures import Measure

_MARGIN, _GLANCED_AT = 2, 6
_MEASURES: tuple[tuple[Measure, str, Callable[[ItemSpec], int], int], ...] = (
    ("good_loot", "good items", good_pieces_of, 4),
    ("loot", "items", pieces_of, 12),
)


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not checked.game.dat or balance.sort(map_rolls) in ("", PIECE):
        return
    for measure, noun, count, least in _MEASURES:
        glanced = map_rolls.built[:_GLANCED_AT]
        if all(sum(count(item.spec) for item in roll.items) < least for roll in glanced):
            continue
        reached = (_in_reach(roll, checked) for roll in balance.fair_rolls(checked))
        mean = fmean([sum(map(count, specs)) for specs in reached] or [0])
        peers = balance.sampled_peers(checked) if mean >= least else None
        if peers and mean > _MARGIN * (usual := peers.percentile(measure, 0.95)):
            yield Fault(
                f"a roll has about {mean:.0f} {noun}; of {len(peers.maps)} {peers.title},"
                f" 95% have {usual:.1f} or fewer",
                "Take some away, or make them a matter of chance.",
            )
            return


def _in_reach(roll: Roll, checked: CheckedMap) -> list[ItemSpec]:
    cells = balance.at_large(roll, checked)
    return [item.spec for item in roll.items if cells & roll.board.bit((item.x, item.y))]


RULE = Rule("loot-beyond-peers", "style", "hint", __doc__, in_map=find)
