"""Builds whole levels, trying again after each veto as the game does."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from levdes.engine.bitboard import Cell
from levdes.engine.game.places import Place
from levdes.engine.level import masonry
from levdes.engine.level.finishing import make_transporters
from levdes.engine.level.focus import Focus, entrance_feature
from levdes.engine.level.masonry import BrokenMap
from levdes.engine.level.model import HEIGHT, WIDTH, Level, PlacedVault, Veto
from levdes.engine.level.natives.placing import level_callback
from levdes.engine.level.outline import Outline, plan_game
from levdes.engine.level.rules import rules_of
from levdes.engine.level.site import Concession, Site
from levdes.engine.level.stamping import Spot, stamp
from levdes.engine.level.workshop import Workshop, selector_of
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.play import Play
from levdes.engine.lua.running import run_prelude
from levdes.engine.roll.dice import Dice, Seed
from levdes.engine.roll.player import Player
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.roller import Roller

TRIES_WITHOUT_RANDOM_MAPS = 5
TRIES_A_CONCESSION = 5

_OWN_STREAM = 1 << 64
"""Added to a seed, so that a level's choices do not echo those of the roll inside it."""
_NEWCOMER = Player()
_CONCEDED = {
    Concession.OPEN_GROUND: "It found no place in the usual layouts, so this one is bare floor",
    Concession.PLACED_FIRST: "It found no place in a finished layout, so it was placed first",
}


def preview_level(
    roller: Roller, name: str, seed: Seed, place: Place | None = None, player: Player = _NEWCOMER
) -> Level:
    """A level of a fresh game, around the roll that a seed gives."""
    play = roller.new_game(Dice(seed), player)
    return level_around(roller, play, name, seed, place or roller.places(name)[0])


def level_around(roller: Roller, play: Play, name: str, seed: Seed, place: Place) -> Level:
    with _building(play, place, Dice(seed.number + _OWN_STREAM)):
        level = _build(play, Focus(roller, play, name, seed), None)
    level.seed = str(seed)
    return level


def build_level(
    roller: Roller, play: Play, place: Place, *, around: str | None = None, tag: str | None = None
) -> Level:
    """The next level of a game. `tag` is what an old portal's marker gives as its `dst`."""
    with _building(play, place, Dice(play.dice.below(1 << 53))):
        return _build(play, Focus(roller, play, around, None) if around else None, tag)


