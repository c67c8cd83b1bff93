"""Builds whole levels, trying again after each veto as the game does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice, Seed
from levdes.engine.game.model.places import Place
from levdes.engine.level import place_vault
from levdes.engine.level.attempt import Fallback, LevelAttempt
from levdes.engine.level.callbacks import run_callbacks
from levdes.engine.level.connectivity import verify
from levdes.engine.level.dungeon_plan import plan_game
from levdes.engine.level.focus import Focus
from levdes.engine.level.open_ground import own_veto
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.level.roles import entrance_feature
from levdes.engine.level.sequence import TRIES_WITHOUT_RANDOM_MAPS
from levdes.engine.level.transporters import make_transporters
from levdes.engine.level.write_vault import Placement, write_vault
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.level import HEIGHT, WIDTH, Level, PlacedVault, Veto
from levdes.engine.state.player import Player

TRIES_A_FALLBACK = 5
"""Only the tries that fail because of the map that the level is built around count."""

_OWN_STREAM = 1 << 64
"""Added to a seed, so that a level's choices do not echo those of the roll inside it."""
_NEWCOMER = Player()
_FALLBACK_NOTES = {
    Fallback.OPEN_GROUND: "It found no place in the usual layouts, so this one is bare floor",
    Fallback.PLACED_FIRST: "It found no place in a finished layout, so it was placed first",
}


def preview_level(
    roller: Roller,
    name: str,
    seed: Seed,
    place: Place | None = None,
    player: Player = _NEWCOMER,
    on_step: Callable[[str], None] | None = None,
) -> Level:
    """A level of a fresh game, around the roll that a seed gives."""
    ctx = roller.new_game(Dice(seed), player)
    if on_step:
        ctx.state.builder.on_step = on_step
    return level_around(roller, ctx, name, seed, place or roller.places(name)[0])


def level_around(roller: Roller, ctx: RollContext, name: str, seed: Seed, place: Place) -> Level:
    with _building(ctx, place, Dice(seed.number + _OWN_STREAM)) as ctx:
        level = _build(ctx, Focus(roller, ctx, name, seed), None)
    level.seed = str(seed)
    return level


class Try(NamedTuple):
    """How one try at a level ended, for a map that was picked for it."""

    level: Level
    left_out: Veto | None
    """Why the builder went on without the map."""
    veto: Veto | None
    is_to_blame: bool
    """Whether the veto has to do with the map."""


def try_once(roller: Roller, name: str, seed: Seed, place: Place) -> Try:
    """The first try of the level that `preview_level` builds from this seed."""
    ctx = roller.new_game(Dice(seed), _NEWCOMER)
    with _building(ctx, place, Dice(seed.number + _OWN_STREAM)) as ctx:
        focus, plan = Focus(roller, ctx, name, seed), _plan_of(ctx)
        ctx.state.builder.withheld.add(name)
        attempt = LevelAttempt(ctx, plan, None, focus, Fallback.NONE, insists=False)
        try:
            attempt.build()
        except Veto as veto:
            return Try(attempt.level, attempt.left_out, veto, attempt.is_to_blame(veto))
    return Try(attempt.level, attempt.left_out, None, False)


def preview_try(roller: Roller, name: str, seed: Seed, place: Place) -> Level:
    """The level as that one try left it, to look at."""
    level, left_out, veto, _ = try_once(roller, name, seed, place)
    level.seed, level.veto = str(seed), str(veto) if veto else None
    if left_out:
        level.note(f"The builder went on without it: {left_out}")
    return level


def laid_out(roller: Roller, place: Place, number: int) -> Level | None:
    """A layout with its stairs and no other map, that the builder would accept as it is."""
    ctx = roller.new_game(Dice(number))
    with _building(ctx, place, Dice(number + _OWN_STREAM)) as ctx:
        for _ in range(TRIES_A_FALLBACK):
            attempt = LevelAttempt(ctx, _plan_of(ctx), None, None, Fallback.NO_RANDOM_MAPS)
            with suppress(Veto):
                attempt.start(None)
                verify(attempt.level.copy(), ctx.game, ctx.dice, ())
                return attempt.level
    return None


def build_level(
    roller: Roller,
    ctx: RollContext,
    place: Place,
    *,
    around: str | None = None,
    tag: str | None = None,
) -> Level:
    """The next level of a game. `tag` is what an old portal's marker gives as its `dst`."""
    with _building(ctx, place, Dice(ctx.dice.below(1 << 53))) as ctx:
        return _build(ctx, Focus(roller, ctx, around, None) if around else None, tag)


