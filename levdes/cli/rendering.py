"""In the worker: rolls a map for `levdes render`, and sends each roll back ready to print."""

import argparse
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from levdes.cli.choosing import approximation, caveats, known_map, located, open_vaults
from levdes.core.dice import Dice, Seed
from levdes.core.printable import printable
from levdes.engine.game.model.colours import COLOURS
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Item, Monster
from levdes.preview.game_view import glyph_picture, level_picture, roll_picture
from levdes.preview.picture import Picture
from levdes.process.worker import progress

# Crawl counts its colours as DOS did, with blue and red the other way round from ANSI.
_ANSI = {
    colour: (90 if n & 8 else 30) + (n & 1) * 4 + (n & 2) + (n & 4) // 4
    for n, colour in enumerate(COLOURS)
}

Shown = dict[str, Any]


def render(args: argparse.Namespace) -> None:
    seed = Seed.parse(args.seed)
    roller, place = open_vaults(args)
    maps = roller.file.maps
    names = [known_map(roller, name) for name in dict.fromkeys(args.map)]
    names = names or [next((m for m in maps if m.rows), maps[0]).name]
    show = _show_level if args.view == "level" else _show_roll
    notes = caveats(roller, names)
    for name in names:
        for number in range(args.count):
            shown, hopeless = show(
                roller, name, seed.plus(number), place or roller.places(name)[0], args
            )
            if "error" in shown and args.format == "text":
                notes = [note for note in notes if not note.endswith(shown["error"])]
                notes.append(f"{shown['error']} (seed {shown['seed']})")
            progress({**shown, "notes": notes})
            notes = []
            if hopeless:
                break


def _show_roll(
    roller: Roller, name: str, seed: Seed, place: Place, args: argparse.Namespace
) -> tuple[Shown, bool]:
    """The roll, and whether it ran into a limit that every further roll would wait for too."""
    as_text = args.format == "text"
    roll = roller.roll(name, Dice(seed), place, looks=as_text)
    if roll.error:
        return {
            "seed": str(seed),
            "error": located(roll.error),
        }, roll.error.rule == "limit-exceeded"
    shown = _heading(name, seed, place, roll.approximate)
    if not as_text:
        return shown | _contents(roll.rows, roll.terrain, roll.monsters, roll.items), False
    picture = roll_picture(roll, roller.game)
    if args.view == "glyphs":
        picture = glyph_picture(roll, picture)
    return {"text": _as_text(roller, shown, picture, args.colour)}, False


def _show_level(
    roller: Roller, name: str, seed: Seed, place: Place, args: argparse.Namespace
) -> tuple[Shown, bool]:
    # Imported here: the builder would add a third to the time that a plain render takes.
    from levdes.engine.level.builder import preview_level

    level = preview_level(roller, name, seed, place)
    shown, picture = (
        _heading(name, seed, level.place, level.approximate),
        level_picture(level, roller.game),
    )
    veto = {"seed": str(seed), "error": printable(level.veto)} if level.veto else {}
    if args.format == "text":
        text = _as_text(roller, shown, picture, args.colour)
        return {"text": text + "".join(f"{printable(n)}\n" for n in level.notes), **veto}, False
    if veto:
        return veto, False
    rows = [line.ljust(picture.width) for line in picture.lines]
    items = [item for pile in level.items.values() for item in pile]
    return shown | _contents(rows, level.terrain, level.monsters.values(), items), False


def _heading(name: str, seed: Seed, place: Place, approximate: Iterable[str]) -> Shown:
    return {"name": name, "seed": str(seed), "place": str(place), "approximate": list(approximate)}


def _contents(
    rows: list[str], terrain: list[list[str]], monsters: Iterable[Monster], items: Iterable[Item]
) -> Shown:
    return {
        "rows": rows,
        "terrain": terrain,
        "monsters": [{"x": m.x, "y": m.y, "name": m.spec.name} for m in monsters],
        "items": [{"x": item.x, "y": item.y, "name": item.spec.name} for item in items],
    }


def _as_text(roller: Roller, shown: Shown, picture: Picture, colour: bool) -> str:
    title = f"{shown['name']}   {shown['place']}   seed {shown['seed']}   {roller.game.label}"
    lines = [printable(title), *(_coloured(picture) if colour else picture.lines)]
    if shown["approximate"]:
        lines.append(approximation(roller, shown["approximate"]))
    return "\n".join(lines) + "\n"


def _coloured(picture: Picture) -> Iterable[str]:
    for row in picture.rows:
        runs = groupby(row, key=lambda look: look.colour)
        parts = (f"\x1b[{_ANSI[c]}m{''.join(look.glyph for look in run)}" for c, run in runs)
        yield "".join(parts) + "\x1b[0m"
