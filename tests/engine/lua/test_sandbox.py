"""A .des file is untrusted code, on both versions of Lua."""

import copy
from dataclasses import replace

import pytest

from levdes.core.dice import Dice
from levdes.engine.game.finder import find_game, no_game
from levdes.engine.game.model.places import Place
from tests.engine.rolling import roll, roller_of, vault
from tests.needs import needs_unix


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


@needs_unix("symbolic links")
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
        problems = roller_of(f"{{{{ assert({loader}('{path}')) }}}}\n", game=game).file_problems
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


RARE_WRITES = {
    "library field": ("util.flooded = true", "util.flooded"),
    "removed function": ("util.keys = nil", "not rawget(util, 'keys')"),
    "raw write": ("rawset(iter, 'flooded', 1)", "iter.flooded"),
    "array part": ("table.insert(util, 1)", "#util > 0"),
    "deep in the prelude's data": ("data.f.inner[1] = 2", "data.f.inner[1] == 2"),
    "through pairs": ("for _, v in pairs(data) do v.wet = 1 end", "data.b.wet"),
    "metatable": ("setmetatable(math, { __index = { wet = 1 } })", "math.wet"),
    "string method": ("getmetatable('').__index.wet = 1", "('').wet"),
    "number's type": ("data.a.n = data.a.n / 1", "data.a.n .. '' ~= '1'"),
    "environment": ("crawl.setfenv(is_wet, { wet = true })", "is_wet()"),
    "coroutine": ("step()", "step() > 1"),
    "gmatch": ("letter()", "letter() ~= 'a'"),
}
DATA = """{{
data = { a = { n = 1 }, b = {}, c = {}, d = {}, e = {}, f = { inner = { 1 } }, g = {}, h = {} }
is_wet = loadstring("return wet")
step = coroutine.wrap(function () for n = 1, 1e9 do coroutine.yield(n) end end)
letter = ("abcdefgh"):gmatch(".")
}}
"""


@pytest.mark.parametrize("case", RARE_WRITES)
def test_a_rare_write_never_reaches_a_later_roll(case, game):
    write, is_seen = RARE_WRITES[case]
    lua = f": if you.depth() == 2 then {write} elseif you.depth() == 3 and ({is_seen}) then"
    roller = roller_of(DATA + vault(f"{lua} subst('. = w') end"), game=game)
    rolls = [roller.roll("test", Dice(1), Place("D", n)) for n in (1, 1, 1, 1, 2, 3, 3, 2, 3)]
    assert [(made.error, made.rows) for made in rolls] == [(None, ["."])] * len(rolls)


def test_hidden_fields_are_there_however_a_map_looks(game):
    count = "(function (t) local n = 0 for _ in %s do n = n + 1 end return n end)(data) == 8"
    for condition in (
        count % "pairs(t)",
        count % "next, t",
        "rawget(data, 'a').n == 1",
        "getmetatable(data) == nil",
        "crawl.random_element(data)",
    ):
        assert roll(DATA + vault(f": if {condition} then map('y') end"), game=game).rows[1] == "y"


def test_a_stand_in_is_found_anew_in_each_roll(game):
    lua = ": if you.depth() == 2 then no_such_helper() elseif no_such_helper then map('y') end"
    roller = roller_of(vault(lua), game=game)
    assert roller.roll("test", Dice(1), Place("D", 2)).approximate == ("no_such_helper",)
    assert roller.roll("test", Dice(1), Place("D", 3)).rows == ["."]


@pytest.mark.parametrize("loop", ["pairs(t)", "next, t"])
def test_the_seed_orders_keys_that_are_tables(loop, game):
    lua = f"""
        : local t, s = {{}}, ''
        : for i, g in ipairs {{ 'w', 'l', 't', 'G' }} do t[{{ x = i }}] = g end
        : for _, g in {loop} do s = s .. g end map(s) map(tostring(t))
    """
    rollers = [roller_of(vault(lua), game=game) for _ in range(2)]
    first, second = ([each.roll("test", Dice(n)).rows for n in range(40)] for each in rollers)
    assert first == second
    assert {"".join(sorted(rows[1].strip())) for rows in first} == {"Gltw"}
    assert {rows[1][0] for rows in first} == set("Gltw")


def test_keys_that_cannot_be_told_apart_are_approximate(game):
    made = roll(vault(": for _ in pairs { [{}] = 1, [{}] = 1 } do end"), game=game)
    assert made.approximate == ("the order of a table's keys",)


@pytest.mark.parametrize("use", ["error(s)", "subst(s)", "you.in_branch(s)", "require(s)"])
def test_a_huge_message_is_cut_short(use, game):
    made = roll(vault(f": local s = string.rep('q', 1e5) {use}"), game=game)
    assert all(
        len(text) <= 1000 for text in (*made.approximate, *(p.message for p in made.problems))
    )
    assert made.problems or made.approximate


def test_a_huge_map_is_refused(game):
    error = roll(vault(": extend_map { width = 100000, height = 100000 }"), game=game).error
    assert "cells a side" in error.message


def test_a_halt_does_not_outlast_its_game():
    roller = roller_of(vault(": pcall(crawl.coinflip)"))
    roller.new_game(Dice(1)).lua._host.halt(True)
    assert not roller.roll("test", Dice(1)).error
