"""Natives refuse what the game's refuse. Each verdict is that of a built trunk, or of 0.28."""

import copy
from dataclasses import replace

from levdes.core.dice import Dice
from levdes.engine.game.answers import answers_of
from levdes.engine.game.finder import find_game, no_game
from tests.engine.game.checkouts import write
from tests.engine.rolling import roll, roller_of, vault
from tests.needs import CRAWL, needs_crawl


def errors(calls, game=None):
    """For each call, its message or None."""
    lines = (f": if crawl.game_started() then {call} end" for call in calls)
    text = "".join(vault(line, name=f"m{n}") for n, line in enumerate(lines))
    roller = roller_of(text, game=game)
    rolls = (roller.roll(f"m{n}", Dice(1)) for n in range(len(calls)))
    return {
        call: made.error and made.error.message for call, made in zip(calls, rolls, strict=True)
    }


def refused(calls, game=None):
    return [call for call, message in errors(calls, game).items() if message]


def on_lua(version):
    game = copy.copy(no_game())
    game.era = replace(game.era, lua=version)
    return game


def test_math_random_in_each_lua():
    calls = [f"math.random({given})" for given in ("0", "7 / 2", "3, 1", "1, 2, 3", "nil", "'3'")]
    assert refused(calls, on_lua("5.1")) == [calls[0], *calls[2:5]]
    assert refused(calls, on_lua("5.4")) == calls[1:5]


def test_bad_arguments_are_refused_and_their_twins_are_not():
    twins = {
        "dgn.br_exists('swamp')": "dgn.br_exists('Swamp')",
        "dgn.level_id('Lair:9')": "dgn.level_id(dgn.level_id('Lair:0'))",
        "you.is_level_on_stack('Bazar')": "you.is_level_on_stack('Bazaar')",
        "you.in_branch('Snak')": "you.in_branch('the Lair of Beasts')",
        "dgn.mons_at(0, 0)": "dgn.grid(0, 0)",
        "dgn.change_floor_colour('black')": "dgn.colour_at(3, 3, 'black')",
        "dgn.place_cloud(3, 3, 'flame', 1, '', 101)": "dgn.place_cloud(3, 3, 'flame', 1, '', 50)",
        "dgn.random_walk(3, 3, 0)": "dgn.random_walk(3, 3, 1)",
        "set_random_mon_list('orc, rat')": "set_random_mon_list('orc / rat')",
        "dgn.create_monster(3, 3, 'orc').set_hp(0)": "dgn.create_monster(3, 3, 'orc').set_hp(1)",
        "crawl.set_max_runes(99)": "crawl.set_max_runes(15)",
        "crawl.rng_wrap(print)": "crawl.rng_wrap(print, 'ui')",
        "crawl.random2avg(5, 0)": "crawl.random2(0 / 0)",
        "crawl.mpr(nil)": "you.uniques()",
    }
    assert refused([*twins, *twins.values()]) == list(twins)


@needs_crawl
def test_a_game_has_only_its_own_functions():
    game = find_game(None, game=str(CRAWL))
    said = errors(
        ["require('dlua/util.lua')", "you.subdepth()", "crawl_require('dlua/util.lua')"], game
    )
    first, second, third = said.values()
    assert "this game calls it crawl_require" in first
    assert "subdepth" in second
    assert third is None


def test_advice_names_only_what_is_there(tmp_path):
    write(tmp_path, {"dat/dlua/dungeon.lua": LIBRARY, "dat/des/a.des": ""})
    said = errors(
        ["math.pow(2, 2)", "math.flor(1)", "math.subts(1)"], find_game(None, game=str(tmp_path))
    )
    assert [message.partition("; ")[2][:24] for message in said.values()] == [
        "write x ^ y, since only ",
        "did you mean 'floor'?",
        "",
    ]


LIBRARY = "function dgn_run_map(fn) return crawl.setfenv(fn, _G)() end"
SOURCE = {
    "dat/dlua/dungeon.lua": LIBRARY,
    "dat/des/a.des": "",
    "mapdef.cc": "subst_spec spec(key",
    "dungeon.cc": "",
    "util/release_ver": "0.35",
    "branch-data.h": "BRANCH_BAZAAR",
    "skills.cc": 'static const char *skill_titles[2][2] = { {"Juggling", "Clown"} };',
    "mutation-data.h": 'mutation_def mut_data[] = { { MUT_A, 0, "Whiskers", {"x"} } };',
    "ng-setup.cc": "you.zot_orb_monster = random_choose(MONS_ORB_OF_TEA, MONS_ORB_OF_JAM);",
    "item-prop.cc": 'item_set_def item_sets[] = { { "toy", OBJ_WANDS, { WAND_A, WAND_B } } };',
    "dat/species/mole.yaml": "name: Star Mole\r\ngenus: Mole\r\nmonster: MONS_GIANT_MOLE\r\n",
    "dat/species/gone.yaml": "TAG_MAJOR_VERSION: 34\nname: Dodo\n",
}


def test_names_and_answers_come_from_the_checkout(tmp_path):
    write(tmp_path, SOURCE)
    game = find_game(None, game=str(tmp_path))
    answers = answers_of(game)
    assert answers.zot_orbs == ["orb of tea", "orb of jam"]
    assert answers.item_sets == {"toy": ["wand of a", "wand of b"]}
    assert answers.species == {"Star Mole": ("mole", "giant mole")}
    bad = ["you.skill('Jugling')", "you.base_skill('')", "you.mutation('horns')"]
    assert refused([*bad, "you.skill('juggling')", "you.mutation('whiskers')"], game) == bad


def test_a_bad_spec_in_an_epilogue_is_found():
    late = "epilogue {{\nif crawl.game_started() then dgn.create_item(3, 3, 'gold q:x w:') end\n}}"
    assert roll(vault(late)).problems
