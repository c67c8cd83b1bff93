"""Prints findings in the format that was asked for, and gives the exit status."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from levdes.core.findings import Finding
from levdes.core.printable import wants_colour
from levdes.report.github import annotation
from levdes.report.text import TextReport


def as_json(finding: Finding) -> dict[str, Any]:
    fields = asdict(finding)
    del fields["picture"]  # `render` gives it, with much more
    return fields


def print_findings(
    findings: Iterable[Finding],
    form: str = "text",
    *,
    sources: Mapping[str, str] | None = None,
    replay_flags: Sequence[str] = (),
    extra: Mapping[str, Any] | None = None,
) -> None:
    """`sources` holds text that is not on disk, by file name; `extra` adds keys to the JSON."""
    if form == "json":
        print(json.dumps({**(extra or {}), "findings": [as_json(f) for f in findings]}))
    elif form == "github":
        for finding in findings:
            print(annotation(finding, replay_flags))
    else:
        report = TextReport(sources or {}, replay_flags, colour=wants_colour())
        for finding in findings:
            print(report.format(finding), end="\n\n")


def exit_status(findings: Iterable[Finding], *, strict: bool = False) -> int:
    failing = ("error", "warning") if strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))
