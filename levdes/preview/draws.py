"""Words for a monster that the game drew: that it was random, and what else it could have been."""

from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.roll.monster_odds import pool_of
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.threat.tiers import tier_of

DrawKey = tuple[str, object, bool, int]

_MOST_NAMED = 4


def draw_key(monster: Monster) -> DrawKey:
    """The same for monsters of which the same is to be said."""
    return monster.spec.text, monster.drawn, monster.spec.band, len(monster.followers or ())


def draw_in_words(monster: Monster, place: Place, game: Game, roll: Roll | None) -> list[str]:
    """Its XP and tier, and how it was drawn. Nothing without a checkout."""
    spec, drawn = monster.spec, monster.drawn
    if not drawn:
        return ["levdes cannot tell what the game draws here"] * bool(
            spec.random and bestiary_of(game)
        )
    tier = tier_of(drawn.xp, place, game)
    facts = ["no fixed XP" if drawn.xp is None else f"{drawn.xp:,} XP"]
    facts += [f"tier {tier}"] if tier and drawn.xp else []
    if spec.band:
        facts.append(
            "its band is not known"
            if monster.followers is None
            else f"leads {len(monster.followers)}"
        )
    lines = [", ".join(facts)] * bool(drawn.kind)
    if spec.is_left_to_the_game:
        pool = pool_of(spec, place, game, roll.random_monsters if roll else None).likeliest
        own = dict(pool).get(drawn.label)
        others = [entry for entry in pool if entry[0] != drawn.label]
        named = [f"{label} {odds:.0%}" for label, odds in others[:_MOST_NAMED]]
        more = [f"{len(others) - _MOST_NAMED} more"] * (len(others) > _MOST_NAMED)
        chance = f" ({own:.1%})" if own else ""
        instead = f"; or {', '.join([*named, *more])}" * bool(others)
        lines.append(f"Random, from '{spec.text}'{chance}{instead}")
    return lines
