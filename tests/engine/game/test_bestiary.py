import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from levdes.engine.game.bestiary.bestiary import NOBODY, MonsterForm
from levdes.engine.game.bestiary.experience import Alterations
from levdes.engine.game.bestiary.populations import ListRow
from levdes.engine.game.bestiary.routines import Routines, Unread
from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.folder import folder_at
from levdes.engine.game.model.places import Place
from levdes.engine.game.readers.bestiary_data import read_bestiary
from levdes.engine.game.readers.cpp_routines import read_routine
from levdes.engine.game.readers.source_files import SourceFiles
from tests.engine.game.bestiaries import BY_FORMULA, LISTED, bestiary_checkout
from tests.engine.game.checkouts import INSTALL, OLD, write

D = [Place("D", depth) for depth in range(10)]


def bestiary_in(top, files):
    return bestiary_of(Game(folder=folder_at(bestiary_checkout(top, files))))


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    return bestiary_in(tmp_path_factory.mktemp("listed"), LISTED)


def kinds(odds):
    return {form.base or form.kind: share for form, share in odds.items()}


def outcomes(code, **values):
    return dict(Routines({}, {"min": min}).outcomes(read_routine(code), values))


def test_listed_xp_follows_hit_points_and_quarters_for_the_undead(listed):
    assert listed.xp(MonsterForm("badger")) == 200
    assert listed.xp(MonsterForm("badger"), Alterations(hit_dice=4)) == 240
    assert listed.xp(MonsterForm("badger"), Alterations(hit_dice=4, hit_points=60)) == 400
    assert listed.xp(MonsterForm("zombie", "badger")) == 50
    assert listed.xp(MonsterForm("thistle")) == 0
    assert listed.xp(MonsterForm("player ghost")) is None


def test_older_games_work_xp_out(tmp_path):
    older = bestiary_in(tmp_path, BY_FORMULA)
    assert older.xp(MonsterForm("vole")) == 10
    # 100, +10% for its spell and +40% for its bite, x1.5 for speed, x2; then 100 + 350 * 3 / 4.
    assert older.xp(MonsterForm("stoat")) == 362
    assert older.xp(MonsterForm("stoat"), Alterations(spells=())) == 340
    # 4000, x0.8 and halved for being slow; 100 + 1500 * 3 / 4 = 1225; then 750 + 475 / 6.
    assert older.xp(MonsterForm("badger")) == 829
    assert older.xp(MonsterForm("zombie", "stoat")) == 91
    assert older.xp(MonsterForm("thistle")) == 0


def test_the_glyphs_draw_from_the_depths_that_the_source_says(listed):
    assert kinds(listed.by_glyph("0", D[1])) == {"vole": 1}
    assert kinds(listed.by_glyph("9", D[1])) == approx({"vole": 0.75, "stoat": 0.25})
    assert kinds(listed.by_glyph("0", D[5])) == approx({"stoat": 0.9, "badger": 0.1})
    assert kinds(listed.listed_at("0", D[5])) == {"stoat": 1}
    assert kinds(listed.by_glyph("8", D[3])) == approx({"stoat": 7 / 8, "badger": 1 / 8})
    assert kinds(listed.by_glyph("8", D[9])) == {"badger": 1}
    assert listed.by_glyph("0", Place("Abyss", 1)) == {MonsterForm("pike"): 0.5, NOBODY: 0.5}
    assert listed.by_glyph("0", Place("Attic", 1)) == {}


def test_the_dungeon_raises_only_what_is_quick(listed):
    assert kinds(listed.by_name("zombie", "", D[1])) == approx({"vole": 0.75, "stoat": 0.25})
    assert kinds(listed.by_name("zombie", "", D[5])) == {"stoat": 1}
    assert listed.by_name("zombie", "wyrm", D[1]) == {MonsterForm("zombie", "wyrm"): 1}


