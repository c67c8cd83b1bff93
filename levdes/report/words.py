"""How rates and totals are put into words."""

from collections import Counter
from collections.abc import Iterable

from levdes.findings import Finding, Severity

_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rate_in_words(rate: float) -> str:
    if rate >= 1:
        return "every roll"
    if rate >= 0.02:
        return f"{min(rate, 0.99):.0%} of rolls"
    if rate < 1e-12:
        return "fewer than 1 roll in a trillion"
    return f"1 roll in {round(1 / rate):,}"


def totals(findings: Iterable[Finding]) -> str:
    """Such as `1 error, 3 warnings`; empty for no findings."""
    tally = Counter(finding.severity for finding in findings)
    return ", ".join(counted(tally[kind], kind) for kind in _SEVERITIES if tally[kind])
