"""What a check works out once and uses again must change none of its findings."""

from dataclasses import replace

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.checks.facts.alike_rolls import shared
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.search.sweep import sweep
from levdes.engine.checks.search.trials import Trials
from tests.engine.checks.helpers import QUICK, check, roller_of, vault

HINTS = replace(QUICK, hints=True)
FACTS = ["vetoes", *(name for name, v in vars(RollGeometry).items() if isinstance(v, shared))]
MEANINGS = [
    *(f"SUBST: D = {glyph}" for glyph in "xw@+{}>A0$"),
    "SUBST: D = +\nKFEAT: E = closed_door\nSUBST: F = .",
    "KFEAT: D = dispersal trap\nKFEAT: EF = alarm trap",
    "KFEAT: D = closed_door mimic\nKFEAT: EF = closed_door",
    "KFEAT: D = @",
    "KMASK: D = opaque",
    "KMASK: D = allow_tele_closets",
    "KPROP: D = no_tele_into",
    'MARKER: D = lua:transp_loc("a")\nMARKER: E = lua:transp_dest_loc("a")',
    ': if crawl.coinflip() then tags("allow_tele_closets") end',
    ': if crawl.coinflip() then orient("north") end',
]


@pytest.mark.parametrize("meaning", MEANINGS)
def test_a_roll_that_shares_its_geometry_would_have_worked_out_the_same(meaning):
    """Chance moves one thing between the edge, the floor and a closet."""
    headers = f"TAGS: transparent\nSHUFFLE: DEF\nSUBST: c = cv\n{meaning}"
    roller = roller_of(vault(headers, "cDxxx/xE.xx/xxxxx/xxxFx/xxxxx"))
    source, place = roller.file.maps[0], roller.places("test")[0]
    checked, kinds = CheckedMap(roller, source), set()
    for seed in range(20):
        roll = roller.roll("test", Dice(seed), place)
        assert not roll.error
        ours, own = (RollGeometry(roll, place, c) for c in (checked, CheckedMap(roller, source)))
        assert [getattr(ours, name) for name in FACTS] == [getattr(own, name) for name in FACTS]
        kinds.add(id(ours.facts))
    assert len(kinds) <= 6


@pytest.mark.parametrize(
    ("condition", "made"),
    [
        ('you.in_branch("Lair")', 2),
        ('you.in_branch("Lair") and you.depth() > 1', 4),
        ("you.absdepth() > 3", 7),
    ],
)
def test_a_sweep_rolls_again_only_where_the_map_could_tell(condition, made):
    headers = f': if {condition} then subst("? = wl") end\nSUBST: ? = .W'
    roller = roller_of(vault(headers, "x@x/???/xxx", "D:2-5, Lair:1-3"))
    trials = Trials(CheckedMap(roller, roller.file.maps[0]), [], Seed(1))
    sweep(trials, trials.checked.places)
    swept = [rolls[0] for rolls in trials.fair.values()]
    assert len(swept) == 7
    assert len({id(trial.dice) for trial in swept}) == made
    for trial in swept:
        assert trial.roll == roller.roll("test", Dice(1), trial.place, looks=False)


def test_warnings_are_the_same_with_and_without_hints():
    text = vault(': if you.depth() > 2 then subst("? = 1.") end\nSUBST: ! = ;.', "x@x/!!?/xxx")
    plain, hinted = check(text), check(text, HINTS)
    assert {finding.severity for finding in hinted.findings} == {"warning", "hint"}
    assert list(plain.findings) == [f for f in hinted.findings if f.severity == "warning"]
    assert plain.withheld
