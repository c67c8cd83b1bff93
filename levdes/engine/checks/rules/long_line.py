"""A line is wider than 80 columns.

Crawl's own files keep to 80. A header goes on after a backslash:

    MONS: orc warrior / orc knight / \\
          orc warlord
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

WIDEST = 80


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    source = map_rolls.checked.source
    rows = {row.line for row in source.rows}
    for line, text in enumerate(source.text.split("\n"), source.line):
        if len(text) > WIDEST and line not in rows:
            message = f"this line has {len(text)} columns, and the custom is {WIDEST}"
            yield Fault(message, "Break it with a backslash.", at=(line, WIDEST + 1))


RULE = Rule("long-line", "style", "hint", __doc__, in_map=find)
