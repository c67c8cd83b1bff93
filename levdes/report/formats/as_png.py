"""Rolls and levels as PNG files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levdes.report.output_format import OutputFormat

if TYPE_CHECKING:
    from levdes.pictures.png_file import Png
    from levdes.service.render import Rendered


def draw(rendered: Rendered) -> Png:
    from levdes.pictures.png import picture_png, text_png  # Pillow is slow to import

    made = rendered.level or rendered.roll
    assert made
    png = (
        text_png(rendered.picture)
        if rendered.view == "glyphs"
        else picture_png(made, rendered.game)
    )
    lacking = [f"approximate: {', '.join(rendered.approximate)}"] if rendered.approximate else []
    return png._replace(notes=(*png.notes, *lacking), name=rendered.name)


FORMAT = OutputFormat(name="png", picture=draw)
