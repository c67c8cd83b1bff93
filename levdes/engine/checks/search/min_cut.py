"""The likeliest set of cells whose closing parts one region from another: a minimum cut."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from math import inf, log2

from levdes.core.bitboard import Board

_SLACK = 1e-9
Node = tuple[int, bool]
"""A part of the map, and whether this is its far side. Crossing a part costs its closing."""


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
        self._neighbours: dict[int, list[int]] = {}
        self.steps = 0
        """The work done so far."""

    def ring_cost(self, part: int) -> float:
        """The cost of closing all around a part; infinite if it touches an open zone."""
        around = self._board.grow(part) & ~part
        return sum(self._costs[number] for number in self._among(around))

    def cheapest_cut(self, target: int, beyond: int, most: float) -> tuple[float, int] | None:
        """The cost and cells of the best cut between two sets, unless it costs over `most`."""
        starts, ends = self._among(target), set(self._among(beyond))
        flow: defaultdict[tuple[Node, Node], float] = defaultdict(float)
        total = 0.0
        while total <= most:
            came_from, end = self._explore(starts, ends, flow)
            if end is None:
                cut = [n for n, far in came_from if not far and (n, True) not in came_from]
                return total, sum(self._parts[number] for number in cut)
            path = []
            while (before := came_from[end]) is not None:
                path.append((before, end))
                end = before
            spare = min((self._spare(a, b, flow) for a, b in path), default=inf)
            for a, b in path:
                flow[a, b] += spare
                flow[b, a] -= spare
            total += spare
        return None

    def _explore(
        self, starts: list[int], ends: set[int], flow: Mapping[tuple[Node, Node], float]
    ) -> tuple[dict[Node, Node | None], Node | None]:
        came_from: dict[Node, Node | None] = {(number, True): None for number in starts}
        queue = deque(came_from)
        while queue:
            node = number, far = queue.popleft()
            if far and number in ends:
                return came_from, node
            for other in (number, *self._beside(number)):
                self.steps += 1
                step = other, not far
                if step not in came_from and self._spare(node, step, flow) > _SLACK:
                    came_from[step] = node
                    queue.append(step)
        return came_from, None

    def _spare(self, a: Node, b: Node, flow: Mapping[tuple[Node, Node], float]) -> float:
        within = a[0] == b[0]
        forwards = b[1] if within else a[1]
        capacity = self._costs[a[0]] if within else inf
        return (capacity if forwards else 0.0) - flow.get((a, b), 0.0)

    def _beside(self, number: int) -> list[int]:
        if number not in self._neighbours:
            part = self._parts[number]
            self._neighbours[number] = self._among(self._board.grow(part) & ~part)
        return self._neighbours[number]

    def _among(self, cells: int) -> list[int]:
        found = [n for n, zone in enumerate(self.zones, len(self._numbers)) if zone & cells]
        cells &= self._changing
        while cells:
            top = cells.bit_length()
            found.append(self._numbers[top])
            cells ^= 1 << top - 1
        return found
