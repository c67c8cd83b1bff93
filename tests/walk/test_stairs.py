import pytest

from tests.walk.maps import PORTAL_PAIR, TRANSPORTERS
from tests.walk.walker import corridor, room

BRANCH_PORTAL = """
NAME: crypt_door
DEPTH: D:5
ORIENT: float
KFEAT: O = enter_ossuary
MARKER: O = lua:one_way_stair { floor = "expired_portal" }
MAP
xxxxx
@..Ox
xxxxx
ENDMAP

NAME: small_ossuary
DEPTH: Ossuary
ORIENT: encompass
KFEAT: < = exit_ossuary
MAP
xxxxxxx
xA...<x
xxxxxxx
ENDMAP
"""


def underfoot(walker):
    return walker.walk.feature(walker.walk.position).name


def test_stairs_pair_up_and_levels_persist(alone):
    walker = alone(corridor("{+)")).press("lll>")
    assert (walker.place, underfoot(walker)) == ("D:3", "stone_stairs_up_ii")
    below = walker.walk.level
    walker.press("<")
    assert (walker.place, walker.at, walker.feature((2, 1))) == ("D:2", (3, 1), "open_door")
    assert walker.press(">").walk.level is below


def test_a_stair_goes_only_its_own_way(alone):
    walker = alone(corridor("{}")).press(">l<")
    assert walker.place == "D:2"
    assert walker.log.count("You can't go") == 2


def test_a_named_hatch_comes_out_at_its_marker(alone):
    upper = corridor("{>", 'MARKER: > = lua:hatch_name("drop")')
    lower = room("xxxxxxx\nx{...Lx\nxxxxxxx", 'MARKER: L = lua:hatch_dest_name("drop")', "lower")
    walker = alone(upper + lower.replace("D:2", "D:3"), era="modern").press("l>")
    assert (walker.vault.name, walker.at) == ("lower", (5, 1))


@pytest.mark.parametrize(("era", "way_out"), [("modern", "exit_lair"), ("0.6", "return_from_lair")])
def test_a_branch_is_entered_and_left(alone, era, way_out):
    walker = alone(corridor("{O", "KFEAT: O = enter_lair"), era=era).press("l>")
    assert (walker.place, underfoot(walker)) == ("Lair:1", way_out)
    assert (walker.press("<").place, walker.at) == ("D:2", (2, 1))


@pytest.mark.parametrize("seed", "123")
def test_a_branch_that_a_wizard_dropped_into_is_left_by_its_entrance(alone, seed):
    walker = alone(corridor("{."), era="modern", seed=seed).press("&~Lair:1", "enter", "<")
    assert underfoot(walker) == "enter_lair"


@pytest.mark.parametrize(
    ("text", "era", "title", "left"),
    [
        (PORTAL_PAIR, "0.6", "Grotto", "stone_arch"),
        (BRANCH_PORTAL, "modern", "Ossuary", "expired_portal"),
    ],
    ids=["dst", "branch"],
)
def test_a_portal_there_and_back(start, text, era, title, left):
    walker = start(text, era=era).press("X", "tab", ".>")
    assert underfoot(walker) == "stone_arch"
    assert walker.view.status[0][0] == f"Place: {title}"
    walker.press("G<", "<")
    assert (walker.at, underfoot(walker)) == ((3, 1), left)


@pytest.mark.parametrize(
    ("text", "era", "words"),
    [
        (PORTAL_PAIR.replace("TAGS: grotto", "TAGS: groto"), "0.6", "did you mean 'groto'"),
        (PORTAL_PAIR.replace('dst = "grotto",', ""), "0.6", "needs a marker with a dst"),
        (BRANCH_PORTAL.replace("DEPTH: Ossuary", "DEPTH: Bailey"), "modern", "DEPTH: Ossuary"),
        (PORTAL_PAIR + ": if crawl.game_started() then error('oops') end", "0.6", "oops"),
    ],
    ids=["misspelt", "no dst", "no map", "broken map"],
)
def test_a_portal_to_nowhere_says_so_and_stays(alone, text, era, words):
    walker = alone(text, era=era).press("G>", ">")
    assert words in walker.last
    assert underfoot(walker).startswith("enter_")


