import pytest

from levdes.core.errors import InputError
from levdes.core.locations import config_dir
from levdes.engine.game import finder
from levdes.engine.game.finder import config_fault, find_game, no_game
from levdes.engine.versions.detect import detect_era
from tests.engine.game.checkouts import INSTALL, MODERN, OLD, checkout, write
from tests.needs import SHARED, needs_shared

OLD_TEXT = "NAME: a\nFLAGS: no_rotate\n"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    folder = write(tmp_path / "installed", INSTALL)
    monkeypatch.setattr(finder, "INSTALLS", (str(tmp_path / "absent"), str(folder)))
    return folder


def configure(text):
    write(config_dir(), {"config.toml": text})


@pytest.mark.parametrize("level", ["", "crawl-ref", "crawl-ref/source", "crawl-ref/source/dat"])
def test_a_checkout_may_be_named_at_any_level(tmp_path, level):
    source = checkout(tmp_path / "git", MODERN)
    game = find_game(None, game=str(tmp_path / "git" / level))
    assert (game.source, game.dat) == (source, source / "dat")


def test_the_order_of_discovery(tmp_path, installed):
    modern, old = checkout(tmp_path / "new", MODERN), checkout(tmp_path / "old", OLD)
    inside, outside = modern / "dat/des/unsaved.des", tmp_path / "lone.des"
    assert find_game(outside).dat == installed / "dat"
    configure(f"game = '{old}'")
    assert find_game(outside).source == old
    assert find_game(inside).source == modern
    assert find_game(inside, game=str(installed)).dat == installed / "dat"
    assert find_game(inside, game="none") is no_game()


def test_an_install_serves_only_files_of_its_era():
    assert find_game(None, OLD_TEXT) is no_game("0.5")
    assert find_game(None, era="0.6") is no_game("0.6")
    assert find_game(None, OLD_TEXT, era="modern").label == "Crawl 0.30"


def test_the_configuration_may_ask_for_no_game():
    configure('game = "none"')
    assert find_game(None).label == "no game"
    assert config_fault() is None


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("game = 3", "in quotes"),
        ("game = 'gone'", "no game folder gone"),
        ("game =", "config.toml:1:"),
    ],
)
def test_a_bad_configuration_is_passed_over_and_explained(text, fault):
    configure(text)
    assert find_game(None).label == "Crawl 0.30"
    assert fault in config_fault()


def test_a_folder_that_holds_no_game_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a checkout or an install"):
        find_game(None, game=str(tmp_path))
    with pytest.raises(InputError, match="no game folder"):
        find_game(None, game=str(tmp_path / "gone"))


@pytest.mark.parametrize(
    ("text", "era"),
    [
        ("", "modern"),
        ("NAME: a\nDEPTH: D:3\n", "modern"),
        ("# FLAGS: was a header once\nNAME: a\n", "modern"),
        ("DEPTH: D:12-16\n", "modern"),
        ("DEPTH: Snake:5\n", "modern"),
        (OLD_TEXT, "0.5"),
        (OLD_TEXT.replace("\n", "\r\n"), "0.5"),
        ("TAGS: entry\nSUBST: t = x\nMAP\nt\nENDMAP\n", "0.5"),
        ("TAGS: entry\nMAP\nt\nENDMAP\n", "0.6"),
        ("CHANCE: 5 : 10%\nSUBST: ab = x\n", "0.6"),
        ("FLAGS: x\nCLEAR: -\nDEPTH: Depths\n", "modern"),
    ],
)
def test_the_era_of_a_lone_file(text, era):
    assert detect_era(text) == era


@needs_shared
def test_most_files_of_2009_are_seen_to_be_old():
    paths = list((SHARED / "corpus").glob("crawl-*/**/*.des"))
    missed = [path for path in paths if detect_era(path.read_text("latin-1")) == "modern"]
    assert len(missed) < len(paths) / 8
