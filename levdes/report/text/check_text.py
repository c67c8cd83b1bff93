"""The report of `levdes check`, as text."""

from collections.abc import Iterator

from levdes.core.printable import printable
from levdes.engine.checks.map_report import MapReport
from levdes.report.output_format import OutputStyle
from levdes.report.text.finding_text import TextReport
from levdes.report.words import counted, totals
from levdes.service.check import FEW_MAPS, CheckResult, assurance_of


def describe_findings(result: CheckResult, style: OutputStyle) -> Iterator[str]:
    sources = {document.name: document.text for document in result.request.documents}
    report = TextReport(sources, style.replay_flags, colour=style.colour)
    return (f"{report.format(finding)}\n" for finding in result.findings)


def closing_lines(result: CheckResult) -> Iterator[str]:
    """For each map that has no finding, how much that is worth; and then the totals."""
    settings, faulty = result.request.settings, {finding.map for finding in result.found}
    if len(result.maps) <= FEW_MAPS and not settings.select and not settings.ignore:
        for report in result.maps:
            # A fault that several maps share is given under only one of them.
            if report.rolls and not report.findings and report.name not in faulty:
                yield printable(f"{report.name}: {_verdict(report)}")
    yield _summary(result)


def _verdict(report: MapReport) -> str:
    match assurance_of(report):
        case "approximate":
            return f"not fully checked; levdes could not run {', '.join(report.approximate)}"
        case "withheld":
            return f"{counted(report.withheld, 'finding')} silenced, or shown only with --hints"
        case "only variant":
            return "no fault in its only variant"
        case "every variant":
            return f"no fault in any of its {report.variants:,} variants"
        case "sampled":
            return f"no fault found in {counted(report.rolls, 'roll')}"


def _summary(result: CheckResult) -> str:
    maps, files = result.maps, len(result.files) + len(result.request.dungeons)
    parts = [totals(result.findings) or "nothing to report"]
    if known := len(result.found) - len(result.findings):
        parts.append(f"{known:,} more in the baseline")
    if approximate := sum(bool(report.approximate) for report in maps):
        parts.append(f"{counted(approximate, 'map')} approximate, so not fully checked")
    where = f"{counted(len(maps), 'map')} in " if maps else ""
    return f"Checked {where}{counted(files, 'file')}: {'; '.join(parts)}."
