"""Joins a levdes theme to Textual."""

from textual.dom import DOMNode
from textual.theme import Theme as TextualTheme

from levdes.settings.themes import Theme, shipped_theme


def theme_of(node: DOMNode) -> Theme:
    """The theme in use. When it changes, every widget gets `notify_style_update()`."""
    return getattr(node.app, "look", None) or shipped_theme()


def textual_theme(theme: Theme) -> TextualTheme:
    colour = {
        role: value if value.startswith("#") else f"ansi_{value}"
        for role, value in theme.interface.items()
    }
    variables = {
        "border": colour["primary"],
        "border-blurred": colour["border"],
        "scrollbar": colour["border"],
        "scrollbar-background": colour["background"],
        "scrollbar-corner-color": colour["background"],
    }
    if theme.uses_terminal_colours:
        variables |= {
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
        }
    return TextualTheme(
        name=f"levdes-{theme.name.encode().hex()}",  # it becomes a CSS class
        dark=theme.dark,
        ansi=theme.uses_terminal_colours,
        variables=variables,
        background=colour["background"],
        foreground=colour["foreground"],
        surface=colour["surface"],
        panel=colour["panel"],
        primary=colour["primary"],
        accent=colour["accent"],
        error=colour["error"],
        warning=colour["warning"],
        success=colour["success"],
    )
