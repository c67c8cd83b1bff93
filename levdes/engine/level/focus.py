"""The map that a level is built around, and the setting that fits it."""

from collections.abc import Callable

from levdes.core.dice import Choice, Dice, Seed
from levdes.engine.game.model.places import Place
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.level.roles import entrance_feature, is_layout, role_of
from levdes.engine.level.sequence import DRAWN_PORTALS, VaultRequest
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Roll
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import Veto

PARENT_ROLLS = 24
DEEPEST_PARENT = 4


class Focus:
    def __init__(self, roller: Roller, ctx: RollContext, name: str, seed: Seed | None) -> None:
        """With a seed, every try gets the very roll that the seed gives."""
        self._roller, self._ctx, self._seed = roller, ctx, seed
        self.summary = roller.summary(name)
        self._inside_parents = _is_only_a_subvault(
            self.summary, roller, selector_of(ctx), ctx.state.place
        )

    @property
    def is_layout(self) -> bool:
        """Such a map is not rolled beforehand, since it draws around what the level holds."""
        return is_layout(self.summary)

    @property
    def is_fixed(self) -> bool:
        """Whether every try gets the same roll."""
        return self._seed is not None and not self._inside_parents

    def roll(self) -> tuple[VaultRequest, Roll]:
        """The map itself, or for a subvault a parent that holds it."""
        ctx = self._ctx
        if self._inside_parents:
            if found := self._roll_parent():
                return found
            self._inside_parents = False
        dice = ctx.dice if self._seed is None else Dice(self._seed)
        roll = self._build(self.summary, dice)
        if roll.error and roll.error.rule == "limit-exceeded":
            raise BrokenMap(roll.name, roll.error)
        if roll.error and roll.error.severity != "error" and self._seed is None:
            raise Veto(f"{roll.name}: {roll.error.message}", "turned-down", map=roll.name)
        return _request_for(self.summary, ctx), roll

    def _build(self, summary: Summary, dice: Dice) -> Roll:
        return self._roller.build(summary.name, self._ctx.with_dice(dice))

    def _roll_parent(self) -> tuple[VaultRequest, Roll] | None:
        ctx, used = self._ctx, self._ctx.state.used
        for number in range(PARENT_ROLLS):
            line = self._ancestry()
            ctx.state.used = used.copy()
            dice = Dice(ctx.dice.below(1 << 53), steer=_toward(line[:-1], ctx.dice, number > 0))
            roll = self._build(line[-1], dice)
            if not roll.error and any(
                s.name == self.summary.name and s.cells for s in roll.subvaults
            ):
                return _request_for(line[-1], ctx), roll
        ctx.state.used = used
        return None

    def _ancestry(self) -> list[Summary]:
        """From the subvault up to a map that the game places by itself."""
        roller, ctx, line = self._roller, self._ctx, [self.summary]
        while len(line) <= DEEPEST_PARENT and (
            _is_only_a_subvault(line[-1], roller, selector_of(ctx), ctx.state.place)
        ):
            parents = roller.catalog.parents(line[-1])
            here = [parent for parent in parents if ctx.state.place in roller.places(parent.name)]
            line.append(ctx.dice.pick(here or parents))
        return line


def _toward(wanted: list[Summary], dice: Dice, repeatedly: bool) -> Callable[[Choice], int | None]:
    """Steers a parent's picks to these subvaults: at the first chance, or at half of all."""
    names, tags = {each.name for each in wanted}, {tag for each in wanted for tag in each.tags}

    def steer(choice: Choice) -> int | None:
        options = choice.options if choice.kind == "subvault" and choice.options else ()
        for index, option in enumerate(options):
            if option in names and (not repeatedly or dice.chance(1, 2)):
                names.difference_update(() if repeatedly else (option,))
                return index
        return next((index for index, option in enumerate(options) if option in tags), None)

    return steer


def _is_only_a_subvault(summary: Summary, roller: Roller, selector: Selector, place: Place) -> bool:
    # A portal's level is always one whole map, so a DEPTH there places no minivault.
    whole = roller.game.branches[place.branch].portal and place.branch not in DRAWN_PORTALS
    by_depth = summary.depths and not whole and not selector.kept_from_depth(summary, place)
    if summary.place or by_depth or entrance_feature(summary, roller.game):
        return False
    return bool(roller.catalog.parents(summary))


def _request_for(summary: Summary, ctx: RollContext) -> VaultRequest:
    role = role_of(summary, ctx.state.place, selector_of(ctx))
    return VaultRequest(summary, role, stair=entrance_feature(summary, ctx.game))
