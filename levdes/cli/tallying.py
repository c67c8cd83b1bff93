"""In the worker: tallies rolls for `levdes stats`, and makes the tallies ready to print."""

import argparse
import pickle
from typing import Any

from levdes.cli.choosing import approximation, caveats, known_map, open_vaults
from levdes.core.dice import Seed
from levdes.engine.maps.tally import Stats, tally
from levdes.report.stats_text import describe_stats


def plan(args: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The maps to roll, and notes for the user."""
    Seed.parse(args.seed)
    roller, _ = open_vaults(args)
    asked = args.map or [source.name for source in roller.file.maps]
    names = [known_map(roller, name) for name in dict.fromkeys(asked)]
    return names, caveats(roller, names)


def count(task: tuple[argparse.Namespace, str, int, int]) -> bytes:
    args, name, first, rolls = task
    roller, place = open_vaults(args)
    return pickle.dumps(tally(roller, name, Seed.parse(args.seed).plus(first), place, rolls))


def report(args: argparse.Namespace, parts: dict[str, list[bytes | str]]) -> list[dict[str, Any]]:
    roller, _ = open_vaults(args)
    reports = []
    for name, tallies in parts.items():
        stats = Stats(name, args.place or "")
        for part in tallies:
            if isinstance(part, str):
                stats.rolls += 1
                stats.errors[part] += 1
            else:
                stats.add(pickle.loads(part))
        if args.format == "json":
            reports.append(_as_json(stats))
            continue
        lines = describe_stats(stats)
        if stats.approximate:
            lines.append(approximation(roller, list(stats.approximate)))
        reports.append({"text": "\n".join(lines), "failed": stats.failed})
    return reports


def _as_json(stats: Stats) -> dict[str, Any]:
    cells = sorted(stats.glyphs.items(), key=lambda entry: entry[0][::-1])
    return {
        "name": stats.name,
        "place": stats.place,
        "rolls": stats.rolls,
        "failed": stats.failed,
        "errors": dict(sorted(stats.errors.items())),
        "glyphs": {f"{x},{y}": dict(sorted(counts.items())) for (x, y), counts in cells},
        "monsters": stats.means(stats.monsters),
        "items": stats.means(stats.items),
        "approximate": sorted(stats.approximate),
    }
