"""Every output format. To add one, write its file and list it here: `--format` then offers it."""

from levdes.report.formats import (
    as_concise,
    as_github,
    as_html,
    as_json,
    as_markdown,
    as_png,
    as_text,
)

FORMATS = {
    each.name: each
    for each in (
        as_text.FORMAT,
        as_json.FORMAT,
        as_github.FORMAT,
        as_concise.FORMAT,
        as_png.FORMAT,
        as_markdown.FORMAT,
        as_html.FORMAT,
    )
}


def formats_for(command: str) -> list[str]:
    return [name for name, each in FORMATS.items() if getattr(each, command)]
