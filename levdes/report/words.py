"""How rates and totals are put into words."""

from collections import Counter
from collections.abc import Iterable

from levdes.core.findings import Finding, Severity

_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def is_of_a_dungeon(finding: Finding) -> bool:
    """Whether it is about a NetHack dungeon description, whose unit is a game, not a roll."""
    return finding.rule.startswith("dgn-")


def rate_of(finding: Finding) -> str | None:
    if finding.rate is None:
        return None
    return rate_in_words(finding.rate, "game" if is_of_a_dungeon(finding) else "roll")


def rate_in_words(rate: float, unit: str = "roll") -> str:
    if rate >= 1:
        return f"every {unit}"
    if rate >= 0.02:
        return f"{min(rate, 0.99):.0%} of {unit}s"
    if rate < 1e-12:
        return f"fewer than 1 {unit} in a trillion"
    return f"1 {unit} in {round(1 / rate):,}"


def totals(findings: Iterable[Finding]) -> str:
    """Such as `1 error, 3 warnings`; empty for no findings."""
    tally = Counter(finding.severity for finding in findings)
    return ", ".join(counted(tally[kind], kind) for kind in _SEVERITIES if tally[kind])
