import pytest

from levdes.walk.descriptions import with_article
from tests.walk.walker import corridor, room

HALL = room("""
    xxxxx
    x...x
    x.{.x
    x...x
    xxxxx
""")
WAYS = [
    ((1, 2), "h 4 left"),
    ((2, 3), "j 2 down"),
    ((2, 1), "k 8 up"),
    ((3, 2), "l 6 right"),
    ((1, 1), "y 7 home"),
    ((3, 1), "u 9 pageup"),
    ((1, 3), "b 1 end"),
    ((3, 3), "n 3 pagedown"),
]


@pytest.mark.parametrize(("cell", "keys"), WAYS)
def test_vi_keys_numpad_and_arrows_agree(alone, cell, keys):
    assert {alone(HALL).press(key).at for key in keys.split()} == {cell}


@pytest.mark.parametrize("glyph", "xcvbmtGwl")
def test_walls_and_deep_liquid_stop_a_walker(alone, glyph):
    walker = alone(corridor("{" + glyph + ".")).press("ll")
    assert (walker.at, walker.walk.turn) == ((1, 1), 0)


@pytest.mark.parametrize(("changes", "reached"), [("", 2), ("f", 4), ("ff", 6), ("fff", 2)])
def test_swimmers_cross_water_and_fliers_lava_too(alone, changes, reached):
    assert alone(corridor("{Ww.l.")).press(changes, "lllll").at == (reached, 1)


def test_one_left_over_deep_water_can_get_out(alone):
    walker = alone(corridor("{wwww.")).press("fll", "ff", "lll")
    assert (walker.walk.options.gait, walker.at) == ("walking", (6, 1))


def test_monsters_stand_still_and_can_be_passed(alone):
    walker = alone(corridor("{1.", "MONS: orc")).press("ll")
    assert walker.at == (3, 1)
    assert walker.look((2, 1)).glyph == "o"


@pytest.mark.parametrize("keys", [["L"], ["shift+right"], ["/l"]])
def test_a_run_stops_where_a_corridor_branches(alone, keys):
    text = room("""
        xxxxxxxxxx
        x{.......x
        xxxxxx.xxx
        xxxxxxxxxx
    """)
    assert alone(text).press(*keys).at == (5, 1)


def test_a_door_opens_in_one_turn_and_closes_again(alone):
    walker = alone(corridor("{+."))
    assert (walker.press("l").at, walker.feature((2, 1))) == ((1, 1), "open_door")
    assert walker.press("llC").feature((2, 1)) == "closed_door"
    assert walker.press("O").feature((2, 1)) == "open_door"


def test_a_gate_moves_as_one_and_not_while_it_is_blocked(alone):
    text = room("""
        xxxxx
        x{+.x
        x.+.x
        x.+.x
        xxxxx
    """)
    walker = alone(text).press("l")
    assert {walker.feature((2, y)) for y in (1, 2, 3)} == {"open_door"}
    assert walker.last == "You open the gate."
    assert "keeps it from closing" in walker.press("lC").last


def test_two_doors_ask_which(alone):
    walker = alone(corridor("+{+")).press("O")
    assert walker.view.prompt.question == "Which direction?"
    walker.press("h")
    assert (walker.feature((1, 1)), walker.feature((3, 1))) == ("open_door", "closed_door")


def test_a_secret_door_looks_like_its_wall_until_it_is_searched_for(alone):
    text = room("ccccc\nc{=.c\nccccc")
    walker = alone(text, era="0.6", line_of_sight=True).press("ll")
    assert walker.at == (1, 1)
    assert walker.look((2, 1))[:2] == walker.look((2, 0))[:2]
    assert walker.press("s").last == "You find a secret door!"
    assert walker.press("lll").at == (3, 1)


def test_with_sight_off_travel_finds_the_secret_doors_on_its_way(alone):
    assert alone(corridor("{=.}"), era="0.6").press("G>").at == (4, 1)


def test_a_runed_door_opens_by_hand_but_not_for_travel(alone):
    walker = alone(corridor("{=.}"), era="modern")
    assert "no way there" in walker.press("G>").last
    assert "runed door" in walker.press("o").last
    assert walker.press("l").feature((2, 1)) == "open_clear_door"
    assert walker.press("G>").at == (4, 1)


def test_a_sealed_door_stays_shut(alone):
    walker = alone(corridor("{s.", "KFEAT: s = sealed_door")).press("ll")
    assert (walker.at, walker.feature((2, 1))) == ((1, 1), "sealed_door")
    assert "sealed" in walker.last


def test_travel_opens_doors_and_goes_round_a_teleport_trap(alone):
    text = room(
        """
        xxxxxxx
        x{^+.}x
        x..xxxx
        xxxxxxx
        """,
        "KFEAT: ^ = permanent teleport trap",
    )
    walker = alone(text).press("X>.")
    assert walker.at == (5, 1)
    assert "somewhere else" not in walker.log


def test_a_teleport_trap_throws_the_walker(alone):
    text = corridor("{^x.", "KFEAT: ^ = permanent teleport trap\nKPROP: { = no_tele_into")
    assert alone(text).press("l").at == (4, 1)


def test_exploring_stops_for_a_stair_and_then_sees_everything(alone):
    text = room("""
        xxxxxxxxxxxxxxxxxxxxxxxx
        x{.....................x
        xxxxxxxxxxxxxxxxxxxxxx+x
        x......}...............x
        x.xxxxxxxxxxxxxxxxxxxxxx
        x............xxxxxxxxxxx
        xxxxxxxxxxxxxxxxxxxxxxxx
    """)
    walker = alone(text, line_of_sight=True)
    assert walker.press("o").last == "Found a stone staircase leading down."
    assert walker.press("o").last == "Done exploring."
    assert walker.look((12, 5)).glyph == "."


def test_picking_up_takes_the_pile(alone):
    walker = alone(corridor("{d", "KITEM: d = gold q:70, dagger")).press("l")
    assert "dagger" in walker.last
    assert (walker.press("g").walk.gold, walker.walk.level.items) == (70, {})


@pytest.mark.parametrize(("aside", "sprung"), [(".", False), ("x", True)])
def test_travel_goes_around_a_trap_if_it_can(alone, aside, sprung):
    rows = f"xxxxx\nx{{^}}x\nxx{aside}xx\nxxxxx"
    walker = alone(room(rows, "KFEAT: ^ = alarm trap"), era="modern").press("G>")
    assert (walker.at, "alarm trap" in walker.log) == ((3, 1), sprung)


def test_an_article_goes_by_the_sound():
    names = ("one-way stair", "altar", "unknown shop")
    assert [with_article(name).split()[0] for name in names] == ["a", "an", "an"]