def test_bands_come_from_the_tables_and_from_the_code(listed):
    alone = "BAND_NO_BAND", 0
    assert listed.bands("stoat queen", D[1]) == {("BAND_COURT", 3): 1}
    assert kinds(listed.follower("BAND_COURT", 1, D[1])) == {"badger": 1}
    assert kinds(listed.follower("BAND_COURT", 3, D[1])) == {"stoat": 0.75, "vole": 0.25}
    assert listed.bands("stoat", D[3]) == listed.bands("stoat", Place("Abyss", 1)) == {alone: 1}
    assert listed.bands("stoat", D[4]) == {alone: 0.5, **{("BAND_STOATS", n): 0.25 for n in (1, 2)}}
    assert listed.bands("badger", D[7]) == {("BAND_PESTS", 7): 1}
    assert kinds(listed.follower("BAND_PESTS", 2, D[7])) == {"vole": 1}


def test_what_cannot_be_read_is_not_guessed(listed, tmp_path):
    with pytest.raises(Unread):
        listed.bands("wyrm", D[1])
    short = LISTED["mon-pick-data.h"].replace("{ POND },", "")
    fork = bestiary_in(tmp_path, LISTED | {"mon-pick-data.h": short, "mon-util.cc": ""})
    assert not fork.knows_xp and fork.xp(MonsterForm("vole")) is None
    with pytest.raises(Unread):
        fork.by_glyph("0", D[1])


def test_installs_and_the_oldest_games_have_none(tmp_path):
    assert bestiary_of(Game(folder=folder_at(write(tmp_path / "install", INSTALL)))) is None
    assert bestiary_in(tmp_path / "old", OLD) is None


@pytest.mark.parametrize(
    "saved",
    [lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: text.rstrip()],
    ids=["windows", "no final newline"],
)
@pytest.mark.parametrize("files", [LISTED, BY_FORMULA], ids=["listed", "formula"])
def test_a_checkout_reads_the_same_however_it_was_saved(tmp_path, files, saved):
    other = {name: saved(text) for name, text in files.items()}
    clean, resaved = (
        read_bestiary(SourceFiles(folder_at(bestiary_checkout(tmp_path / name, each))))
        for name, each in (("clean", files), ("other", other))
    )
    assert resaved == clean


def test_a_routine_is_run_in_every_way_that_its_dice_can_fall():
    assert outcomes("return 1 + 2 * -x / 3;", x=4) == {-1: 1}
    assert outcomes("return !x || coinflip() && x > 1 ? A : B;", x=2) == {"A": 0.5, "B": 0.5}
    assert outcomes("return random_choose_weighted(3, A, 0, B, 1, C);") == {"A": 0.75, "C": 0.25}
    assert outcomes("return random_range(0, 1, 2);") == approx({0: 0.5, 1: 0.5})
    falling = """{ int n = 1;
        switch (x) { case A: n += 1; case B: n += 2; break; default: n = 0; } return n; }"""
    assert [outcomes(falling, x=x) for x in "ABC"] == [{4: 1}, {3: 1}, {0: 1}]
    assert outcomes("{ if (x) while (y) z(); return min(x, 7); }", x=0) == {0: 1}


@given(
    st.lists(
        st.sampled_from(
            "if else switch case return x A 1 0 ( ) { } [ ] ; : ? , = / ! random2 coinflip".split()
        )
    )
)
def test_any_code_gives_odds_that_add_up_or_is_unread(tokens):
    try:
        found = outcomes(" ".join(tokens), x=3)
    except Unread:
        return
    assert sum(found.values()) == approx(1)


@given(st.integers(-9, 30), st.integers(0, 20), st.sampled_from("FLAT SEMI PEAK RISE FALL".split()))
def test_a_row_has_some_of_its_weight_within_its_depths_and_none_outside(first, span, shape):
    entry = ListRow(first, first + span, 100, shape, "MONS_VOLE")
    assert all(0 < entry.weight_at(first + step) <= 100 for step in range(span + 1))
    assert entry.weight_at(first - 1) == entry.weight_at(first + span + 1) == 0
