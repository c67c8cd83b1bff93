"""Themes: data files that give the interface's colours, Crawl's sixteen, and a style per role."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rich.color import ANSI_COLOR_NAMES
from rich.style import Style

from levdes.core.errors import InputError, did_you_mean
from levdes.core.locations import config_dir, shipped
from levdes.core.toml_file import TomlFile

DEFAULT = "crawl"
FOR_FEW_COLOURS = "terminal"
COLOURLESS = "monochrome"

_TABLES = ("interface", "colours", "styles")
_ATTRIBUTES = {"bold", "dim", "italic", "underline", "reverse", "strike"}
_TERMINAL_COLOURS = {"default", *(name for name, code in ANSI_COLOR_NAMES.items() if code < 16)}
_HEX = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    dark: bool
    interface: dict[str, str]
    """Colours of panes and bars: `#rrggbb`, or a name of the terminal's, such as `bright_red`."""
    colours: dict[str, str]
    """Crawl's sixteen, likewise."""
    styles: dict[str, str]
    """By role: attributes and colours, such as `bold yellow on #202020`."""
    _made: dict[tuple[str, str], Style] = field(default_factory=dict, repr=False)

    @property
    def uses_terminal_colours(self) -> bool:
        return not _HEX.fullmatch(self.interface["background"])

    def style(self, role: str) -> Style:
        """A role that the theme lacks falls back on its stem: `glyph.wall.glass`, `glyph.wall`."""
        return self.cell_style("", role)

    def colour(self, name: str) -> Style:
        """Text in one of Crawl's colours."""
        return self.cell_style(name, "")

    def cell_style(self, colour: str, role: str) -> Style:
        style = self._made.get((colour, role))
        if style is None:
            stem = role
            while stem and stem not in self.styles:
                stem = stem.rpartition(".")[0]
            words = [self.colours.get(word, word) for word in self.styles.get(stem, "").split()]
            style = Style(color=self.colours.get(colour)) + Style.parse(" ".join(words))
            self._made[colour, role] = style
        return style


def theme_files() -> dict[str, Path]:
    """By name. A user's file stands in for a shipped one of the same name."""
    return _files_in(shipped("themes")) | _files_in(config_dir() / "themes")


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def load_theme(name: str) -> Theme:
    """Raises InputError, which names the line at fault."""
    files = theme_files()
    if name not in files:
        raise InputError(f"there is no theme '{name}'{did_you_mean(name, files)}")
    return _read_theme(files[name])


@cache
def shipped_theme(name: str = DEFAULT) -> Theme:
    return _read_theme(shipped("themes") / f"{name}.toml")


def _read_theme(path: Path) -> Theme:
    file = TomlFile.read(path)
    if path == shipped("themes") / f"{DEFAULT}.toml":
        return Theme(DEFAULT, True, *(file.values[table] for table in _TABLES))
    if faults := file.unknown_keys({"base", "dark", *_TABLES}):
        raise InputError(faults[0])
    base = _base_of(file)
    dark = file.values.get("dark", base.dark)
    if not isinstance(dark, bool):
        raise InputError(file.fault("dark", "dark must be true or false"))
    interface, colours, styles = (_merged(file, table, base) for table in _TABLES)
    return Theme(path.stem, dark, interface, colours, styles)


def _base_of(file: TomlFile) -> Theme:
    name, known = str(file.values.get("base", DEFAULT)), _files_in(shipped("themes"))
    if name not in known:
        raise InputError(file.fault("base", f"base must be one of {', '.join(known)}"))
    return shipped_theme(name)


def _merged(file: TomlFile, table: str, base: Theme) -> dict[str, str]:
    inherited: dict[str, str] = getattr(base, table)
    given = file.values.get(table, {})
    if not isinstance(given, dict):
        raise InputError(file.fault(table, f"write [{table}] on a line, and its entries below"))
    for key, value in given.items():
        if not isinstance(value, str):
            fault = 'put the name and the value in quotes: "overlay.fault" = "bold red"'
        elif key not in inherited:
            fault = f"unknown name '{key}'{did_you_mean(key, inherited)}"
        elif table == "styles":
            fault = _style_fault(value, base)
        else:
            fault = "" if _is_colour(value) else f"'{value}' is not a colour; try '#80c0ff'"
        if fault:
            raise InputError(file.fault(key, fault, table))
    return inherited | given


def _is_colour(word: str) -> bool:
    return word in _TERMINAL_COLOURS or bool(_HEX.fullmatch(word))


def _style_fault(style: str, base: Theme) -> str:
    words = style.split()
    for word, before in zip([*words, ""], ["", *words], strict=True):
        is_colour = word in base.colours or _is_colour(word)
        if before == "on" and not is_colour:
            return "'on' needs a colour after it"
        if word and word != "on" and not is_colour and word not in _ATTRIBUTES:
            known = [*base.colours, *_ATTRIBUTES]
            return f"'{word}' is not a colour or an attribute{did_you_mean(word, known)}"
    return ""
