"""The page that F1 shows."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from levdes.settings.action import Section
from levdes.settings.actions import VAULTS
from levdes.settings.keymap import Keymap
from levdes.settings.themes import Theme
from levdes.walk.commands import help_tables

_KEYS_WIDTH = 16


def help_page(
    sections: Sequence[Section], here: Sequence[Section], keymap: Keymap, theme: Theme
) -> RenderableType:
    """Every key, starting with those of the screen that the user is on."""

    def table(section: Section) -> tuple[str, list[tuple[str, str]]]:
        rows = [(keymap.label(a.id) or "(palette)", a.help) for a in section.actions]
        return section.title, rows

    near = [table(section) for section in here]
    far = [table(section) for section in sections if section not in here]
    walk = help_tables() if VAULTS in sections else []
    parts: list[RenderableType] = []
    for title, rows in (*near, *far, *walk):
        grid = Table.grid(padding=(0, 1))
        grid.add_column(width=_KEYS_WIDTH, style=theme.style("key"))
        grid.add_column()
        for keys, meaning in rows:
            grid.add_row(Text(keys), Text(meaning))
        parts += [Text(title, theme.style("heading")), grid, Text()]
    return Group(*parts, Text("config.toml can change the keys.", theme.style("muted")))
