"""What a cell of a walked level is, and the source lines that made it so."""

from collections.abc import Iterator

from levdes.core.bitboard import Cell
from levdes.core.origin import Origin
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.roll.result import OUTSIDE, Item, Monster
from levdes.engine.specs.features import Shop
from levdes.engine.state.level import PlacedVault
from levdes.engine.state.live_markers import LiveMarker
from levdes.preview.draws import draw_in_words
from levdes.preview.history import reasons
from levdes.preview.notes import Note, reason_text, where
from levdes.preview.walk.panel import need_in_words
from levdes.preview.walk.view import SourceLine
from levdes.walk.descriptions import feature_phrase, terrain_name
from levdes.walk.reachability import REACHED, Verdict
from levdes.walk.state import Walk


def source_of(walk: Walk, cell: Cell) -> SourceLine | None:
    vault = walk.level.vault_at(cell)
    source = walk.roller.file.find(vault.name) if vault else None
    if not vault or not source:
        return None
    x, y = vault.to_roll(cell)
    if y < len(source.rows):
        return SourceLine(source.file, source.rows[y].line, x + 1)
    return SourceLine(source.file, source.line, 1)  # Lua made the cell


def cell_notes(walk: Walk, verdict: Verdict, cell: Cell) -> Iterator[Note]:
    """The most important first, since only a few fit under the map."""
    level, shown = walk.level, walk.known.feature_at(*cell)
    if shown == OUTSIDE:
        yield [("You know nothing of this cell.", "muted")]
        return
    if shown != level.feature_at(*cell):
        yield [(feature_phrase(shown, walk.game), "heading"), (", as far as you know", "muted")]
        return
    vault = level.vault_at(cell)
    yield _headline(walk, verdict, cell, vault)
    monster = level.monsters.get(cell)
    things: list[Monster | Item] = [*([monster] if monster else []), *level.items.get(cell, ())]
    for thing in things:
        spec = thing.spec
        label = thing.label if isinstance(thing, Monster) else spec.label
        written = f"  {spec.text}" if spec.text != label else ""
        yield [_line(walk, thing.origin), (label, "heading"), (written, "text")]
        if isinstance(thing, Monster):
            words = draw_in_words(thing, level.place, walk.game, vault.roll if vault else None)
            yield from ([(line, "hint")] for line in words)
    for live in walk.markers.at(cell):
        yield from _marker_notes(walk, live)
    yield from _terrain_notes(walk, cell)
    if vault:
        found = walk.roller.catalog.source(vault.name)
        x, y = vault.to_roll(cell)
        row_line = found[1].rows[y].line if found and y < len(found[1].rows) else None
        for reason in reasons(vault.roll, (x, y), row_line):
            yield [_line(walk, reason.origin), (reason_text(reason), "text")]
    for marker in level.markers.get(cell, ()):
        if fields := [f"{name} = {_as_lua(value)}" for name, value in marker.properties.items()]:
            yield [("marker, as made: ", "muted"), (", ".join(fields), "text")]


def _headline(walk: Walk, verdict: Verdict, cell: Cell, vault: PlacedVault | None) -> Note:
    note = [(terrain_name(walk, cell), "heading")]
    if (need := verdict.need_at(cell)) not in (None, REACHED):
        note.append((f" ({need_in_words(need)})", "warning"))
    if not vault:
        return [*note, (f"  at {cell[0]},{cell[1]} of the level, outside any map", "muted")]
    x, y = vault.to_roll(cell)
    inner = "".join(f" > {sub.name}" for sub in vault.roll.subvaults if (x, y) in sub.cells)
    return [*note, (f"  at {x},{y} of {vault.name}{inner}", "muted")]


def _marker_notes(walk: Walk, live: LiveMarker) -> Iterator[Note]:
    awaited = ", ".join(live.awaited)
    kind = f"trigger on {awaited}" if awaited else "marker"
    yield [_line(walk, live.marker.origin), (f"{kind}: ", "heading"), (live.marker.text, "text")]
    if live.failure:
        yield [("levdes cannot run it: ", "error"), (live.failure, "text")]


def _terrain_notes(walk: Walk, cell: Cell) -> Iterator[Note]:
    level = walk.level
    if cloud := walk.clouds.get(cell):
        yield [(f"cloud of {cloud.name}", "heading")]
    if landing := level.transporters.get(cell):
        yield [(f"It leads to {landing[0]},{landing[1]} of the level.", "text")]
    if (spec := level.features.get(cell)) and spec.shop:
        yield from _shop_notes(spec.shop)
    colour = [f"colour {level.colours[cell]}"] if cell in level.colours else []
    flags = [flag for flag in level.flags_at(cell) if flag != "vault"]
    if facts := [*flags, *colour, *level.tiles.get(cell, {}).values()]:
        yield [("properties: ", "muted"), (", ".join(facts), "text")]


def _shop_notes(shop: Shop) -> Iterator[Note]:
    if sign := " ".join(filter(None, (shop.name, shop.sign, shop.suffix))):
        yield [("sign: ", "muted"), (sign, "text")]
    wares = (item.label for slot in shop.stock for item in slot.options)
    yield [("stock: ", "muted"), (", ".join(wares) or "random", "text")]


def _as_lua(value: object) -> str:
    return f'"{from_bytes(value)}"' if isinstance(value, str) else str(value).lower()


def _line(walk: Walk, origin: Origin) -> tuple[str, str]:
    """Nothing for what the builder made."""
    return f"{where(origin, walk.roller.file.path)} " if origin.line else "", "link"
