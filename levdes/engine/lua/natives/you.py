"""What a map may ask about the player: a new character, who has found and done nothing yet."""

from typing import Any

from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.play import Play

_ANSWERS: dict[str, Any] = {
    **dict.fromkeys(
        "piety piety_rank exp zigs_completed mutation"
        " get_base_mutation_level skill base_skill res_poison res_fire res_cold res_draining"
        " res_shock res_statdrain res_mutation res_slowing".split(),
        0,
    ),
    **dict.fromkeys(
        "have_rune have_orb uniques unrands silenced confused caught is_level_on_stack wizard"
        " turn_is_over gourmand levitating flying good_god evil_god".split(),
        False,
    ),
    **dict.fromkeys(("strength", "intelligence", "dexterity"), (10, 10)),
    "name": "Tester",
    "hp": (18, 18),
    "mp": (1, 1),
    "hunger": "not hungry",
    "transform": "",
    "los": 7,
    "spells": [],
    "abilities": [],
    "stop_activity": None,
}


declare_answers("you", _ANSWERS)


@native("you.race", "you.species")
def race(play: Play) -> str:
    return play.player.race


@native("you.genus", "you.monster")
def genus(play: Play, plural: bool) -> str:
    word = play.player.race.lower().split()[-1]
    if not plural:
        return word
    return word[:-1] + "ves" if word.endswith("f") else word + "s"


@native("you.class")
def job(play: Play) -> str:
    return play.player.job


@native("you.xl")
def level(play: Play) -> int:
    return play.player.level


@native("you.god")
def god(play: Play) -> str:
    return play.player.god
