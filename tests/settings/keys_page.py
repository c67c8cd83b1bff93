"""Writes the tables of docs/keys.md from the list of actions: python -m tests.settings.keys_page"""

from levdes.settings.actions import SECTIONS
from levdes.settings.keymap import Keymap
from tests.needs import ROOT

PAGE = ROOT / "docs" / "keys.md"
MARK = "<!-- `python -m tests.settings.keys_page` writes all that follows. -->\n"


def page():
    lines = []
    for section in SECTIONS:
        lines += ["", f"## {section.title}", "", "| Keys | Does | Name |", "|---|---|---|"]
        for action in section.actions:
            keys = " ".join(f"`{key}`" for key in Keymap().labels(action.id)) or "palette"
            lines.append(f"| {keys} | {action.help} | `{action.id}` |")
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
