"""The page that F1 shows."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from levdes.settings.action import ActionGroup
from levdes.settings.keymap import Keymap
from levdes.settings.themes import Theme

_KEYS_WIDTH = 16


def help_page(sections: Sequence[ActionGroup], keymap: Keymap, theme: Theme) -> RenderableType:
    parts: list[RenderableType] = []
    for section in sections:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(width=_KEYS_WIDTH, style=theme.style("key"))
        grid.add_column()
        for action in section.actions:
            grid.add_row(Text(keymap.label(action.id) or "(palette)"), Text(action.help))
        parts += [Text(section.title, theme.style("heading")), grid, Text()]
    return Group(*parts, Text("config.toml can change these.", theme.style("muted")))
