"""In the worker: the roll on show, as a PNG file."""

from levdes.core.dice import Seed
from levdes.core.errors import InputError
from levdes.pictures.png_file import Png
from levdes.preview.request import ChosenMap
from levdes.report.formats.as_png import draw
from levdes.service.render import RenderView, render_map
from levdes.service.workspace import Workspace


def draw_png(workspace: Workspace, chosen: ChosenMap, seed: str, view: RenderView) -> Png:
    roller, place = chosen.open(workspace)
    rendered = render_map(roller, chosen.name, Seed.parse(seed), place, view)
    if rendered.roll and rendered.error:
        raise InputError(rendered.error)
    return draw(rendered)
