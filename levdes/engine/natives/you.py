"""What a map may ask about the player: as a rule a new one, who has found and done nothing yet."""

from collections.abc import Sequence
from typing import Any

from levdes.engine.game.answers import answers_of
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.natives.arguments import check_among, check_name
from levdes.engine.natives.asking import ask
from levdes.engine.natives.dgn_level import level_named
from levdes.engine.roll.questions import Answer, Question, plain
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.player import Player
from levdes.engine.syntax.file_text import found_in
from levdes.engine.versions.native_traits import native_traits

NO_YES = False, True

# A new character's answer comes first.
_VARYING: dict[str, Sequence[Answer]] = {
    **dict.fromkeys("res_fire res_cold res_poison".split(), (0, 1, -1)),
    **dict.fromkeys(
        "res_draining res_shock res_statdrain res_mutation res_slowing".split(), (0, 1)
    ),
    **dict.fromkeys(
        "silenced confused wizard turn_is_over gourmand levitating flying have_orb".split(), NO_YES
    ),
    **dict.fromkeys(("strength", "intelligence", "dexterity"), (10, 1, 40)),
    "caught": (None, "held in a net"),
    "exp": (0, 1_000_000),
    "los": (7, 2),
    "piety_rank": (0, 6),
    "zigs_completed": (0, 1, 27),
}
_LATER_LEVELS = (14, 27)
_GOOD_GODS = ("zin", "the shining one", "elyvilon")
_EVIL_GODS = ("kikubaaqudgha", "makhleb", "yredelemnul", "beogh", "lugonu")

# These have too many answers to try. No proof is claimed of a map that asks anything of `you`.
declare_answers(
    "you",
    {
        "hp": (18, 18),
        "mp": (1, 1),
        "hunger": "not hungry",
        "transform": "",
        "spells": [],
        "abilities": [],
        "stop_activity": None,
    },
)


def ask_of_player(
    ctx: RollContext, name: str, answers: Sequence[Answer], about: str | None = None
) -> Answer:
    lua = f"you.{name}()" if about is None else f'you.{name}("{about}")'
    closed = isinstance(answers[0], bool)
    return ask(ctx, Question(f"{name}.{about}" if about else name, lua, answers, (), closed))


def _declare_varying(name: str, answers: Sequence[Answer]) -> None:
    @native(f"you.{name}")
    def reply(ctx: RollContext) -> Answer:
        return ask_of_player(ctx, name, answers)


for _name, _answers in _VARYING.items():
    _declare_varying(_name, _answers)


@native("you.name")
def name_of(ctx: RollContext) -> str:
    return "" if ctx.loading else "Tester"


@native("you.piety")
def piety(ctx: RollContext, new: int | None) -> Answer:
    return ask_of_player(ctx, "piety", (0, 200)) if new is None else new


@native("you.mutation", "you.get_base_mutation_level")
def mutation(ctx: RollContext, name: str) -> Answer:
    check_among(ctx, "mutation", name, answers_of(ctx.game).mutations)
    return ask_of_player(ctx, "mutation", (0, 1, 2, 3), name)


@native("you.skill", "you.base_skill")
def skill(ctx: RollContext, name: str) -> Answer:
    if native_traits(ctx.game.release).checks_skills:
        check_name(ctx, "skill", name)
    return ask_of_player(ctx, "skill", (0, 27), name)


@native("you.have_rune")
def has_rune(ctx: RollContext, which: Any) -> Answer:
    return isinstance(which, str | int) and ask_of_player(ctx, "have_rune", NO_YES, str(which))


@native("you.unrands")
def has_found(ctx: RollContext, name: Any) -> Answer:
    return isinstance(name, str) and ask_of_player(ctx, "unrands", NO_YES, name)


@native("you.uniques")
def has_met(ctx: RollContext, name: Any) -> Answer:
    """Maps ask this of common monsters too, for which the game always says no."""
    if not isinstance(name, str):
        return False
    kind = ctx.game.monster(name)
    is_unique = name[:1].isupper() or bool(kind and kind.unique)
    return is_unique and ask_of_player(ctx, "uniques", NO_YES, name)


@native("you.is_level_on_stack")
def came_through(ctx: RollContext, level: str) -> Answer:
    """Whether the player is in a portal that was entered from that level."""
    level_named(ctx, level)
    return ask_of_player(ctx, "is_level_on_stack", NO_YES, level)


def _ask_name(ctx: RollContext, name: str, own: str, every: Sequence[str], *more: str) -> str:
    """`check` tries the names that the outermost map's file compares with."""
    named = _compared_in_file(ctx, "race|species" if name == "race" else name)
    answers = tuple(dict.fromkeys([own, *named, *more]))
    return str(ask(ctx, Question(name, f"you.{name}()", answers, every, closed=bool(every))))


def _compared_in_file(ctx: RollContext, variables: str) -> list[str]:
    found = ctx.maps.source(ctx.drafts[0].name) if ctx.drafts else None
    pattern = rf"""\b(?:{variables})(?:\(\))? *[=~]= *["']([A-Za-z][A-Za-z ]*)["']"""
    return found_in(found[0], pattern) if found else []


@native("you.race", "you.species")
def race(ctx: RollContext) -> str:
    """There is no character yet while the game loads its files, and it says so in its own way."""
    if ctx.loading:
        return "Yak"
    species, kinds = answers_of(ctx.game).species, _compared_in_file(ctx, "genus|monster")
    of_kinds = {kind: name for name in species for kind in species[name] if kind in kinds}
    player = ctx.state.player
    own = Player().race if player.assumption("race") else player.race
    name = _ask_name(ctx, "race", own, list(species), *of_kinds.values())
    return player.race if plain(name) == plain(player.race) and not species else name


@native("you.genus")
def genus(ctx: RollContext, plural: bool) -> str:
    name = race(ctx)
    word = answers_of(ctx.game).species.get(name, ("", ""))[0] or name.lower().rpartition(" ")[2]
    if not plural:
        return word
    return word[:-1] + "ves" if word.endswith("f") else word + "s"


@native("you.monster")
def monster(ctx: RollContext) -> str:
    if ctx.loading:
        return "program bug"
    return answers_of(ctx.game).species.get(race(ctx), ("", ""))[1] or genus(ctx, False)


@native("you.class")
def job(ctx: RollContext) -> str:
    if ctx.loading:
        return "Unemployed"
    return _ask_name(ctx, "class", ctx.state.player.job, answers_of(ctx.game).jobs)


@native("you.xl")
def level(ctx: RollContext) -> Answer:
    player = ctx.state.player
    own = Player().level if player.assumption("xl") else player.level
    answers = tuple(dict.fromkeys((own, *_LATER_LEVELS)))
    return ask(ctx, Question("xl", "you.xl()", answers, range(1, 28)))


@native("you.god")
def god(ctx: RollContext) -> str:
    return _ask_name(ctx, "god", ctx.state.player.god, answers_of(ctx.game).gods)


@native("you.good_god")
def is_good(ctx: RollContext, name: Any) -> bool:
    return _god_or_own(ctx, name) in _GOOD_GODS


@native("you.evil_god")
def is_evil(ctx: RollContext, name: Any) -> bool:
    return _god_or_own(ctx, name) in _EVIL_GODS


def _god_or_own(ctx: RollContext, name: Any) -> str:
    if not isinstance(name, str):
        gods = answers_of(ctx.game).gods
        name = _ask_name(ctx, "god", ctx.state.player.god, gods, "Zin", "Makhleb")
    return str(name).lower()
