import pytest

from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.engine.game.finder import find_game
from levdes.engine.state.level import BOARD, holds
from levdes.preview.walk import host
from tests.engine.game.checkouts import write
from tests.engine.rolling import roller_of
from tests.walk.walker import corridor

SHRINE = """
NAME: shrine
DEPTH: D:4
ORIENT: float
SUBST: ? = .xW
MAP
xxxxxxx
x?????x
x?.B..@
x?????x
xxxxxxx
ENDMAP
"""
NESTED = """
NAME: outer
DEPTH: D:4
SUBVAULT: A : nook
MAP
.....
.AAA.
.....
ENDMAP

NAME: nook_pool
TAGS: nook unrand
SUBST: ? = WG.
MAP
?.?
ENDMAP
"""


@pytest.mark.parametrize("seed", ["1", "2", "3", "7:0=1,1=1,2=2"])
@pytest.mark.parametrize(("text", "name"), [(SHRINE, "shrine"), (NESTED, "nook_pool")])
def test_a_seed_walks_the_roll_that_it_previews(start, text, name, seed):
    walker = start(text, name, seed=seed)
    walked = walker.vault.roll
    assert walked.rows == walker.roller.roll(name, Dice(Seed.parse(seed))).rows


@pytest.mark.parametrize("seed", "1234")
def test_the_walker_starts_at_the_entrance_however_the_map_is_turned(start, seed):
    walker = start(SHRINE, seed=seed)
    assert not walker.walk.floor.bare
    assert walker.at == (6, 2)


def test_a_map_that_rolls_differently_in_a_level_is_walked_as_previewed(start):
    peeking = ': if dgn.feature_name(dgn.grid(9, 9)) ~= "floor" then subst("B = G") end\nMAP\n'
    walker = start(SHRINE.replace("MAP\n", peeking, 1))
    assert walker.vault.roll.rows == walker.roller.roll("shrine", Dice(1)).rows
    assert "rolls differently" in walker.log


def test_a_subvault_is_walked_alone_and_then_inside_its_parent(start):
    walker = start(NESTED, "nook_pool")
    parent = walker.walk.floor.parent
    assert walker.last == f"This is the subvault alone. &1 shows it inside {parent}."
    assert walker.press("ctrl+r").walk.floor.bare
    level = walker.press("&1").walk.level
    assert level.vault("nook_pool").name == parent != "nook_pool"
    assert holds(BOARD.grow(level.footprint("nook_pool")), walker.walk.position)


def test_a_level_that_the_game_would_veto_can_still_be_walked(start):
    walker = start(SHRINE.replace("MAP\n", 'MARKER: B = lua:transp_loc("lost")\nMAP\n', 1))
    assert "veto this level: the transporter 'lost' has no destination" in walker.log
    assert walker.at == (6, 2)


def test_a_broken_map_is_refused_with_its_line(start):
    with pytest.raises(InputError, match=r"test\.des:5: .*oops"):
        start(SHRINE.replace("SUBST: ? = .xW", ": error('oops')"))


def test_an_edit_keeps_the_walker_in_place_if_it_can(start):
    stand = start(corridor("{...")).press("llv").view.result.stand
    kept = start(corridor("{W.W"), stand=stand)
    assert (kept.at, kept.walk.options.line_of_sight) == ((3, 1), True)
    assert start(corridor("{.+."), stand=stand).at == (3, 1)
    assert start(corridor("{.x."), stand=stand).at == (1, 1)


def test_the_source_of_a_cell_allows_for_turning(start):
    for seed in "123":
        assert start(SHRINE, seed=seed).press("x_").view.result.source[1:] == (9, 4)


def test_the_indexing_of_a_game_is_reported_as_it_goes(tmp_path, monkeypatch):
    files = {f"dat/des/{name}.des": corridor("{").replace("room", name) for name in "ab"}
    write(tmp_path, files | {"dat/dlua/dungeon.lua": ""})
    shares = []
    monkeypatch.setattr(host, "progress", shares.append)
    host._load_maps(roller_of("", game=find_game(None, game=str(tmp_path))))
    assert shares == [0.5, 1, None]


def test_the_player_starts_beside_a_lone_altar_and_not_on_it(start):
    walker = start("NAME: lone\nDEPTH: D:4\nORIENT: float\nMAP\nB\nENDMAP\n")
    assert max(map(abs, walker.at)) == 1


@pytest.mark.parametrize("bare", [False, True])
def test_a_serial_vault_is_walked_in_the_level_that_it_makes(start, bare):
    serial = "NAME: ponds\nDEPTH: D:4\n"
    serial += ': hook("post_place", function() dgn.place_maps{tag = "pond", count = 2} end)\n'
    pond = "NAME: pond\nTAGS: pond allow_dup transparent\nMAP\n...\n.W.\n...\nENDMAP\n"
    walk = start(f"{serial}MAP\nENDMAP\n{pond}", era="modern", bare=bare).walk
    assert [vault.name for vault in walk.level.vaults] == ["ponds", "pond", "pond"]
    assert walk.can_stand(walk.position)


def test_a_layout_is_walked_in_the_level_that_it_draws(start):
    text = "NAME: yard\nDEPTH: D:4\nORIENT: encompass\nTAGS: overwritable layout unrand\n"
    text += ': if not is_validating() then dgn.fill_grd_area(10, 10, 30, 20, "floor") end\n'
    walk = start(f"{text}MAP\nENDMAP\n", era="modern").walk
    assert walk.level.cells_of("stone_stairs_down_i")
    assert 10 <= walk.position[0] <= 30
