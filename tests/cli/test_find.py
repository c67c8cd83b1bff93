import pytest

from levdes.report.text.place_ranges import ranges_of
from levdes.service.find import request_from_words
from tests.cli.running import answer, levdes
from tests.engine.game.bestiaries import PEERS, bestiary_checkout, des

DEN = des("den", "MONS: stoat queen band w:1 / vole w:3\nITEM: q:2 potion of tea", "@1.d./0....")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return bestiary_checkout(tmp_path_factory.mktemp("game"), peers=PEERS, den=DEN)


def test_lines_suit_an_editors_list(game):
    done = levdes("find", "--monster", "stoat queen", "--place", "D:1-3", cwd=game)
    assert done.stdout == "dat/des/den.des:1: den: stoat queen in 25% of rolls, at D:2\n"


@pytest.mark.parametrize(
    "command", ["find --monster stoat", "stats dat/des/den.des --peers", "check dat/des/den.des"]
)
def test_no_cache_keeps_no_result(game, tmp_path, command):
    words, env = command.split(), {"XDG_CACHE_HOME": str(tmp_path)}
    fresh = levdes(*words, "--no-cache", env=env, cwd=game)
    assert fresh.stdout == levdes(*words, cwd=game).stdout != ""
    assert not list(tmp_path.rglob("results-*"))


def test_nothing_found_is_status_1_with_a_near_name(game):
    done = levdes("find", "--monster", "stoat quen", "--game", game)
    assert (done.returncode, done.stdout) == (1, "")
    assert "did you mean 'stoat queen'" in done.stderr


@pytest.mark.parametrize("item", ["any potion", "any", "any *"])
def test_a_random_item_is_found_as_the_map_writes_it(tmp_path, item):
    path = tmp_path / "own.des"
    path.write_text(DEN + des("larder", "ITEM: any potion, any", "@de"))
    found = answer("find", path, "--item", item, "--game", "none")[1]
    assert [each["name"] for each in found["maps"]] == ["larder"]


def test_only_the_named_files_are_searched_and_a_map_past_a_limit_is_passed_over(tmp_path):
    path = tmp_path / "own.des"
    path.write_text(DEN + des("huge", ": extend_map { width = 99999, height = 9, fill = 'x' }"))
    status, found = answer("find", path, "--item", "potion*", "--game", "none")
    assert (status, found["failed"]) == (0, ["huge"])
    assert [(m["name"], m["line"], m["places"], m["rate"], m["mean"]) for m in found["maps"]] == [
        ("den", 1, ["D:2"], 1, 2)
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "say what to find"),
        (["--tag", "x", "--game", "none"], "no game to search"),
        (["--tag", "x", "--place", "Abys"], "did you mean 'Abyss'"),
    ],
)
def test_bad_questions(game, words, message):
    done = levdes("find", *words, cwd=game)
    assert done.returncode == 2 and message in done.stderr


def test_stats_and_render_give_xp_followers_and_peers(game):
    path = game / "dat/des/den.des"
    (stats,) = answer("stats", path, "--rolls", 40, "--peers")[1]["maps"]
    assert stats["loot"] == {"potion": 2} and stats["xp"]["low"] == 4 < 300 < stats["xp"]["high"]
    assert (stats["worst"]["kind"], stats["peers"]["count"]) == ("badger", 12)
    (roll,) = answer("render", path, "--seed", stats["worst"]["seed"])[1]["rolls"]
    chancy, queen = roll["monsters"]
    assert chancy["name"] == "random monster" and chancy["kind"] in ("vole", "stoat")
    assert (queen["spec"], queen["xp"]) == ("stoat queen band w:1", 100)
    assert (queen["followers"][0]["kind"], len(queen["followers"])) == ("badger", 3)
    assert (roll["items"][0]["class"], roll["items"][0]["quantity"]) == ("potion", 2)


def test_a_typed_question():
    asked = request_from_words("monster:orc priest  place:D:4 item:wand* random:")
    assert asked.wanted == [("monster", "orc priest"), ("item", "wand*")]
    assert (asked.place, asked.random) == ("D:4", True)
    assert request_from_words("D:4") is request_from_words("monster:") is None


def test_places_in_short():
    assert ranges_of(["D:4", "Lair:1", "D:2", "D:3", "D:6", "Lair:2"]) == "D:2-4, D:6, Lair:1-2"
