"""What the rest of a real game would have set up for a map that cannot run without it."""

import re

from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.model import DesFile, MapSource

_PERSISTENT = re.compile(r"\bdgn\.persist\.(\w+)")
_SELECTING = ("temple_overflow_", "temple_altars_")


def parameters_for(summary: Summary) -> list[str]:
    """The builder tells a temple which of its tags it was chosen by."""
    return sorted(tag for tag in summary.tags if tag.startswith(_SELECTING))[:1]


def persistent_setup(file: DesFile, source: MapSource) -> str:
    """Lua that gives the `dgn.persist` fields which a map reads the first value that its file does.

    A portal's entrance leaves such values for the level behind it.
    """
    lines = []
    for key in dict.fromkeys(_PERSISTENT.findall(source.text)):
        given = re.search(rf"""dgn\.persist\.{key} *= *("[\w :]*"|'[\w :]*'|\d+|true)""", file.text)
        if given:
            lines.append(f"if dgn.persist.{key} == nil then {given[0]} end")
    return "\n".join(lines)
