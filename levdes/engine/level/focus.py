"""The map that a level is built around, and the setting that fits it."""

from collections.abc import Callable

from levdes.engine.game.game import Game
from levdes.engine.game.places import Place
from levdes.engine.level.masonry import BrokenMap, given
from levdes.engine.level.model import Role, Veto
from levdes.engine.level.programme import DRAWN_PORTALS, Order
from levdes.engine.level.rules import rules_of
from levdes.engine.level.selection import Selector
from levdes.engine.level.workshop import selector_of
from levdes.engine.lua.play import Play
from levdes.engine.roll.dice import Choice, Dice, Seed
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Summary
from levdes.engine.roller import Roller

PARENT_ROLLS = 24
DEEPEST_PARENT = 4


class Focus:
    def __init__(self, roller: Roller, play: Play, name: str, seed: Seed | None) -> None:
        """With a seed, every try gets the very roll that the seed gives."""
        self._roller, self._play, self._seed = roller, play, seed
        self.summary = roller.summary(name)
        self._inside_parents = _is_only_a_subvault(
            self.summary, roller, selector_of(play), play.place
        )

    def roll(self) -> tuple[Order, Roll]:
        """The map itself, or for a subvault a parent that holds it."""
        play = self._play
        if self._inside_parents:
            if found := self._roll_parent():
                return found
            self._inside_parents = False
        dice = play.dice if self._seed is None else Dice(self._seed)
        roll = self._build(self.summary, dice)
        if roll.error and roll.error.rule == "limit-exceeded":
            raise BrokenMap(roll.name, roll.error)
        if roll.error and roll.error.severity != "error" and self._seed is None:
            raise Veto(f"{roll.name}: {roll.error.message}")
        return _order_for(self.summary, play), roll

    def _build(self, summary: Summary, dice: Dice) -> Roll:
        play, outer = self._play, self._play.dice
        play.dice = dice
        try:
            with given(play, ()):
                return self._roller.build(summary.name, play)
        finally:
            play.dice = outer

    def _roll_parent(self) -> tuple[Order, Roll] | None:
        play, used = self._play, self._play.used
        for number in range(PARENT_ROLLS):
            line = self._ancestry()
            play.used = used.copy()
            dice = Dice(play.dice.below(1 << 53), steer=_toward(line[:-1], play.dice, number > 0))
            roll = self._build(line[-1], dice)
            if not roll.error and any(
                s.name == self.summary.name and s.cells for s in roll.subvaults
            ):
                return _order_for(line[-1], play), roll
        play.used = used
        return None

    def _ancestry(self) -> list[Summary]:
        """From the subvault up to a map that the game places by itself."""
        roller, play, line = self._roller, self._play, [self.summary]
        while len(line) <= DEEPEST_PARENT and (
            _is_only_a_subvault(line[-1], roller, selector_of(play), play.place)
        ):
            parents = roller.catalog.parents(line[-1])
            here = [parent for parent in parents if play.place in roller.places(parent.name)]
            line.append(play.dice.pick(here or parents))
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


def entrance_feature(summary: Summary, game: Game) -> str | None:
    """What the builder would be placing a map as the entrance to."""
    for branch in game.branches.values():
        if f"{branch.name.lower()}_entry" in summary.tags:
            return branch.entry_feature
    return next((way.feature for way in rules_of(game).gateways if way.tag in summary.tags), None)


def _order_for(summary: Summary, play: Play) -> Order:
    return Order(summary, _role_of(summary, play), stair=entrance_feature(summary, play.game))


def _role_of(summary: Summary, play: Play) -> Role:
    tags, game, place = summary.tags, play.game, play.place
    if summary.orient == "encompass" or game.era.arrival_tag in tags:
        return "primary"
    by_depth = bool(summary.depths) and not selector_of(play).kept_from_depth(summary, place)
    if _is_room(summary, play, by_depth):
        return "room"
    if entrance_feature(summary, game):
        return "entrance"
    if rules_of(game).chance_is_a_step and selector_of(play).chance(summary, place) is not None:
        return "chance"
    if not summary.orient:
        return "minivault"
    begins_level = summary.place or by_depth or place.branch in ("Pan", "Port")
    return (
        "primary" if begins_level and "extra" not in tags and place.branch != "Abyss" else "extra"
    )


def _is_room(summary: Summary, play: Play, by_depth: bool) -> bool:
    if rules_of(play.game).special_rooms:
        return "special_room" in summary.tags
    in_vaults = play.place.branch == "Vaults" and not (summary.orient or summary.place or by_depth)
    return in_vaults and any(tag.startswith("vaults_") for tag in summary.tags)