def bare_level(roller: Roller, ctx: RollContext, name: str, seed: Seed, place: Place) -> Level:
    """The roll that a seed gives, as written and with nothing around it."""
    with _building(ctx, place, Dice(seed)) as ctx:
        ctx.state.level = None  # so that its Lua sees what it would in a plain roll
        roll = roller.build(name, ctx)
        level = ctx.state.level = Level(place, str(seed), [OUTSIDE], focus=name)
        level.problems += roll.problems
        if roll.width > WIDTH or roll.height > HEIGHT:
            level.veto = f"{name} is {roll.width}x{roll.height}, and does not fit on a level"
            return level
        spot = Placement((WIDTH - roll.width) // 2, (HEIGHT - roll.height) // 2)
        vault = write_vault(level, ctx.game, roll, spot, "primary")
        place_vault.supply(ctx, vault, (), entrance_feature(roller.summary(name), ctx.game))
        try:
            make_transporters(level)
        except Veto as veto:
            level.veto = str(veto)
    return level


def add_vault(
    roller: Roller, ctx: RollContext, level: Level, name: str, at: Cell | None = None
) -> PlacedVault:
    """Add a map to a finished level, whatever its DEPTH. A Veto leaves the level as it was."""
    summary, before, used = roller.summary(name), level.copy(), ctx.state.used.copy()
    ctx.state.enter(level)
    try:
        if summary.orient == "encompass":
            return _replace_level(roller, ctx, level, name)
        roll = roller.build(name, ctx)
        if roll.error:
            raise BrokenMap(name, roll.error)
        # Like the game's command it overwrites anything, but only when it has to.
        vault = place_vault.set_down(ctx, roll, "wizard", at)
        if not (vault := vault or place_vault.set_down(ctx, roll, "wizard", at, collide=False)):
            raise Veto(f"there is no room for {roll.width}x{roll.height} cells")
        place_vault.supply(ctx, vault, (), entrance_feature(summary, ctx.game))
        place_vault.settle(ctx, vault)
        make_transporters(level)
        return vault
    except Veto:
        level.restore(before)
        ctx.state.used = used
        raise
    finally:
        ctx.state.level = level


def _replace_level(roller: Roller, ctx: RollContext, level: Level, name: str) -> PlacedVault:
    built = build_level(roller, ctx, level.place, around=name)
    vault = built.vault(name)
    if not vault or vault.roll.error:
        raise Veto(built.veto or f"{name} could not be built")
    level.restore(built)
    return vault


def _plan_of(ctx: RollContext) -> DungeonPlan:
    builder = ctx.state.builder
    builder.plan = builder.plan or plan_game(selector_of(ctx), ctx.maps, ctx.dice)
    return builder.plan


@contextmanager
def _building(ctx: RollContext, place: Place, dice: Dice) -> Iterator[RollContext]:
    state = ctx.state
    state.place, state.builder.whole_game = place, True
    state.used.start_level(place.branch, ctx.game.builder_traits.abyss_has_own_maps)
    try:
        yield ctx.with_dice(dice)
    finally:
        state.builder.withheld.clear()


def _fallback(ctx: RollContext, focus: Focus | None, tries: int, blamed: int) -> Fallback | None:
    """How the next try is made, if there is to be one."""
    most = ctx.game.builder_traits.tries
    step = max(blamed // TRIES_A_FALLBACK, tries >= most - TRIES_WITHOUT_RANDOM_MAPS)
    if focus:
        step = max(step, 1 + (tries - most + TRIES_WITHOUT_RANDOM_MAPS) // TRIES_A_FALLBACK)
    return Fallback(step) if step < len(Fallback) and (focus or tries < most) else None


def _build(ctx: RollContext, focus: Focus | None, portal: str | None) -> Level:
    plan, used, withheld = _plan_of(ctx), ctx.state.used, ctx.state.builder.withheld
    withheld.update([focus.summary.name] if focus else [])
    failed: list[LevelAttempt] = []
    broken: list[BrokenMap] = []
    blamed = 0
    while (fallback := _fallback(ctx, focus, len(failed), blamed)) is not None:
        ctx.state.used = used.copy()
        ctx.state.builder.on_step(f"try {len(failed) + 1}")
        attempt = LevelAttempt(ctx, plan, portal, focus, fallback)
        try:
            attempt.build()
        except Veto as veto:
            attempt.level.veto = str(veto)
            failed.append(attempt)
            if isinstance(veto, BrokenMap):
                broken.append(veto)
                if veto.name in withheld:
                    break
                withheld.add(veto.name)
            elif focus and attempt.is_to_blame(veto):
                blamed += 1
                if _is_hopeless(attempt, focus):
                    break
        else:
            if fallback in _FALLBACK_NOTES:
                attempt.level.note(_FALLBACK_NOTES[fallback])
            break
    if attempt.level.veto:
        attempt = _most_telling(failed)
    return _complete(ctx, attempt, [each for each in failed if each is not attempt], broken)


def _is_hopeless(attempt: LevelAttempt, focus: Focus) -> bool:
    """Whether the focus is placed, is the same in every try, and would fail on any ground."""
    if not (focus.is_fixed and attempt.rolled and attempt.level.vault(attempt.level.focus)):
        return False
    request, roll = attempt.rolled
    veto = request.role != "room" and own_veto(roll, request.role, attempt.place, attempt.game)
    return bool(veto and (veto.cells or roll.orient == "encompass"))


def _most_telling(failed: list[LevelAttempt]) -> LevelAttempt:
    """The first try that got as far as placing the focus: the later ones are less like the game."""
    placed = (attempt for attempt in failed if attempt.level.vault(attempt.level.focus))
    return next(placed, failed[-1])


def _complete(
    ctx: RollContext, attempt: LevelAttempt, failed: list[LevelAttempt], broken: list[BrokenMap]
) -> Level:
    level = ctx.state.level = attempt.level
    attempt.finish()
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
    run_callbacks(ctx, level, attempt.portal)
    for name in dict.fromkeys(each.name for each in level.vaults):
        if problem := place_vault.run_later(ctx, name, "epilogue"):
            level.problems.append(problem)
    return level
