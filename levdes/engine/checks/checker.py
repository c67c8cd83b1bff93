"""Checks one map, or what in a file belongs to no map."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from levdes.core.dice import Seed
from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Finding
from levdes.core.limits import MAP_SIDE
from levdes.engine.checks.evidence import Evidence
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.facts.silence import silences
from levdes.engine.checks.fixes import edit_for
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.rules import all_rules
from levdes.engine.checks.search.closets import seal
from levdes.engine.checks.search.exhaustive import cover
from levdes.engine.checks.search.lua_paths import BranchSearch
from levdes.engine.checks.search.sweep import sample, sweep
from levdes.engine.checks.search.trials import Trials, cost_of, cost_of_nesting
from levdes.engine.checks.settings import Settings
from levdes.engine.checks.spans import with_span
from levdes.engine.game.model.places import LEVEL_SIZE
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.des_file import DesFile, MapSource

_ROLLS_FOR_A_RATE = 24
_FEWEST_TURNINGS = 100
_LAYOUT_ROLLS = 3
"""A layout takes as long as hundreds of vaults, and only its Lua is judged."""


def check_file(roller: Roller, settings: Settings | None = None) -> list[Finding]:
    """The faults of the file as a whole. Those of its maps come from `check_map`."""
    found = [*_parsed(roller.file).get(None, ()), *roller.file_problems]
    for rule in all_rules().values():
        for fault in rule.in_file(roller) if rule.in_file else ():
            found.append(rule.finding(fault, roller.file.path, None, (1, 1)))
    return _for_editors(_tidy(filter((settings or Settings()).wants, found)), roller)


def check_map(roller: Roller, name: str, settings: Settings | None = None) -> MapReport:
    settings, file = settings or Settings(), roller.file
    source = file.find(name)
    if source is None:
        advice = did_you_mean(name, (source.name for source in file.maps))
        raise InputError(f"{file.path} has no map '{name}'{advice}")
    of_text = (*_parsed(file).get(name, ()), *roller.catalog.clashes(name))
    report = MapReport(name, file.path, findings=of_text)
    if too_big := _beyond_any_level(source, roller):
        report = replace(report, findings=(*report.findings, too_big))
    elif not source.broken:
        rolled = _roll_and_judge(CheckedMap(roller, source), settings)
        report = replace(rolled, findings=report.findings + rolled.findings)
    silenced = {silence.rule for silence in silences(file) if silence.map == name}
    found = _tidy(_on_its_line(finding, source) for finding in report.findings)
    found = [f if f.file == file.path else replace(f, map_file=file.path) for f in found]
    kept = tuple(f for f in found if settings.wants(f) and f.rule not in silenced)
    withheld = sum(f.family != "style" for f in found) - sum(f.family != "style" for f in kept)
    return replace(report, findings=tuple(_for_editors(kept, roller)), withheld=withheld)


def check_loading(roller: Roller, name: str) -> list[Finding]:
    """The errors that the game meets as it loads a map. They take one run, and no search."""
    source = roller.file.find(name)
    problems = roller.summary(name).problems if source and not source.broken else ()
    return _for_editors(_tidy(p for p in problems if p.severity == "error"), roller)


def _for_editors(findings: Sequence[Finding], roller: Roller) -> list[Finding]:
    """Each with its end, and with the edit that mends it."""
    file, era = roller.file, roller.game.era
    spanned = (with_span(finding, file) for finding in findings)
    return [replace(finding, edit=edit_for(finding, file, era)) for finding in spanned]


@lru_cache(maxsize=2)
def _parsed(file: DesFile) -> dict[str | None, list[Finding]]:
    """The parser's findings, by map."""
    by_map: dict[str | None, list[Finding]] = {}
    for finding in file.findings:
        by_map.setdefault(finding.map, []).append(finding)
    return by_map


def _on_its_line(finding: Finding, source: MapSource) -> Finding:
    """A fault that is laid to the whole of a continued header goes to the word that it quotes."""
    header = source.header_at(finding.line) if finding.file == source.file else None
    if header and header.continuations and (finding.line, finding.column) == (header.line, 1):
        quoted = re.search(r"(?<!\w)'(\w.+?)'(?!\w)", finding.message)
        if quoted and (offset := header.value.find(quoted[1])) >= 0:
            line, column = header.locate(offset)
            return replace(finding, line=line, column=column)
    return finding


