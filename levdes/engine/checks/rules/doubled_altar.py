"""An overflow temple for several gods gives one of them more altars than another.

The usual cause is an altar's glyph that the map also draws for its usual meaning, such as `A` for
an arch.

    TAGS:  temple_overflow_2 temple_overflow_zin temple_overflow_xom
    KFEAT: A = altar_zin
    KFEAT: D = altar_xom
    MAP
    .A.A.D.
    ENDMAP

Give the altar a glyph of its own.
"""

from collections import defaultdict
from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import ALTAR, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_FOR_A_GOD = "temple_overflow_"


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll, board = geometry.roll, geometry.board
    wanted = {tag.replace(_FOR_A_GOD, "altar_") for tag in roll.tags if tag.startswith(_FOR_A_GOD)}
    if len(wanted) < 2:
        return
    altars: defaultdict[str, int] = defaultdict(int)
    # The builder chooses the gods of B and C, so their altars in a roll only stand for any.
    for cell in board.cells(geometry.where(ALTAR) & ~geometry.mimics):
        if cell in roll.features and (name := roll.feature_at(*cell)) in wanted:
            altars[name] |= board.bit(cell)
    fewest = min((cells.bit_count() for cells in altars.values()), default=0)
    for name, cells in altars.items():
        if cells.bit_count() > fewest:
            message = f"{name} is on {{cells}}, and another of the temple's gods has {fewest}"
            yield Fault(message, "Give the altar a glyph of its own.", cells)


RULE = Rule("doubled-altar", "logic", "hint", __doc__, in_roll=find)
