"""One game's dungeon as a tree of branches, with each special level at its depth."""

from collections.abc import Iterator

from levdes.dungeon.model import Dungeon, SpecialLevel
from levdes.dungeon.resolve import Link, Rolled, RolledGame
from levdes.dungeon.styled_rows import StyledRow, StyledText, row
from levdes.dungeon.wording import count

_GUTTER = 5
_NO_DEPTH = StyledText(" " * (_GUTTER + 1))


def draw_tree(layout: RolledGame) -> list[StyledRow]:
    rows = [row(None, StyledText("depth", "muted"))] if layout.dungeons else []
    for rolled in layout.dungeons:
        if rolled.link is None:
            cut_off = rolled is not layout.dungeons[0]
            way_in = StyledText(": no way in" if cut_off else "", "error")
            rows.append(row(rolled.dungeon, _NO_DEPTH, *_title(rolled, way_in)))
            rows += _contents(rolled, "", has_depths=not cut_off)
    return rows


def _describe(link: Link) -> str:
    branch = link.branch
    if branch.connection == "portal":
        return "floating portal" if link.floating else "portal"
    if branch.connection == "stair":
        return f"stairs {branch.direction}"
    if branch.connection == f"no_{branch.direction}":
        return f"no stairs {branch.direction}, only back"
    return f"one-way stairs {branch.direction}"


def _contents(rolled: Rolled, indent: str, *, has_depths: bool) -> Iterator[StyledRow]:
    items: list[tuple[int, SpecialLevel | Rolled | None]] = [
        (n, each) for each, n in rolled.levels.items()
    ]
    if rolled.entry != 1 and rolled.entry not in rolled.levels.values():
        items.append((rolled.entry, None))
    items += [(child.link.level, child) for child in rolled.children if child.link]
    items.sort(key=lambda item: item[0])
    width, left = len(str(rolled.size)), len(items) + len(rolled.faults)
    for number, item in items:
        left -= 1
        depth = StyledText(f"{rolled.depth(number):{_GUTTER}} ") if has_depths else _NO_DEPTH
        lead = (depth, StyledText(f"{indent}{'├' if left else '└'}─ {number:>{width}} ", "muted"))
        entry = StyledText(": entry" if number == rolled.entry != 1 else "", "success")
        if isinstance(item, SpecialLevel):
            yield row(item, *lead, StyledText(item.name), entry, StyledText(_notes(item), "muted"))
        elif item is None:
            yield row(rolled.dungeon, *lead, StyledText("entry", "success"))
        elif item.link:
            sign = item.link.branch.sign
            way_in = StyledText(f": {_describe(item.link)}", "link")
            yield row(
                item.link.branch, *lead, StyledText(f"{sign} ", "link"), *_title(item, way_in)
            )
            deeper = indent + ("│" if left else " ") + " " * (width + 3)
            yield from _contents(item, deeper, has_depths=has_depths)
    for fault in rolled.faults:
        left -= 1
        lead = (_NO_DEPTH, StyledText(f"{indent}{'├' if left else '└'}─ ", "muted"))
        yield row(fault.part, *lead, StyledText(f"! {fault.message}", "error"))


def _title(rolled: Rolled, way_in: StyledText) -> list[StyledText]:
    notes = _notes(rolled.dungeon, count(rolled.size, "level"))
    return [StyledText(rolled.dungeon.name, "heading"), way_in, StyledText(notes, "muted")]


def _notes(area: Dungeon | SpecialLevel, *first: str) -> str:
    notes = [*first, *area.traits, area.alignment]
    if isinstance(area, SpecialLevel) and area.variants > 1:
        notes.append(count(area.variants, "variant"))
    if area.percent < 100:
        notes.append(f"{area.percent}%")
    words = ", ".join(filter(None, notes))
    return f" ({words})" if words else ""