def _beyond_any_level(source: MapSource, roller: Roller) -> Finding | None:
    """Such a map is not worth rolling. Its rows tell at once; what its Lua adds, on loading."""
    width, height = max((len(row.glyphs) for row in source.rows), default=0), len(source.rows)
    if source.broken or (roller.game.era.deferred_transforms and source.lua()):
        width = height = 0  # not all of those rows need be one map's
    if max(width, height) <= MAP_SIDE and not source.broken:
        summary = roller.summary(source.name)
        width, height = summary.width, summary.height
    if width <= LEVEL_SIZE[0] and height <= LEVEL_SIZE[1]:
        return None
    message = f"the map is {width}x{height}, and a whole level is {LEVEL_SIZE[0]}x{LEVEL_SIZE[1]}"
    fault = Fault(message, "Make it smaller. Nothing else in it has been checked.")
    return all_rules()["map-too-big"].finding(fault, source.file, source.name, (source.line, 1))


def _roll_and_judge(checked: CheckedMap, settings: Settings) -> MapReport:
    if any(problem.severity == "error" for problem in checked.summary.problems):
        settings = replace(settings, thorough=False)  # few of its rolls will get far
    rules = [rule for rule in all_rules().values() if settings.needs(rule)]
    trials = Trials(checked, rules, Seed.parse(settings.seed))
    variants = _explore(trials, settings)
    rolls = [trial.roll for trial in trials.all]
    map_rolls = MapRolls(checked, rolls, trials.passing(), trials.exhaustive)
    fewest = 1 if checked.is_layout else min(settings.samples, _ROLLS_FOR_A_RATE)
    # A thorough check says how many hints it withheld, which takes their rates to tell.
    rates_hints = settings.may_show_hints or settings.thorough
    evidence = Evidence(trials, all_rules(), fewest, 6 * settings.effort, rates_hints)
    rolled, whole = list(evidence.findings(map_rolls)), _judge_whole(map_rolls, rules)
    # What fails as the map loads stops the game wherever the map would have gone.
    loading = [replace(problem, map=checked.name) for problem in checked.summary.problems]
    lacking = (what for roll in map_rolls.rolls for what in roll.approximate)
    approximate = tuple(dict.fromkeys([*lacking, *checked.summary.approximate]))
    # A fault of some games may be only a hint, and a count of variants must not hide it.
    if any(trial.assumed for trial in trials.all) and any(f.family != "style" for f in rolled):
        variants = None
    return MapReport(
        checked.name,
        checked.source.file,
        rolls=len(trials.all),
        approximate=approximate,
        findings=(*(f for f in rolled if f.rate != 1), *loading, *rolled, *whole),
        variants=None if approximate or trials.more_matters else variants,
    )


def _explore(trials: Trials, settings: Settings) -> int | None:
    """Makes the rolls. Returns the number of variants, if it covered them all."""
    checked = trials.checked
    if checked.is_layout:
        for place in checked.places[: _LAYOUT_ROLLS if settings.thorough else 1]:
            trials.sample(place)
        return None
    leads = sweep(trials, checked.places)
    one_roll = cost_of(leads[0])
    effort = settings.effort if settings.rolls is None else settings.rolls * one_roll
    variants = cover(trials, leads, settings.rolls or 2 * effort // one_roll)
    if variants is None:
        sample(trials, leads, settings.samples, None if settings.rolls else effort)
    # A big map's rolls are dear, but it has no fewer turnings than a small one.
    own = one_roll - cost_of_nesting(leads[0], checked.source)
    least = _FEWEST_TURNINGS * own if settings.thorough and not settings.rolls else 0
    BranchSearch(trials, checked.places).run(leads, max(effort, least))
    if variants is None:
        seal(trials, effort)
    return variants


def _judge_whole(map_rolls: MapRolls, rules: Iterable[Rule]) -> Iterator[Finding]:
    source = map_rolls.checked.source
    for rule in rules:
        for fault in rule.in_map(map_rolls) if rule.in_map else ():
            yield rule.finding(fault, source.file, source.name, (source.line, 1))


def _tidy(findings: Iterable[Finding]) -> list[Finding]:
    """In the order of the file, and each only the first time that it was found."""
    first: dict[object, Finding] = {}
    for finding in findings:
        # Lua can put another number into the same bad spec on every roll.
        gist = re.sub(r"(?<=:)-?\d+", "", finding.message)
        first.setdefault((finding.file, finding.line, gist, finding.cells), finding)
    return sorted(first.values(), key=lambda finding: (finding.line, finding.column))
