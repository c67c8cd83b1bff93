"""One line for each finding, as compilers write them, for vim's :make and the like."""

from typing import TYPE_CHECKING

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.report.output_format import OutputFormat, OutputStyle
from levdes.report.words import rate_of

if TYPE_CHECKING:
    from levdes.service.check import CheckResult


def _line(finding: Finding) -> str:
    where = f"{finding.file}:{finding.line}:{finding.column}"
    rare = finding.rate is not None and finding.rate < 1
    rate = f", in {rate_of(finding)}" if rare else ""
    roll = ", ".join(filter(None, [f"seed {finding.seed}", finding.place]))
    replay = f" ({roll})" if rare and finding.seed else ""
    message = " ".join(finding.message.splitlines())
    return printable(f"{where}: {finding.severity}: {message}{rate}{replay} [{finding.rule}]")


def _check(result: "CheckResult", style: OutputStyle) -> str:
    return "\n".join(map(_line, result.findings))


FORMAT = OutputFormat(name="concise", check=_check)
