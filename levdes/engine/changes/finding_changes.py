"""Which of a map's findings an edit brought in, and which it mended."""

from collections.abc import Sequence
from dataclasses import replace

from levdes.core.findings import Finding
from levdes.engine.changes.change import Comparison
from levdes.engine.checks.fault_identity import Identity, identity_of, pair_up
from levdes.engine.syntax.des_file import DesFile

_OF_THE_GROUND = ("closet", "disconnected", "no-exit")


def new_and_fixed(
    old: Sequence[Finding],
    old_file: DesFile | None,
    new: Sequence[Finding],
    new_file: DesFile | None,
    comparison: Comparison,
) -> tuple[list[Finding], list[Finding]]:
    dx, dy = comparison.shift
    moved = (replace(f, cells=f.cells and tuple((x + dx, y + dy) for x, y in f.cells)) for f in old)
    before = [identity_of(finding, old_file) for finding in moved]
    after = [identity_of(finding, new_file) for finding in new]
    pairs = pair_up(after, before)
    # The search meets faults of chance by luck, and an edit changes its luck.
    for index, fault in enumerate(after):
        left = (n for n in range(len(old)) if n not in pairs.values())
        alike = (n for n in left if _as_likely(fault, new[index], before[n], old[n]))
        if fault.by_chance and index not in pairs and (match := next(alike, None)) is not None:
            pairs[index] = match
    same_ground = {"terrain", "markers", "placement"}.isdisjoint(c.what for c in comparison.changes)

    def counts(finding: Finding, fault: Identity) -> bool:
        return not (
            same_ground and old_file and fault.by_chance and finding.family in _OF_THE_GROUND
        )

    kept = set(pairs.values())
    return (
        [f for n, f in enumerate(new) if n not in pairs and counts(f, after[n])],
        [f for n, f in enumerate(old) if n not in kept and counts(f, before[n])],
    )


def _as_likely(fault: Identity, finding: Finding, known: Identity, old: Finding) -> bool:
    same_kind = known.by_chance and (fault.rule, fault.gist) == (known.rule, known.gist)
    return same_kind and (finding.rate or 0) <= 2 * (old.rate or 0)
