"""Findings as GitHub Actions annotations."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.report.output_format import OutputFormat, OutputStyle
from levdes.report.words import rate_of, replay_command

if TYPE_CHECKING:
    from levdes.service.check import CheckResult
    from levdes.service.diff_result import DiffResult

_LEVELS = {"error": "error", "warning": "warning", "hint": "notice"}


def annotation(finding: Finding, replay_flags: Sequence[str] = ()) -> str:
    replay, rate = replay_command(finding, replay_flags), rate_of(finding)
    body = [
        f"{finding.map}: {finding.message}" if finding.map else finding.message,
        rate and f"Rate: {rate}",
        finding.fix and f"Fix: {finding.fix}",
        replay and f"Replay: {replay}",
    ]
    file = _escape(finding.file).replace(":", "%3A").replace(",", "%2C")
    where = f"file={file},line={finding.line},col={finding.column},title=levdes {finding.rule}"
    text = "%0A".join(_escape(line) for line in body if line)
    return f"::{_LEVELS[finding.severity]} {where}::{text}"


def _escape(text: str) -> str:
    return printable(text).replace("%", "%25")


def _check(result: "CheckResult", style: OutputStyle) -> str:
    from levdes.report.text.check_text import closing_lines

    annotations = (annotation(finding, style.replay_flags) for finding in result.findings)
    return "\n".join([*annotations, *closing_lines(result)])


def _diff(result: "DiffResult", style: OutputStyle) -> str:
    from levdes.report.diff_words import summary_of

    annotations = (annotation(finding, style.replay_flags) for finding in result.new_findings)
    return "\n".join([*annotations, summary_of(result)])


FORMAT = OutputFormat(name="github", check=_check, diff=_diff)
