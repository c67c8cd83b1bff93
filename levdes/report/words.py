"""The phrases that several formats share: rates, totals, and the command that replays a roll."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from levdes.core.findings import Finding, Severity
from levdes.core.locations import STDIN
from levdes.core.printable import command_line

if TYPE_CHECKING:
    from levdes.engine.roll.questions import Asked

_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely near them."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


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


def approximation(lacking: Iterable[str], has_game: bool) -> str:
    advice = "" if has_game else "; --game DIR may supply it"
    return f"approximate: levdes lacks {', '.join(lacking)}{advice}"


def replay_command(finding: Finding, flags: Sequence[str] = ()) -> str | None:
    """The command that shows the very roll at fault."""
    file = _as_argument(finding.map_file or finding.file)
    if is_of_a_dungeon(finding) and finding.seed:
        own = [flag for flag in flags if not flag.startswith(("--game=", "--era="))]
        return command_line(["levdes", "dungeon", file, "--seed", finding.seed, *own])
    if not (finding.map and finding.seed and finding.place):
        return None
    roll = ["--map", finding.map, "--seed", finding.seed, "--place", finding.place]
    return command_line(["levdes", "render", file, *roll, *flags])


def _as_argument(file: str) -> str:
    if file == STDIN:
        return "-"
    return f"./{file}" if file.startswith("-") else file


def assumption_lines(assumed: Collection["Asked"]) -> list[str]:
    """How a roll's game differs from the usual one."""
    chosen = ", ".join(str(each) for each in assumed if each.reason != "veto")
    needed = ", ".join(str(each) for each in assumed if each.reason == "veto")
    lines = [f"assuming {chosen}"] if chosen else []
    return lines + ([f"assuming {needed}, as the map vetoes itself otherwise"] if needed else [])
