"""Results as JSON. Its keys are public: add to them, and never take one away."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.report.output_format import OutputFormat, OutputStyle

if TYPE_CHECKING:
    from levdes.engine.checks.map_report import MapReport
    from levdes.engine.maps.tally import Stats
    from levdes.engine.roll.questions import Asked
    from levdes.engine.roll.result import Item, Monster, Roll
    from levdes.engine.state.level import Level
    from levdes.service.check import CheckResult
    from levdes.service.diff_result import DiffResult, MapDiff
    from levdes.service.find import Found
    from levdes.service.mapstat_result import MapstatResult
    from levdes.service.placement import PlacementResult
    from levdes.service.render import Rendered, RenderOutcome
    from levdes.service.stats import StatsResult

JsonObject = dict[str, object]


def findings_json(findings: Iterable[Finding]) -> list[JsonObject]:
    return list(map(_finding, findings))


def _finding(finding: Finding) -> JsonObject:
    # `render` gives the picture, with much more, and `maps` has each map's file.
    keys = {k: v for k, v in asdict(finding).items() if k not in ("picture", "map_file")}
    if edit := finding.edit:
        keys["edit"] = {"title": edit.title, "changes": [each._asdict() for each in edit.changes]}
    return keys


def _roll(rendered: Rendered, style: OutputStyle) -> str:
    if level := rendered.level:
        rows = [line.ljust(rendered.picture.width) for line in rendered.picture.lines]
        items = [item for pile in level.items.values() for item in pile]
        contents = _contents(rendered, rows, level, level.monsters.values(), items)
    else:
        assert rendered.roll
        roll = rendered.roll
        contents = _contents(rendered, roll.rows, roll, roll.monsters, roll.items)
    heading = {key: getattr(rendered, key) for key in ("name", "seed", "place", "approximate")}
    return json.dumps(heading | {"assumed": _assumed(rendered.assumed)} | contents)


def _assumed(answers: Iterable[Asked]) -> JsonObject:
    return {each.question.name: each.answer for each in answers}


def _contents(
    rendered: Rendered,
    rows: list[str],
    made: Roll | Level,
    monsters: Iterable[Monster],
    items: Iterable[Item],
) -> JsonObject:
    from levdes.engine.roll.loot import class_of, quality_of, quantity_of  # they load the engine
    from levdes.report.formats.looks_json import cell_looks, tile_of

    def thing(it: Monster | Item) -> JsonObject:
        tile = tile_of(it, rendered.game, rendered.seed)
        return {"x": it.x, "y": it.y, "name": it.spec.name, "spec": it.spec.text, "tile": tile}

    def monster(it: Monster) -> JsonObject:
        kind = (it.drawn.article + it.drawn.kind or None) if it.drawn else it.kind
        # A level lists followers as monsters of their own.
        led = list(map(monster, it.followers or ())) if rendered.roll else []
        unknown = it.spec.band and it.followers is None
        return thing(it) | {"kind": kind, "xp": it.xp, "followers": None if unknown else led}

    def item(it: Item) -> JsonObject:
        spec = it.spec
        loot = {"class": class_of(spec), "quantity": quantity_of(spec), "quality": quality_of(spec)}
        return thing(it) | loot

    return {
        "rows": rows,
        "terrain": made.terrain,
        **cell_looks(made, rendered.game),
        "monsters": list(map(monster, monsters)),
        "items": list(map(item, items)),
    }


def _rolls(outcomes: list[RenderOutcome[str]]) -> str:
    rolls = (
        json.dumps({"seed": each.seed, "error": printable(each.error)})
        if each.error
        else str(each.shown)
        for each in outcomes
    )
    return f'{{"rolls": [{", ".join(rolls)}]}}'


def _stats(result: StatsResult) -> str:
    from levdes.report.formats.threat_json import threat_as_json

    threats = {name: threat_as_json(threat) for name, threat in result.threats.items()}
    return json.dumps({"maps": [_map_stats(s) | threats.get(s.name, {}) for s in result.maps]})


def _map_stats(stats: Stats) -> JsonObject:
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
        "assumed": _assumed(stats.assumed.values()),
    }


def _check(result: CheckResult, style: OutputStyle) -> str:
    maps = list(map(_checked_map, result.maps))
    return json.dumps({"maps": maps, "findings": findings_json(result.findings)})


def _checked_map(report: MapReport) -> JsonObject:
    fields = ("name", "file", "rolls", "approximate", "variants")
    return {field: getattr(report, field) for field in fields}


def _find(found: Found) -> str:
    maps = [each._asdict() for each in found.maps]
    return json.dumps({"maps": maps, "searched": found.searched, "failed": found.failed})


def _mapstat(result: MapstatResult | PlacementResult) -> str:
    return json.dumps(asdict(result))


def _diff(result: DiffResult, style: OutputStyle) -> str:
    findings = {
        "new": findings_json(result.new_findings),
        "fixed": findings_json(result.fixed_findings),
    }
    maps = list(map(_map_diff, result.maps))
    return json.dumps({"maps": maps, "findings": findings, "notes": result.notes})


def _map_diff(diff: MapDiff) -> JsonObject:
    own = ("name", "file", "line", "status", "old_name", "old_file", "through")
    compared = ("exact", "rolls", "notes", "approximate")
    return {
        **{key: getattr(diff, key) for key in own},
        "changes": list(map(asdict, diff.comparison.changes)),
        "cells": sorted(diff.after.cells) if diff.after else [],
        **{key: getattr(diff.comparison, key) for key in compared},
    }


FORMAT = OutputFormat(
    name="json",
    render=_roll,
    join_rolls=_rolls,
    stats=_stats,
    check=_check,
    diff=_diff,
    find=_find,
    mapstat=_mapstat,
    placement=_mapstat,
)
