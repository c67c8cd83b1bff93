"""A roll that is replayed without its Lua is the very roll that the Lua makes."""

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.lua.interpreter import Interpreter
from levdes.engine.maps.replay import Replayer
from tests.engine.rolling import roller_of, vault

REPLAYED = {
    "no lua": "SUBST: . = .wW\nCOLOUR: w = red / blue\nKMONS: W = rat / bat\nNSUBST: ? = 2:d / *:.",
    "forks": ": if crawl.coinflip() then subst('. = wl') elseif crawl.random2(3) > 1 then\n"
    "SUBST: ? = 1\nMONS: orc / rat\n: end",
    "markers": "SUBST: ? = ?.\nMARKER: ? = lua:props_marker {n = crawl.random2(2)}\nSUBST: . = .w",
    "hooks": ": hook('post_main', function () subst('. = ' .. crawl.random_range(1, 3)) end)",
    "builder": ": replace_random { find = '.', replace = 'G' } tags('a' .. crawl.random2(2))",
    "mapgrd": ": mapgrd[crawl.random2(3)][0] = 'w'",
    "questions": ": if dgn.br_exists('Swamp') and you.xl() < 5 then subst('. = .w') end",
    "rare error": ": if crawl.one_chance_in(9) then subst('nonsense') end",
    "rare gap": ": if crawl.one_chance_in(9) then crawl.version() end",
}
NOT_REPLAYED = {
    "validate": "SUBST: . = .x\nvalidate {{ return crawl.coinflip() }}",
    "caught error": ": if not pcall(dgn.br_exists, 'Nowhere') then subst('. = .w') end",
    "subvault": ": if crawl.game_started() then subvault('? : inner') end",
}
INNER = vault("TAGS: inner\n: subst('. = ' .. crawl.random2(3))", "..", name="inner")
ROLLS = 60


@pytest.mark.parametrize("case", [*REPLAYED, *NOT_REPLAYED])
def test_replayed_rolls_are_the_same(case, monkeypatch):
    roller = roller_of(vault("DEPTH: D\n" + (REPLAYED | NOT_REPLAYED)[case], "...", "??.") + INNER)
    place, seeds = roller.game.place("D:3"), list(map(Seed, range(ROLLS)))
    plain = [
        roller.roll("test", Dice(seed), place, looks=False, spawns=True, traced=False)
        for seed in seeds
    ]
    replayer, starts, restore = Replayer(roller, "test", place, 1000), [], Interpreter.restore
    monkeypatch.setattr(Interpreter, "restore", lambda *given: starts.append(1) or restore(*given))
    assert [replayer.roll(seed) for seed in seeds] == plain
    assert (len(starts) < ROLLS / 2) == (case in REPLAYED)
