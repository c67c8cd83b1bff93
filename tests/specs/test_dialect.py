from levdes.engine.specs.items import parse_item_slot
from levdes.engine.specs.monsters import parse_monsters
from tests.specs.games import Release, unknown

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
