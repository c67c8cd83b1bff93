"""Builds the HTML page of a `diff`."""

import html
from base64 import b64encode
from collections.abc import Iterator
from itertools import groupby

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.engine.game.model.colours import COLOURS
from levdes.report import diff_words as words
from levdes.service.diff_result import DiffResult, LitRoll, MapDiff

_SHADES = "555 56f 3a3 2aa c33 b3b b73 bbb 777 8af 6f6 6ff f66 f6f ff5 fff".split()
"""For `COLOURS`, on black."""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 78rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin-bottom: 0 }
section { border-top: 1px solid #8886; margin-top: 1.2rem }
p { margin: .3rem 0 } small, figcaption, .where { opacity: .7 }
table { border-collapse: collapse; margin: .4rem 0 }
th, td { text-align: left; vertical-align: top; padding: .1rem 1rem .1rem 0 }
th { white-space: nowrap }
.error { color: #e33 } .warning { color: #c80 }
.rolls { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start }
figure { margin: 0; flex: 0 1 auto; min-width: 0; max-width: 100% }
@media (min-width: 50rem) { figure:not(:only-child) { max-width: calc(50% - .5rem) } }
img { max-width: 100%; display: block; background: #000 }
pre { background: #000; margin: 0; padding: .5rem; font: 14px/1.15 monospace; overflow-x: auto }
pre .lit { background: #554400; outline: 1px solid #cc0; outline-offset: -1px }
"""


def page_of(result: DiffResult) -> str:
    shades = "".join(
        f".{name} {{ color: #{rgb} }}\n" for name, rgb in zip(COLOURS, _SHADES, strict=True)
    )
    title = _text(words.title_of(result))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>levdes diff: {title}</title>\n<style>{_STYLE}{shades}</style>",
            f"<h1>{title}</h1>\n<p>{_text(words.summary_of(result))}</p>",
            *(f"<p><small>{_text(note)}</small></p>" for note in result.notes),
            *_contents(result.maps),
            *_findings("New findings", result.new_findings),
            *_findings("Fixed findings", result.fixed_findings),
            *(line for n, diff in enumerate(result.maps) for line in _section(n, diff)),
            "</html>",
        ]
    )


def _text(text: str) -> str:
    """In ASCII, so that the page is the same whatever the terminal's encoding."""
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _contents(maps: list[MapDiff]) -> Iterator[str]:
    if len(maps) > 3:
        links = (f'<a href="#m{n}">{_text(diff.name)}</a>' for n, diff in enumerate(maps))
        yield f"<details><summary>Maps</summary><p>{', '.join(links)}</p></details>"


def _findings(title: str, findings: list[Finding]) -> Iterator[str]:
    if findings:
        yield f"<h2>{title}</h2>\n<ul>"
        for finding in findings:
            said = f'<span class="{finding.severity}">{_text(words.finding_line(finding))}</span>'
            fix = f"<br>{_text(finding.fix)}" if finding.fix and title.startswith("New") else ""
            yield f"<li>{said} <small>{_text(finding.file)}:{finding.line}</small>{fix}</li>"
        yield "</ul>"


def _section(number: int, diff: MapDiff) -> Iterator[str]:
    yield f'<section id="m{number}">\n<h2>{_text(diff.name)}</h2>'
    yield f"<p>{_text(words.status_of(diff))} <small>{_text(diff.file)}:{diff.line}</small></p>"
    yield "<table>"
    for change in diff.comparison.changes:
        where = f' <span class="where">({_text(change.where)})</span>' if change.where else ""
        yield f"<tr><th>{change.what}</th><td>{_text(change.message)}{where}</td></tr>"
    yield f"</table>\n<p><small>{_text(' '.join(words.caveats_of(diff)))}</small></p>"
    yield '<div class="rolls">'
    for caption, roll in words.captioned(diff):
        yield f"<figure><figcaption>{_text(caption)}</figcaption>{_drawn(caption, roll)}</figure>"
    yield "</div>\n</section>"


def _drawn(caption: str, roll: LitRoll) -> str:
    if roll.png:
        data = b64encode(roll.png).decode()
        return f'<img alt="{_text(caption)}" src="data:image/png;base64,{data}">'
    lines = []
    for y, row in enumerate(roll.picture.rows):
        looks = (
            (f"{look.colour}{' lit' * ((x, y) in roll.cells)}", look) for x, look in enumerate(row)
        )
        runs = (
            (kind, "".join(look.glyph for _, look in run))
            for kind, run in groupby(looks, lambda each: each[0])
        )
        lines.append(
            "".join(f'<span class="{_text(kind)}">{_text(run)}</span>' for kind, run in runs)
        )
    return "<pre>{}</pre>".format("\n".join(lines))
