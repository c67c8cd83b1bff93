"""Frequencies against the odds that the manuals give."""

import json
from math import sqrt

import pytest

from levdes.cli import main
from levdes.core.dice import Dice
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.level.dungeon_plan import all_levels
from levdes.engine.mapstat.explain import chances_of, why_unseen
from levdes.engine.mapstat.pick_tables import odds_of, picks_at
from levdes.engine.mapstat.simulate import Interest, Tally, count_game
from levdes.engine.roll.selection import Selector
from tests.engine.level.levels import built, names, vault
from tests.engine.rolling import roller_of

GAMES = 800


def file_of(maps, common=""):
    return "".join(vault(name, f"{common}\n{headers}") for name, headers in maps.items())


def tally_of(text, era="modern", levels=("D:3",), games=GAMES):
    roller, tally = roller_of(text, era), Tally()
    interest = Interest(roller.catalog, roller.catalog.own(), roller.game)
    only = list(map(roller.game.place, levels)) if levels else all_levels(roller.game)
    for seed in range(games):
        count_game(roller.new_game(Dice(seed)), interest, tally, only)
    return tally


def uses_of(tally, name):
    return sum(count for (used, _), count in tally.uses.items() if used == name)


def is_near(times, trials, odds):
    return abs(times - trials * odds) <= 4 * sqrt(trials * odds * (1 - odds))


CASES = {
    "weights": ("modern", {"a": "", "b": "WEIGHT: 30", "c": "WEIGHT: 0"}, {"a": 0.25, "b": 0.75}),
    "weight by place": ("modern", {"a": "", "b": "WEIGHT: 90 (D:3), 1"}, {"a": 0.1, "b": 0.9}),
    "dummy": ("modern", {"a": "", "b": "TAGS: dummy\nWEIGHT: 40"}, {"a": 0.2}),
    "chance apart from weights": ("modern", {"a": "", "b": "CHANCE: 20%"}, {"a": 1, "b": 0.2}),
    "chance out of 10000": ("modern", {"a": "CHANCE: 500", "b": "CHANCE: 0"}, {"a": 0.05}),
    "old chance before weights": ("0.5", {"a": "", "b": "CHANCE: 20%"}, {"a": 0.8, "b": 0.2}),
    "old chance of 0": ("0.5", {"a": "", "b": "CHANCE: 0"}, {"a": 0.5, "b": 0.5}),
    "priority": ("0.6", {"a": "CHANCE: 50%", "b": "CHANCE: 10 : 50%"}, {"a": 0.25, "b": 0.5}),
    "chance group": (
        "modern",
        {"a": "CHANCE: 40%\nTAGS: chance_x", "b": "CHANCE: 40%\nTAGS: chance_x\nWEIGHT: 30"},
        {"a": 0.1, "b": 0.3},
    ),
    "old chance group": (
        "0.6",
        {"a": "CHANCE: 40%\nTAGS: chance_x", "b": "CHANCE: 40%\nTAGS: chance_x", "c": ""},
        {"a": 0.2, "b": 0.2, "c": 0.6},
    ),
    "tags that bar a pick by depth": (
        "modern",
        {"a": "", "b": "TAGS: unrand", "c": "TAGS: my_entry", "d": "TAGS: temple_x"},
        {"a": 1},
    ),
}


@pytest.mark.parametrize(("era", "maps", "expected"), CASES.values(), ids=CASES)
def test_frequencies_and_tables_match_the_manuals(era, maps, expected):
    text = file_of(maps, "DEPTH: D:3")
    tally = tally_of(text, era)
    for name in maps:
        assert is_near(tally.games_with[name], GAMES, expected.get(name, 0)), name
    roller = roller_of(text, era)
    selector = Selector(roller.catalog.all(), roller.game)
    tables = [odds_of(selector, query) for _, query in picks_at(selector, Place("D", 3))]
    exact = {m.name: odds for table in tables for m, odds in table.items() if "dummy" not in m.tags}
    assert exact == pytest.approx(expected)


def test_built_levels_pick_as_the_simulation_does():
    text = file_of({"a": "", "b": "WEIGHT: 30"}, "DEPTH: D:3")
    picked = [names(built(text, "D:3", seed)) for seed in range(120)]
    assert is_near(picked.count(["a"]), 120, 0.25)
    assert picked.count(["a"]) + picked.count(["b"]) == 120


def test_an_extra_allows_one_more_pick():
    tally = tally_of(file_of({"a": "", "b": "TAGS: extra"}, "DEPTH: D:3"))
    assert tally.games_with["a"] == GAMES
    assert is_near(tally.games_with["b"], GAMES, 0.5)