@pytest.mark.parametrize(
    ("row", "words"), [("xA....x", "There is no way out"), ("xA.x.<x", "cannot be reached")]
)
def test_a_destination_with_no_way_out_says_so(alone, row, words):
    assert words in alone(PORTAL_PAIR.replace("xA...<x", row), era="0.6").press("G>", ">").log


def test_a_walk_that_began_behind_the_portal_has_nowhere_to_return_to(start):
    walker = start(PORTAL_PAIR, "grotto_inside", era="0.6")
    assert underfoot(walker) == "stone_arch"
    assert "came in by no portal" in walker.press("G<", "<").last


def test_a_ziggurat_is_entered_only_once(alone):
    text = BRANCH_PORTAL.replace("_ossuary", "_ziggurat").replace("Ossuary", "Zig")
    walker = alone(text.replace("MARKER", "# MARKER"), era="modern").press("G>", ">")
    assert walker.place == "Zig:1"
    assert underfoot(walker.press("G<", "<")) == "stone_arch"


def test_travel_goes_through_transporters(alone):
    walker = alone(TRANSPORTERS, era="modern")
    assert "loot 1/1" in walker.panel
    assert walker.press("x*.").at == (6, 1)


def test_a_level_of_pandemonium_needs_no_exit_if_it_leads_on(alone):
    text = corridor("A.O", "KFEAT: O = transit_pandemonium").replace("D:2", "Pan")
    assert "way out" not in alone(text, era="modern").log
    assert "no way out" in alone(text.replace("A.O", "A.."), era="modern").log


def test_a_shared_portal_feature_leads_to_the_branch_that_its_dst_names(alone):
    text = BRANCH_PORTAL.replace("enter_ossuary", "enter_portal_vault")
    walker = alone(text.replace("floor =", 'dst = "Ossuary", floor ='), era="modern")
    assert walker.press("G>", ">").vault.name == "small_ossuary"
    assert "needs a marker with a dst" in alone(text, era="modern").press("G>", ">").last


def test_leaving_a_branch_opens_its_gate_where_a_marker_keeps_it(start):
    hell = corridor("{..A", "MARKER: A = feat:enter_dis").replace("D:2", "Hell")
    walker = start(hell, era="0.6").press("&~Dis:1", "enter", "&0", "G<", "<")
    assert (walker.place, walker.at, walker.feature()) == ("Hell:1", (4, 1), "enter_dis")


@pytest.mark.parametrize("first", [None, "upper"])
def test_a_stair_behind_an_old_portal_leads_to_the_dst_of_its_marker(alone, first):
    def level(name, headers, row):
        top = f"NAME: {name}\nTAGS: {name}\nORIENT: encompass\n{headers}"
        return f"{top}\nMAP\nxxxx\nx{row}x\nxxxx\nENDMAP\n"

    portal = 'KFEAT: O = enter_portal_vault\nMARKER: O = lua:one_way_stair { dst = "upper" }'
    text = corridor("{O", portal)
    text += level("upper", 'MARKER: } = lua:one_way_stair { dst = "lower" }', "A}")
    text += level("lower", "KFEAT: < = exit_portal_vault", "A<")
    walker = alone(text, first, era="0.6").press("" if first else "G>>", "G>>")
    assert walker.vault.name == "lower"
    assert "way out" not in walker.log


def test_a_destination_that_vetoes_itself_gives_way_to_another(alone):
    shy = BRANCH_PORTAL[BRANCH_PORTAL.index("NAME: small_ossuary") :]
    shy = shy.replace("small_ossuary", "shy\nWEIGHT: 9999\nveto {{ return crawl.game_started() }}")
    walker = alone(BRANCH_PORTAL + shy, era="modern")
    assert walker.press("G>", ">").vault.name == "small_ossuary"
