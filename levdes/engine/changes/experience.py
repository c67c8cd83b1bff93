"""What the changes to a map's monsters do to its XP. It needs a checkout."""

from levdes.engine.changes.change import MapChange
from levdes.engine.changes.differences import Differences, Weighed, amount_of
from levdes.engine.changes.roll_facts import Fact
from levdes.engine.changes.version_rolls import SeenRoll
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.monster_odds import mean_xp

_WORTH_SAYING = 0.005


def xp_of(rolls: Weighed, place: Place, game: Game) -> float:
    worth = _worth([roll for roll, _ in rolls], place, game)
    return sum(amount_of(fact, rolls).mean * xp for fact, xp in worth.items())


def xp_change(result: Differences, place: Place, game: Game, *, named: bool) -> list[MapChange]:
    """It adds up only the changes that are beyond chance, so noise cannot make one."""
    changed = [
        each for each in result.found if each.fact.what == "monsters" and each.how == "amount"
    ]
    if not changed:
        return []
    rolls = [
        *(roll for roll, _ in (*result.old, *result.new)),
        *(r for pair in result.pairs for r in pair),
    ]
    worth, before = _worth(rolls, place, game), xp_of(result.old, place, game)
    step = sum((each.after.mean - each.before.mean) * worth.get(each.fact, 0) for each in changed)
    if abs(step) < max(before * _WORTH_SAYING, 0.5):
        return []
    after = max(before + step, 0)
    message = f"now {after:,.0f} a roll, was {before:,.0f}" + (
        f" ({step / before:+.0%})" if before else ""
    )
    return [MapChange("xp", message, before, after, f"at {place}" if named else "")]


def _worth(rolls: list[SeenRoll], place: Place, game: Game) -> dict[Fact, float]:
    specs = {fact: spec for roll in rolls for fact, spec in roll.facts.monsters.items()}
    return {fact: mean_xp(spec, place, game) for fact, spec in specs.items()}