def test_place_comes_before_depth():
    tally = tally_of(file_of({"a": "PLACE: D:3", "b": "DEPTH: D:3"}, "ORIENT: float"), games=30)
    assert tally.games_with == {"a": 30}


@pytest.mark.parametrize(
    ("tags", "uses"),
    [
        ("plain", 2),
        ("allow_dup", 4),
        ("allow_dup uniq_x", 1),
        ("allow_dup extra luniq", 8),
        ("allow_dup extra luniq_x", 4),
        ("allow_dup buniq_x", 2),
    ],
)
def test_how_often_two_maps_come_on_four_levels(tags, uses):
    text = file_of({"a": "", "b": ""}, f"DEPTH: D:2-3, Lair:1-2\nTAGS: {tags}")
    tally = tally_of(text, levels=("D:2", "D:3", "Lair:1", "Lair:2"), games=10)
    assert tally.uses.total() == 10 * uses


@pytest.mark.parametrize(
    ("era", "tag", "where"),
    [
        ("modern", "arrival", "D:1"),
        ("0.5", "entry", "D:1"),
        ("modern", "lair_entry", "D:8-11"),
        ("modern", "cerebov", "Pan"),
        ("0.6", "pan", "Pan"),
        ("0.6", "minotaur", "Lab"),
        ("modern", "vaults_room", "Vaults"),
        ("modern", "temple_overflow_generic_1", "D:3-10"),
    ],
)
def test_a_tag_calls_for_a_map_in_its_own_places(era, tag, where):
    tally = tally_of(vault("a", f"TAGS: {tag} allow_dup"), era, levels=None, games=45)
    assert (
        describe_places((place for _, place in tally.uses), roller_of("", era).game.branches)
        == where
    )


def test_a_fallback_comes_when_its_group_finds_no_room():
    maps = {
        "a": "CHANCE: 100%\nTAGS: chance_x\nveto {{ return true }}",
        "b": "TAGS: fallback_x unrand",
    }
    assert tally_of(file_of(maps, "DEPTH: D:3"), games=10).games_with == {"b": 10}


def test_subvaults_and_children_are_counted_with_their_parents():
    hook = ': hook("post_place", function() dgn.place_maps { tag = "kid", count = 2 } end)'
    text = vault("parent", f"DEPTH: D:3\nSUBVAULT: G : sub\n{hook}")
    text += vault("inner", "TAGS: sub unrand", "T") + vault("child", "TAGS: kid allow_dup")
    tally = tally_of(text, games=5)
    assert [uses_of(tally, name) for name in ("parent", "inner", "child")] == [5, 5, 10]


def test_an_old_portal_is_followed_to_its_destination():
    gate = 'DEPTH: D:3\nCHANCE: 50%\nMARKER: G = lua:one_way_stair { dst = "cellar" }'
    text = vault("gate", gate) + vault("cellar", "TAGS: cellar\nORIENT: encompass")
    tally = tally_of(text, "0.6", games=40)
    assert 0 < tally.games_with["gate"] == tally.uses["cellar", Place("Port", 1)] < 40


@pytest.mark.parametrize(
    ("headers", "line"),
    [
        ("DEPTH: D:4-9", "D:4-9, in every game"),
        ("DEPTH: D:4, Lair\nCHANCE: 0", "never placed: its CHANCE is 0"),
        ("DEPTH: D:4\nWEIGHT: 0", "never placed: its WEIGHT is 0"),
        ("DEPTH: Lair:20", "never placed: the game has no level in Lair:20"),
        ("TAGS: lair_entry", "D:8-11, in every game"),
        ("TAGS: nobody_asks", "in none of 50 simulated games"),
    ],
)
def test_the_line_for_the_app(headers, line):
    assert str(chances_of(roller_of(vault("a", headers)), "a", games=50)) == line


def test_the_line_gives_the_share_of_games():
    chances = chances_of(roller_of(vault("a", "DEPTH: D:4-6\nCHANCE: 10%")), "a", games=600)
    assert is_near(chances.games_with, 600, 1 - 0.9**3)
    assert str(chances) == f"D:4-6, in about {chances.games_with / 600:.0%} of games"


@pytest.fixture
def mapstat(tmp_path, capsys):
    (tmp_path / "one.des").write_text(file_of({"a": "", "zero": "WEIGHT: 0"}, "DEPTH: D:2"))
    (tmp_path / "two.des").write_text(vault("b", "DEPTH: D:2\nWEIGHT: 30"))

    def run(*flags):
        status = main(["mapstat", str(tmp_path), "--game", "none", *flags])
        return status, *capsys.readouterr()

    return run


