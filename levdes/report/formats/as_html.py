"""The report of `diff` as one page that needs no other file, no script and no network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levdes.report.output_format import OutputFormat, OutputStyle

if TYPE_CHECKING:
    from levdes.service.diff_result import DiffResult


def _diff(result: DiffResult, style: OutputStyle) -> str:
    from levdes.report.diff_page import page_of

    return page_of(result)


FORMAT = OutputFormat(name="html", diff=_diff, wants_tiles=True)
