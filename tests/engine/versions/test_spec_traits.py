import pytest

from levdes.engine.specs.depths import parse_depths
from levdes.engine.specs.items import parse_item_slot
from levdes.engine.specs.looks import parse_level_tile, parse_tiles
from levdes.engine.specs.monsters import parse_monsters
from tests.engine.specs.games import Release, refusal, unknown

FORK = """
mons_spec_slot mons_list::parse_mons_spec(string spec)
{
    // strip_tag(text, "patrolling") was removed
    sleepy = strip_tag(text, "drowsy");
    hats = strip_number_tag(text, "hats:");
    keep = strip_tag(text, NEVER_CORPSE_KEY);
}

bool item_list::parse_single_spec(item_spec& result,
                                  string s)
{
    shiny = strip_tag(s, "shiny");
    if (strip_tag(s, "acquire"))
        return parse_random_by_class(s);
    plain = strip_tag(s, "mundane");
}
"""


def fork(tmp_path, code):
    (tmp_path / "mapdef.cc").write_bytes(code)
    return Release(28, tmp_path)


def test_a_checkout_says_which_modifiers_it_has(tmp_path):
    game = fork(tmp_path, FORK.encode())
    assert not parse_monsters("drowsy orc hats:2 never_corpse ; shiny club", game).unknown
    assert unknown(parse_monsters, "patrolling orc", game).certain


def test_a_checkout_says_whether_it_drops_bad_items(tmp_path):
    assert unknown(parse_item_slot, "clbu / robe", fork(tmp_path, FORK.encode())).certain


def test_line_ends_and_trailing_blanks_change_nothing(tmp_path):
    game = fork(tmp_path, FORK.replace("\n", " \r\n").encode())
    assert not parse_monsters("drowsy orc", game).unknown


def test_a_source_that_makes_no_sense_leaves_the_release_to_decide(tmp_path):
    game = fork(tmp_path, b"\xff\x00 not C++")
    assert not parse_monsters("patrolling orc", game).unknown


def test_an_acquired_item_takes_only_the_modifiers_that_are_read_before_it(tmp_path):
    game = fork(tmp_path, FORK.encode())
    assert not parse_item_slot("shiny acquire weapon", game).unknown
    assert refusal(parse_item_slot, "acquire weapon mundane", game)[1] == "mundane"


def test_a_good_item_has_no_level():
    assert refusal(parse_item_slot, "good_item club level:3", Release(28))[1] == "3"


@pytest.mark.parametrize(
    ("spec", "reason", "taken_in"),
    [
        ("slug skeleton", "has no bones", 9),
        ("bear zombie", "only names a family", 18),
        ("rat zombie ; club", "cannot use items", 13),
        ("dancing weapon ; robe", "cannot be made of", 26),
    ],
)
def test_monsters_that_later_releases_refuse(spec, reason, taken_in):
    assert reason in refusal(parse_monsters, spec, Release(28))[0]
    assert not parse_monsters(spec, Release(taken_in)).unknown


def test_what_cannot_be_a_zombie_may_still_be_a_spectre():
    assert "cannot be raised" in refusal(parse_monsters, "ghoul zombie", Release(28))[0]
    assert not parse_monsters("spectral ghoul / orc zombie ; club", Release(28)).unknown


def test_a_tile_must_be_of_the_right_sheet():
    assert unknown(parse_tiles, "mons_bat", Release(28)).certain
    assert unknown(parse_monsters, "orc tile:wall_hall", Release(28)).certain


def test_a_bad_tile_for_the_level_does_not_stop_the_game():
    assert not unknown(parse_level_tile, "wall_hal", Release(28)).certain


def test_a_weight_is_found_at_the_start_of_a_continued_line():
    assert parse_item_slot("club /\n\tw:3 robe", Release(28)).value.weights == (10, 3)


def test_a_branch_may_have_a_space_in_its_name():
    game = Release(28)
    game.branches = {"Old Mill": game.branches["Lair"]._replace(name="Old Mill")}
    assert parse_depths("Old Mill:2", game).value.ranges[0].branch == "Old Mill"
