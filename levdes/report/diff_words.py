"""The phrases that every format of `diff` shares."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from levdes.core.findings import Finding
from levdes.engine.changes.change import MapChange
from levdes.report.words import counted, rate_of, totals
from levdes.service.diff_result import DiffResult, DiffStatus, LitRoll, MapDiff

_MOST_CAUSES = 3


def title_of(result: DiffResult) -> str:
    return f"From {result.old_label} to {result.new_label}"


def summary_of(result: DiffResult) -> str:
    if not result.files:
        return "No .des or .lua file differs."
    statuses = Counter(each.status for each in result.maps)
    parts = [
        f"{statuses[status]} {'edited but the same' if status == 'same' else status}"
        for status in get_args(DiffStatus)
        if statuses[status]
    ]
    maps = (
        f"{counted(len(result.maps), 'map')}: {', '.join(parts)}." if parts else "No map changes."
    )
    if result.unaffected:
        maps += f" {result.unaffected:,} more that the change could reach showed no difference."
    new = f"New: {totals(result.new_findings)}." if result.new_findings else "No new findings."
    fixed = f" Fixed: {totals(result.fixed_findings)}." if result.fixed_findings else ""
    return f"{maps} {new}{fixed}"


def status_of(diff: MapDiff) -> str:
    """Such as `changed, through the subvault my_pool`."""
    parts: list[str] = [diff.status]
    if diff.status == "renamed":
        parts = [f"renamed from {diff.old_name}"]
        parts += ["changed"] if diff.comparison.changes else []
    if diff.old_file and diff.old_file != diff.file:
        parts.append(f"moved from {diff.old_file}")
    if diff.through and diff.comparison.changes and diff.status != "added":
        more = len(diff.through) - _MOST_CAUSES
        causes = ", ".join(diff.through[:_MOST_CAUSES]) + (f" and {more} more" if more > 0 else "")
        parts.append(f"reached through {causes}")
    return ", ".join(parts)


def said(change: MapChange) -> str:
    return f"{change.message} ({change.where})" if change.where else change.message


def caveats_of(diff: MapDiff) -> Iterator[str]:
    """How far the comparison can be trusted."""
    comparison, rolls = diff.comparison, counted(diff.comparison.rolls, "roll")
    if diff.status == "added":
        if any(change.what != "placement" for change in comparison.changes):
            yield f"Figures are from {rolls}."
    elif diff.status == "removed":
        return
    elif not comparison.rolls:
        yield "Only its name, comments or spacing changed." if not comparison.changes else ""
    elif comparison.exact:
        yield "Compared exactly." if comparison.changes else "Compared exactly: no difference."
    elif comparison.changes:
        yield f"Sampled: figures are from {rolls} of each version."
    else:
        yield f"Sampled: no difference beyond chance in {rolls} of each version."
    yield from comparison.notes
    if comparison.approximate:
        yield f"Approximate: levdes lacks {', '.join(comparison.approximate)}."


def finding_line(finding: Finding) -> str:
    where = f"{finding.map}: " if finding.map else ""
    rate = f", in {rate}" if (rate := rate_of(finding)) else ""
    return f"{finding.severity}: {where}{finding.message}{rate} [{finding.rule}]"


def captioned(diff: MapDiff) -> list[tuple[str, LitRoll]]:
    """A change that is on no cell needs no picture."""
    shown = [(word, roll) for word, roll in (("old", diff.before), ("new", diff.after)) if roll]
    if len(shown) == 2 and not any(roll.cells for _, roll in shown):
        return []
    return [(f"{word}, at {roll.place}", roll) for word, roll in shown]
