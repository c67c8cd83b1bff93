"""What every levdes app has: configuration, themes, the palette, help, and any terminal."""

import os
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.signal import Signal

from levdes.core.errors import InputError
from levdes.core.locations import config_dir
from levdes.core.printable import printable
from levdes.settings.action import ActionGroup
from levdes.settings.actions import EVERYWHERE, SECTIONS
from levdes.settings.config import read_config
from levdes.settings.themes import (
    COLOURLESS,
    FOR_FEW_COLOURS,
    Theme,
    load_theme,
    shipped_theme,
    theme_files,
)
from levdes.widgets.bindings import NO_KEY, bindings
from levdes.widgets.help_page import help_page
from levdes.widgets.key_order import OrderedKeys
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.terminal import AsciiOnly, KeyDecoder, speaks_utf8
from levdes.widgets.text_page import TextPage
from levdes.widgets.textual_internals import PatchedApp, read_input_with
from levdes.widgets.textual_theme import textual_theme

_FAULT_SECONDS = 15


class Shell(OrderedKeys, PatchedApp, inherit_bindings=False):
    """A subclass gives the screen, and overrides `action_quit` to protect unsaved text."""

    CSS = """
    Input:ansi > .input--cursor { background: ansi_default; color: ansi_default; }
    Toast { padding: 0 1; margin-top: 0; max-width: 90%; width: auto; }
    Toast.-information { border: round $primary; }
    Toast.-warning { border: round $warning; }
    Toast.-error { border: round $error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = bindings(EVERYWHERE.actions)
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "levdes"

    sections: ClassVar[Sequence[ActionGroup]] = SECTIONS
    """The words for its actions in the key bar, the palette and the help."""

    def __init__(self, *, ascii_only: bool = False) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        if not colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one means nothing, except to Textual
        # Without ansi_color, Textual answers NO_COLOR with greys, or with black on black.
        super().__init__(ansi_color=True if colourless else None)
        self.animation_level = "none"
        self.config = read_config()
        self.actions = {a.id: a for section in self.sections for a in section.actions}
        self.is_ascii = ascii_only or self.config.ascii or not speaks_utf8()
        self._last_filters: list[LineFilter] = [AsciiOnly()] if self.is_ascii else []
        self.unicode_glyphs = self.config.unicode_glyphs and not self.is_ascii
        self.glyphs_changed: Signal[None] = Signal(self, "glyphs")
        self._use(shipped_theme(COLOURLESS) if colourless else self.config.theme)
        read_input_with(KeyDecoder)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    def on_mount(self) -> None:
        few_colours = not self.is_headless and self.console.color_system == "standard"
        if few_colours and not (self.no_color or self.config.theme_chosen):
            self._use(shipped_theme(FOR_FEW_COLOURS))  # the default's greys would all turn black
        changed = self.config.keymap.changed.items()
        self.set_keymap({name: ",".join(keys) or f"{NO_KEY}-{name}" for name, keys in changed})
        for fault in self.config.faults:
            self.tell(f"{fault}. Using the default.", "warning", _FAULT_SECONDS)

    def tell(
        self, message: str, severity: SeverityLevel = "information", seconds: float | None = None
    ) -> None:
        """A passing message, which may hold the user's text."""
        self.notify(printable(message), severity=severity, timeout=seconds, markup=False)

    def copy_picture(self, lines: Iterable[str]) -> None:
        self.copy_to_clipboard("".join(f"{printable(line)}\n" for line in lines))
        self.tell("Copied, if the terminal allows it (OSC 52).")

    def perform(self, action: str | None) -> None:
        """Runs an action by its id, wherever the focus is."""
        if action and (owner := self._owner(action)):
            self.call_later(self.run_action, action, owner)

    def action_palette(self) -> None:
        label = self.config.keymap.label
        entries = [
            PickerEntry(action.id, action.title, action.help, label(action.id))
            for action in self.actions.values()
            if action.id != "palette" and self._owner(action.id)
        ]
        self.push_screen(Picker("Actions", entries), self.perform)

    def action_help(self) -> None:
        def distance(section: ActionGroup) -> tuple[bool, bool]:
            """The keys of what has the focus come first, and those of other screens last."""
            owners = [owner for action in section.actions if (owner := self._owner(action.id))]
            return not owners or any(owner is not self.focused for owner in owners), not owners

        page = help_page(sorted(self.sections, key=distance), self.config.keymap, self.look)
        self.push_screen(TextPage("Help", page))

    def action_unicode_glyphs(self) -> None:
        if self.is_ascii:
            self.tell("Only ASCII can be drawn: see --ascii, and the terminal's locale.", "warning")
            return
        self.unicode_glyphs = not self.unicode_glyphs
        self.glyphs_changed.publish(None)

    def action_choose_theme(self) -> None:
        entries = [PickerEntry(name, name) for name in theme_files()]
        self.push_screen(Picker("Theme", entries, current=self.look.name), self._try_theme)

    def _try_theme(self, name: str | None) -> None:
        if name is None:
            return
        try:
            self._use(load_theme(name))
        except InputError as error:
            self.tell(str(error), "error", _FAULT_SECONDS)
        else:
            self.tell(f'To keep it, put theme = "{name}" in {config_dir() / "config.toml"}')

    def _use(self, theme: Theme) -> None:
        self.look = theme
        self.register_theme(converted := textual_theme(theme))
        self.theme = converted.name

    def _owner(self, action: str) -> DOMNode | None:
        """The part of the current screen that can do an action now."""
        for node in (*self.screen.walk_children(DOMNode, with_self=True), self):
            if hasattr(node, f"action_{action}") and node.check_action(action, ()):
                return node
        return None


def shell_of(node: DOMNode) -> Shell:
    assert isinstance(node.app, Shell)
    return node.app
