"""The likeliest set of cells whose closing parts one region from another: a minimum cut."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf, log2

from levdes.core.bitboard import Board

_SLACK = 1e-9
Node = int
"""Twice a part's number, and one more for its far side. Crossing a part costs its closing."""
Spare = dict[Node, dict[Node, float]]
"""How much more can flow from each node that has been reached to each of its neighbours."""


def closing_costs(board: Board, blocked: Sequence[int], changing: int) -> dict[int, float]:
    """For each changing cell (as a bit), how unlikely it is to be blocked, in bits.

    Cells that were alike in every roll probably hang on one choice, and share its cost.
    """
    size = board.width * board.height
    table = "".join(format(bits, f"0{size}b")[::-1] for bits in blocked)
    alike = defaultdict(list)
    for x, y in board.cells(changing):
        index = y * board.width + x
        alike[table[index::size]].append(1 << index)
    return {
        cell: max(-log2(history.count("1") / len(history)), 0.05) / len(cells)
        for history, cells in alike.items()
        for cell in cells
    }


class Network:
    """The changing cells, and the zones that are always open, each as one part."""

    def __init__(self, board: Board, costs: Mapping[int, float], always_open: int) -> None:
        self._board = board
        self.zones = list(board.zones(always_open))
        self._parts = [*costs, *self.zones]
        self._costs = [*costs.values(), *[inf] * len(self.zones)]
        self._numbers = {cell.bit_length(): number for number, cell in enumerate(costs)}
        self._changing = sum(costs)
        self._capacities: Spare = {}
        self.steps = 0
        """The work done so far."""

    def ring_cost(self, part: int) -> float:
        """The cost of closing all around a part; infinite if it touches an open zone."""
        around = self._board.grow(part) & ~part
        return sum(self._costs[number] for number in self._among(around))

    def cheapest_cut(self, target: int, beyond: int, most: float) -> tuple[float, int] | None:
        """The cost and cells of the best cut between two sets, unless it costs over `most`."""
        starts, ends = ([2 * n + 1 for n in self._among(cells)] for cells in (target, beyond))
        spare: Spare = {}
        total = 0.0
        while total <= most:
            came_from, end = self._explore(starts, set(ends), spare)
            if end is None:
                cut = [node for node in came_from if not node & 1 and node + 1 not in came_from]
                return total, sum(self._parts[node >> 1] for node in cut)
            path = []
            while (before := came_from[end]) is not None:
                path.append((before, end))
                end = before
            flow = min((spare[a][b] for a, b in path), default=inf)
            for a, b in path:
                spare[a][b] -= flow
                (spare.get(b) or spare.setdefault(b, self._unused(b)))[a] += flow
            total += flow
        return None

    def _explore(
        self, starts: list[Node], ends: set[Node], spare: Spare
    ) -> tuple[dict[Node, Node | None], Node | None]:
        came_from: dict[Node, Node | None] = dict.fromkeys(starts)
        queue = list(came_from)
        for node in queue:
            if node in ends:
                return came_from, node
            ways = spare.get(node) or spare.setdefault(node, self._unused(node))
            self.steps += len(ways)
            for other, room in ways.items():
                if room > _SLACK and other not in came_from:
                    came_from[other] = node
                    queue.append(other)
        return came_from, None

    def _unused(self, node: Node) -> dict[Node, float]:
        """The ways from a node, before anything flows."""
        if node not in self._capacities:
            part, near = self._parts[node >> 1], node & ~1
            beside = self._among(self._board.grow(part) & ~part)
            across = {near + 1: self._costs[node >> 1]}
            self._capacities[near] = across | {2 * other + 1: 0.0 for other in beside}
            self._capacities[near + 1] = {near: 0.0} | {2 * other: inf for other in beside}
        return self._capacities[node].copy()

    def _among(self, cells: int) -> list[int]:
        found = [n for n, zone in enumerate(self.zones, len(self._numbers)) if zone & cells]
        cells &= self._changing
        while cells:
            top = cells.bit_length()
            found.append(self._numbers[top])
            cells ^= 1 << top - 1
        return found
