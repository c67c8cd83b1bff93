"""The report of `levdes mapstat`, as text."""

from collections.abc import Iterator

from levdes.report.words import counted
from levdes.service.mapstat_result import MapstatResult

_WIDTH = 79
_WIDEST_NAME = 40


def describe_mapstat(result: MapstatResult) -> Iterator[str]:
    maps, never = result.maps, result.never
    yield f"{counted(result.games, 'game')}   seed {result.seed}   {result.game}"
    names = [*(each.name for each in maps), *(each.name for each in never)]
    width = min(max(map(len, names), default=0), _WIDEST_NAME)
    if maps:
        yield ""
        yield f"{'map':{width}}  of games  a game  where"
    for each in maps:
        often = f"{each.rate:8.1%}  {each.per_game:6.2f}"
        yield f"{each.name:{width}}  {often}  {each.where}"
    if never:
        yield ""
        yield f"Never appeared ({len(never)}):"
    for unseen in never:
        yield f"{unseen.name:{width}}  {unseen.reason}"
    for level in result.levels:
        yield ""
        yield level.place
        for pick, table in level.tables.items():
            entries = [f"{name} {_percent(value)}" for name, value in table.maps.items()]
            if table.others and pick != "chance":
                entries.append(f"others {_percent(table.others)}")
            yield from _filled(f"  {pick}:", entries)


def _filled(heading: str, entries: list[str]) -> Iterator[str]:
    """Lines that break only between entries, so that a name stays with its odds."""
    line = f"{heading} {entries[0]}"
    for entry in entries[1:]:
        if len(f"{line}, {entry},") > _WIDTH:
            yield f"{line},"
            line = f"    {entry}"
        else:
            line += f", {entry}"
    yield line


def _percent(value: float) -> str:
    return f"{value:.2%}" if value >= 0.0001 else "<0.01%"
