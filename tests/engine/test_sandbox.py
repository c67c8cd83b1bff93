"""A .des file is untrusted code, on both versions of Lua."""

import copy
from dataclasses import replace

import pytest

from levdes.engine.game.finder import find_game, no_game
from levdes.engine.roll.dice import Dice
from tests.engine.rolling import roll, roller_of, vault


@pytest.fixture(params=["5.1", "5.4"], scope="module")
def game(request):
    game = copy.copy(no_game())
    game.era = replace(game.era, lua=request.param)
    return game


def holds(condition, game):
    made = roll(vault(f": if {condition} then subst('. = y') end"), game=game)
    assert not made.error
    return made.rows == ["y"]


@pytest.mark.parametrize(
    "name",
    "io os package python load module newproxy string.dump debug.getinfo debug.sethook"
    " debug.getupvalue debug.getregistry".split(),
)
def test_no_way_to_the_machine_is_defined(name, game):
    assert holds(f"{name} == nil", game)


def test_bytecode_is_not_loaded(game):
    assert holds(r"select(2, loadstring('\27Lua')):find('compiled')", game)
    fooled = r"(function () string.byte = print return select(2, loadstring('\27Lua')) end)()"
    assert holds(f"{fooled}:find('compiled')", game)
    assert holds("loadstring('return 6 * 7')() == 42", game)


def test_no_python_object_is_reachable(game):
    walk = """
        {{
        local seen, found = {}, false
        local function visit(value)
          found = found or type(value) == "userdata"
          if type(value) ~= "table" or seen[value] then return end
          seen[value] = true
          for key, item in pairs(value) do visit(key) visit(item) end
          visit(getmetatable(value))
        end
        visit { _G, dgn, crawl, you, mapgrd, mapgrd[0], dgn.level_id(), map() }
        for _, native in pairs { crawl.random2, crawl.div_rand_round, dgn.subst, require } do
          visit { pcall(native, 1, 0) }
          visit { pcall(native, {}) }
        end
        if not found then subst(". = y") end
        }}
    """
    assert roll(vault(walk), game=game).rows == ["y"]


def test_require_stays_inside_the_games_dat(tmp_path):
    library = tmp_path / "game" / "dat" / "dlua"
    library.mkdir(parents=True)
    (library.parent / "des").mkdir()
    (library.parent / "des" / "a.des").write_text("")
    (library / "dungeon.lua").write_text("")
    (library / "inside.lua").write_text("")
    (library / "compiled.lua").write_bytes(b"\x1bLuaQ")
    (tmp_path / "outside.lua").write_text("")
    (library / "link.lua").symlink_to(tmp_path / "outside.lua")
    for depth in range(40):
        (library / f"deep{depth}.lua").write_text(f"require('dlua/deep{depth + 1}.lua')")
    game = find_game(None, game=str(tmp_path / "game"))

    def refusal(path, loader="crawl_require"):
        problems = roller_of(f"{{{{ {loader}('{path}') }}}}\n", game=game).file_problems
        return problems[0].message if problems else None

    assert refusal("dlua/inside.lua") is None
    for loader in ("crawl_require", "dofile", "loadfile"):
        assert "inside the game's dat" in refusal("../../outside.lua", loader)
        assert "inside the game's dat" in refusal(tmp_path / "outside.lua", loader)
        assert "leads outside" in refusal("dlua/link.lua", loader)
        assert "compiled" in refusal("dlua/compiled.lua", loader)
    assert "limit of 32" in refusal("dlua/deep0.lua")


PRELUDE = """{{
GLYPHS = { "w" }
local calls = 0
function count() calls = calls + 1 return calls end
}}
"""
WITNESS = ": subst(('. = %s'):format(GLYPHS[1]) .. count() .. (leaked or '') .. crawl.random2(9))"


@pytest.mark.parametrize(
    "mischief",
    [
        "GLYPHS[1] = 'l'",
        "count()",
        "loadstring('GLYPHS = ...')(setmetatable({ 'l' }, { __eq = function () return true end }))",
        "dgn.name(setmetatable({}, { __index = error }))",
        "loadstring('dgn = nil setmetatable(_G, { __index = error, __newindex = error })')()",
        "loadstring('leaked = 5')()",
        "crawl.random2 = nil",
        "dgn.subst = function () end",
        "getmetatable('').__index = {}",
        "string.format = nil",
        "setmetatable(dgn, { __index = error }) dgn._map_envs = 4",
    ],
)
def test_one_map_cannot_change_another(mischief, game):
    text = PRELUDE + vault(WITNESS, "." * 30) + vault(f": {mischief}", name="vandal")
    roller = roller_of(text, game=game)
    before = roller.roll("test", Dice(1))
    roller.roll("vandal", Dice(1))
    assert not before.error
    assert roller.roll("test", Dice(1)).rows == before.rows


def test_one_roll_cannot_change_the_next(game):
    text = PRELUDE + vault(": if crawl.one_chance_in(9) then count() end\n" + WITNESS, "." * 30)
    roller = roller_of(text, game=game)
    forwards = [roller.roll("test", Dice(seed)).rows for seed in range(40)]
    assert [roller.roll("test", Dice(seed)).rows for seed in range(39, -1, -1)] == forwards[::-1]


def test_pairs_has_one_order_on_the_lua_whose_own_order_varies():
    game = copy.copy(no_game())
    game.era = replace(game.era, lua="5.4")
    lua = ": local s = '' for k in pairs { q = 1, b = 1, z = 1, 7, a = 1 } do s = s .. k end map(s)"
    assert roll(vault(lua), game=game).rows[1] == "1abqz"


def test_a_huge_map_is_refused(game):
    error = roll(vault(": extend_map { width = 100000, height = 100000 }"), game=game).error
    assert "limit of 1000 cells" in error.message