def test_files_compete_and_jobs_change_nothing(mapstat):
    one, two = (mapstat("--games", "60", "--format", "json", "--jobs", n) for n in "12")
    assert one == two
    report = json.loads(one[1])
    assert [each["name"] for each in report["maps"]] == ["b", "a"]
    assert sum(each["places"]["D:2"] for each in report["maps"]) == report["games"] == 60
    assert [(each["name"], each["reason"]) for each in report["never"]] == [
        ("zero", "its WEIGHT is 0")
    ]
    table = {"maps": {"b": 0.75, "a": 0.25}, "others": 0}
    assert report["levels"] == [{"place": "D:2", "tables": {"mini": table}}]


def test_one_game_prints_the_tables(mapstat):
    status, out, _ = mapstat("--games", "1")
    assert status == 0
    assert out.endswith("D:2\n  mini: b 75.00%, a 25.00%\n")


def test_a_file_that_the_game_would_refuse_is_named(mapstat, tmp_path):
    (tmp_path / "three.des").write_text(vault("c", "DEPTH: D:5-2"))
    status, out, err = mapstat("--games", "2")
    assert status == 1
    assert "three.des:2: error: the range 5-2 runs backwards" in err
    assert "2 games" in out


def test_a_folder_is_searched_whatever_the_case_of_its_names(mapstat, tmp_path):
    (tmp_path / "OLD.DES").write_text(vault("shouted", "PLACE: D:7"))
    (tmp_path / "folder.des").mkdir()
    status, out, _ = mapstat("--games", "2")
    assert status == 0
    assert "shouted" in out


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no maps to count"), ('MAZE: "x", random\n', "a NetHack level")]
)
def test_a_file_without_maps_gets_one_line_and_no_report(tmp_path, capsys, text, cause):
    (tmp_path / "bare.des").write_text(text)
    assert main(["mapstat", str(tmp_path / "bare.des"), "--game", "none"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "bare.des" in err
    assert cause in err


def test_with_no_file_and_no_game_there_is_nothing_to_count(capsys):
    assert main(["mapstat", "--game", "none"]) == 2
    assert "no maps to count" in capsys.readouterr().err


def test_an_error_in_a_hook_that_the_simulation_runs_is_named(mapstat, tmp_path):
    hook = ': hook("post_place", function() dgn.place_maps { } end)'
    (tmp_path / "three.des").write_text(vault("c", f"PLACE: D:3\n{hook}"))
    status, _, err = mapstat("--games", "2")
    assert status == 1
    assert err.count("three.des:3: error:") == 1


def test_extra_maps_stop_when_a_level_is_full():
    hall = "/".join(["." * 30] * 30)
    text = vault("hall", "DEPTH: Lair\nORIENT: float\nTAGS: extra allow_dup", hall)
    assert 0 < uses_of(tally_of(text, levels=["Lair:2"], games=50), "hall") <= 50


def test_a_subvault_of_a_layout_is_counted():
    plan = "DEPTH: D:3\nORIENT: encompass\nTAGS: layout unrand layout_type_open\nSUBVAULT: A : bit"
    text = vault("plan", plan, "xxxx/xAAx/xxxx") + vault("bit", "TAGS: bit", "..")
    assert tally_of(text, games=5).games_with == {"plan": 5, "bit": 5}


def test_the_vaults_have_a_ghost_room_on_one_level_in_ten():
    tally = tally_of(vault("crypt", "TAGS: vaults_ghost"), levels=["Vaults:2"])
    assert is_near(uses_of(tally, "crypt"), GAMES, 0.1)


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        ("DEPTH: D:2-3", "it may be picked on D:2-3, but was not"),
        ("TAGS: bit", "it may be a subvault of host, but was not"),
        ("TAGS: lair_entry", "it may be picked by its tag lair_entry, but was not"),
        ("TAGS: sprint", "it is tagged sprint, and only ordinary games are simulated"),
        ("TAGS: pebble", "only Lua or a portal can ask for it by tag"),
    ],
)
def test_a_map_that_was_not_seen_is_told_what_could_place_it(headers, reason):
    roller = roller_of(vault("test", headers, ".") + vault("host", "SUBVAULT: A : bit", "A"))
    selector = Selector(roller.catalog.own(), roller.game)
    assert why_unseen(roller.summary("test"), selector).startswith(reason)


@pytest.mark.parametrize(("altars", "overflows"), [(40, False), (2, True)])
def test_the_altars_that_a_temple_does_not_draw_overflow(altars, overflows):
    text = vault("temple", "PLACE: Temple\nORIENT: encompass", "B" * altars)
    text += vault("shrine", "TAGS: temple_overflow_generic_1 allow_dup", "B")
    tally = tally_of(text, levels=None, games=5)
    assert tally.games_with["shrine"] == 5 * overflows
