"""Results as text. Each part is imported by the command that needs it, to keep start-up quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levdes.core.printable import printable
from levdes.report.output_format import OutputFormat, OutputStyle

if TYPE_CHECKING:
    from levdes.service.check import CheckResult
    from levdes.service.diff_result import DiffResult
    from levdes.service.find import Found
    from levdes.service.mapstat_result import MapstatResult
    from levdes.service.placement import PlacementResult
    from levdes.service.render import Rendered
    from levdes.service.stats import StatsResult


def _roll(rendered: Rendered, style: OutputStyle) -> str:
    from levdes.report.text.roll_text import describe_roll

    return describe_roll(rendered, style.colour)


def _stats(result: StatsResult) -> str:
    from levdes.report.text.stats_text import describe_stats

    pages = (describe_stats(s, result.has_game, result.threats.get(s.name)) for s in result.maps)
    return "\n\n".join(map("\n".join, pages))


def _check(result: CheckResult, style: OutputStyle) -> str:
    from levdes.report.text.check_text import closing_lines, describe_findings

    return "\n".join([*describe_findings(result, style), *closing_lines(result)])


def _find(found: Found) -> str:
    from levdes.report.text.found_text import describe_found

    return "\n".join(map(describe_found, found.maps))


def _mapstat(result: MapstatResult) -> str:
    from levdes.report.text.mapstat_text import describe_mapstat

    return "\n".join(map(printable, describe_mapstat(result)))


def _placement(result: PlacementResult) -> str:
    from levdes.report.text.placement_text import describe_placement

    return "\n".join(map(printable, describe_placement(result)))


def _diff(result: DiffResult, style: OutputStyle) -> str:
    from levdes.report.text.diff_text import describe_diff

    return "\n".join(describe_diff(result, style))


FORMAT = OutputFormat(
    name="text",
    render=_roll,
    stats=_stats,
    check=_check,
    diff=_diff,
    find=_find,
    mapstat=_mapstat,
    placement=_placement,
)
