"""Whatever a checkout's source says of monsters, levdes gives true odds or says it cannot tell."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given

from levdes.engine.game.bestiary.bestiary import GLYPHS, Bestiary, MonsterForm
from levdes.engine.game.bestiary.routines import Unread
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from levdes.engine.game.model.places import Place
from levdes.engine.game.readers.bestiary_data import read_bestiary
from levdes.engine.game.readers.source_files import SourceFiles
from tests.damage import CHANCES, damaging
from tests.engine.game.bestiaries import BY_FORMULA, LISTED, bestiary_checkout

PLACES = Place("D", 1), Place("D", 5), Place("Abyss", 1)
MORE = {
    "mon-pick.cc": LISTED["mon-pick.cc"]
    + """
        monster_type summon_any_demon(monster_type tier, bool use_local)
        { return tier == RANDOM_DEMON ? random_choose_weighted(3, MONS_VOLE, 1, MONS_STOAT)
                 : x_chance_in_y(div_rand_round(7, 2), random_range(4, 5, 2)) ? MONS_VOLE
                 : random_choose(MONS_STOAT, MONS_BADGER); }
    """,
    "ng-setup.cc": "you.zot_orb_monster = coinflip() ? MONS_VOLE : MONS_BADGER;",
}
NAMES = "zombie", "random demon", "random lesser demon", "random orb", "random draconian"


@pytest.fixture(scope="module", params=[LISTED, BY_FORMULA], ids=["listed", "formula"])
def sound(request, tmp_path_factory):
    files = request.param | MORE
    source = bestiary_checkout(tmp_path_factory.mktemp("sound"), files)
    code = [name for name in files if name.startswith(("mon-", "dungeon", "branch", "ng-"))]
    data = [name for name in files if name.endswith(("stoat.yaml", "zombie.yaml"))]
    return source, code + data + ["mon-place.cc"] * 3, Game(folder=folder_at(source)).branches


def all_odds(source, branches):
    """The answer to each question that has one."""
    if not (table := read_bestiary(SourceFiles(folder_at(source)))):
        return
    bestiary = Bestiary(table, branches)
    for form in MonsterForm("stoat"), MonsterForm("badger"), MonsterForm("zombie", "stoat"):
        assert (bestiary.xp(form) or 0) >= 0
    questions = [partial(ask, g) for ask in (bestiary.by_glyph, bestiary.listed_at) for g in GLYPHS]
    questions += [partial(bestiary.by_name, name, "") for name in NAMES]
    questions += [partial(bestiary.bands, leader) for leader in ("stoat", "stoat queen", "badger")]
    questions += [partial(bestiary.follower, band, 2) for band in ("BAND_PESTS", "BAND_COURT")]
    for question in questions:
        for place in PLACES:
            with suppress(Unread):
                yield question(place)


def test_the_sound_source_answers_most_questions(sound):
    source, _, branches = sound
    assert len(list(filter(None, all_odds(source, branches)))) >= 35


@pytest.mark.parametrize(
    ("name", "written", "odd"),
    [
        ("mon-place.cc", "band_size = you.depth", "band_size = MAX_PESTS"),
        ("mon-place.cc", "place.depth += 2", "place.depth = DEEPEST"),
        ("mon-place.cc", "place.depth += 1", "place = level_id(BRANCH_GONE, 1)"),
        ("mon-pick.cc", "1, MONS_STOAT)", "-1, MONS_STOAT)"),
        ("mon-pick.cc", "(4, 5, 2)", "(4, 5, 999999999)"),
    ],
)
def test_code_that_makes_no_sense_is_unread(tmp_path, name, written, odd):
    files = LISTED | MORE
    whole = bestiary_checkout(tmp_path / "whole", files)
    fork = bestiary_checkout(tmp_path / "fork", files | {name: files[name].replace(written, odd)})
    branches = Game(folder=folder_at(whole)).branches
    assert 0 < len([*all_odds(fork, branches)]) < len([*all_odds(whole, branches)])


@given(chance=CHANCES)
def test_a_damaged_source_gives_odds_or_is_unread(sound, chance):
    source, names, branches = sound
    with damaging(source, names, chance):
        for odds in all_odds(source, branches):
            assert sum(odds.values()) < 1.001
            assert all(share >= 0 for share in odds.values())