def bare_level(roller: Roller, play: Play, name: str, seed: Seed, place: Place) -> Level:
    """The roll that a seed gives, as written and with nothing around it."""
    with _building(play, place, Dice(seed)):
        play.level = None  # so that its Lua sees what it would in a plain roll
        roll = roller.build(name, play)
        level = play.level = Level(place, str(seed), [OUTSIDE], focus=name)
        level.problems += roll.problems
        if roll.width > WIDTH or roll.height > HEIGHT:
            level.veto = f"{name} is {roll.width}x{roll.height}, and does not fit on a level"
            return level
        spot = Spot((WIDTH - roll.width) // 2, (HEIGHT - roll.height) // 2)
        vault = stamp(level, play.game, roll, spot, "primary")
        masonry.supply(play, vault, (), entrance_feature(roller.summary(name), play.game))
        try:
            make_transporters(level)
        except Veto as veto:
            level.veto = str(veto)
    return level


def place_vault(
    roller: Roller, play: Play, level: Level, name: str, at: Cell | None = None
) -> PlacedVault:
    """Add a map to a finished level, whatever its DEPTH. A Veto leaves the level as it was."""
    summary, before, used = roller.summary(name), level.copy(), play.used.copy()
    play.level, play.place = level, level.place
    try:
        if summary.orient == "encompass":
            return _replace_level(roller, play, level, name)
        roll = roller.build(name, play)
        if roll.error:
            raise BrokenMap(name, roll.error)
        # Like the game's command it overwrites anything, but only when it has to.
        vault = masonry.set_down(play, roll, "wizard", at)
        if not (vault := vault or masonry.set_down(play, roll, "wizard", at, collide=False)):
            raise Veto(f"there is no room for {roll.width}x{roll.height} cells")
        masonry.supply(play, vault, (), entrance_feature(summary, play.game))
        masonry.settle(play, vault)
        make_transporters(level)
        return vault
    except Veto:
        level.restore(before)
        play.used = used
        raise
    finally:
        play.level = level


def _replace_level(roller: Roller, play: Play, level: Level, name: str) -> PlacedVault:
    built = build_level(roller, play, level.place, around=name)
    vault = built.vault(name)
    if not vault or vault.roll.error:
        raise Veto(built.veto or f"{name} could not be built")
    level.restore(built)
    return vault


def _outline_of(play: Play) -> Outline:
    workshop = play.state(Workshop)
    workshop.outline = workshop.outline or plan_game(selector_of(play), play.maps, play.dice)
    return workshop.outline


@contextmanager
def _building(play: Play, place: Place, dice: Dice) -> Iterator[None]:
    workshop, outer = play.state(Workshop), play.dice
    play.dice, play.place, workshop.whole_game = dice, place, True
    play.used.start_level(place.branch)
    try:
        yield
    finally:
        play.dice = outer
        workshop.withheld.clear()


def _concessions(play: Play, focus: Focus | None) -> list[Concession]:
    if focus:
        return [each for each in Concession for _ in range(TRIES_A_CONCESSION * (1 + (not each)))]
    usual = rules_of(play.game).tries - TRIES_WITHOUT_RANDOM_MAPS
    return [Concession.NONE] * usual + [Concession.NO_RANDOM_MAPS] * TRIES_WITHOUT_RANDOM_MAPS


def _build(play: Play, focus: Focus | None, portal: str | None) -> Level:
    outline, used, withheld = _outline_of(play), play.used, play.state(Workshop).withheld
    withheld.update([focus.summary.name] if focus else [])
    failed: list[Site] = []
    broken: list[BrokenMap] = []
    for concession in _concessions(play, focus):
        play.used = used.copy()
        site = Site(play, outline, portal, focus, concession)
        try:
            site.build()
        except Veto as veto:
            site.level.veto = str(veto)
            failed.append(site)
            if isinstance(veto, BrokenMap):
                broken.append(veto)
                if veto.name in withheld:
                    break
                withheld.add(veto.name)
        else:
            if concession in _CONCEDED:
                site.level.note(_CONCEDED[concession])
            break
    if site.level.veto:
        site = _most_telling(failed)
    return _hand_over(play, site, [each for each in failed if each is not site], broken)


def _most_telling(failed: list[Site]) -> Site:
    """The first try that got as far as placing the focus: the later ones are less like the game."""
    placed = (site for site in failed if site.level.vault(site.level.focus))
    return next(placed, failed[-1])


def _hand_over(play: Play, site: Site, failed: list[Site], broken: list[BrokenMap]) -> Level:
    level = play.level = site.level
    site.finish()
    level.vetoes = [each.level.veto or "" for each in failed]
    level.problems += [each.problem for each in broken]
    for each in broken:
        if each.name != level.focus:
            level.note(f"Left out for its error: {each}")
    vault = level.vault(level.focus)
    if vault and vault.name != level.focus:
        level.note(f"It is a subvault, shown inside {vault.name}")
    if vault and vault.roll.error:
        level.problems.append(vault.roll.error)
        level.veto = str(BrokenMap(vault.name, vault.roll.error))
    if level.veto:
        with suppress(Veto):
            make_transporters(level)
    _run_callbacks(play, level, site.portal)
    for name in dict.fromkeys(each.name for each in level.vaults):
        if problem := masonry.run_later(play, name, "epilogue"):
            level.problems.append(problem)
    return level


def _run_callbacks(play: Play, level: Level, portal: str | None) -> None:
    """The Lua that is registered for this branch, or for this kind of old portal."""
    keys, outer = [level.place.branch], play.approximate
    play.approximate = {}
    lacked = play.approximate
    try:
        if level.place.branch == "Port" and level.vaults:
            first = level.vault(level.focus) or level.vaults[0]
            keys = [portal] if portal else sorted(first.roll.tags)
            if found := play.maps.source(first.name):
                run_prelude(play, found[0])
        for key in keys:
            if callback := level_callback(play, key):
                play.call(callback)
    except LuaError as error:
        if not lacked or error.rule == "limit-exceeded":
            level.problems.append(play.finding(error))
    finally:
        play.approximate = outer
    level.approximate += [what for what in lacked if what not in level.approximate]
