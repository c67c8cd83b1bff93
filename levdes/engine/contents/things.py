"""What one roll holds, with the odds of what each of its cells might have held instead."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from levdes.core.dice import Choice
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monster_names import UNDEAD_KINDS
from levdes.engine.specs.monsters import MonsterSpec

Spec = MonsterSpec | ItemSpec | FeatureSpec
Thing = tuple[str, str] | MonsterSpec | ItemSpec
"""A sort (monster, item, feature, tile, tag, subvault) with a name; or a spec, for its details."""

_LEVEL_TILES = ("lfloortile", "lrocktile")


class ThingOdds(NamedTuple):
    rate: float
    """The share of rolls that have any."""
    mean: float
    """How many a roll has."""

    def times(self, share: float) -> "ThingOdds":
        return ThingOdds(self.rate * share, self.mean * share)


def together(parts: Iterable[tuple[Mapping[Thing, ThingOdds], int]]) -> dict[Thing, ThingOdds]:
    """Of independent draws, each made some number of times."""
    none: dict[Thing, float] = defaultdict(lambda: 1.0)
    means: dict[Thing, float] = defaultdict(float)
    for things, times in parts:
        for thing, (rate, mean) in things.items():
            none[thing] *= (1 - min(rate, 1)) ** times
            means[thing] += mean * times
    return {thing: ThingOdds(1 - none[thing], mean) for thing, mean in means.items()}


def one_of(parts: Iterable[tuple[Mapping[Thing, ThingOdds], float]]) -> dict[Thing, ThingOdds]:
    """Of alternatives, each with its share."""
    found: dict[Thing, ThingOdds] = {}
    for things, share in parts:
        for thing, (rate, mean) in things.items():
            before = found.get(thing, ThingOdds(0, 0))
            found[thing] = ThingOdds(before.rate + rate * share, before.mean + mean * share)
    return found


def is_of_a_legend(choice: Choice) -> bool:
    """Whether it picks one cell's monster, item or feature."""
    return bool(choice.cell and choice.options and isinstance(choice.options[0], Spec))


def things_in(roll: Roll, choices: Sequence[Choice]) -> dict[Thing, ThingOdds]:
    """A cell's alternatives count by their odds, so that one in a thousand is seen in any roll."""
    placed: list[Spec] = [thing.spec for things in (roll.monsters, roll.items) for thing in things]
    placed += roll.features.values()
    specs, counts = {id(spec): spec for spec in placed}, Counter(map(id, placed))
    terrain = Counter({name: roll.ground.count(code) for code, name in enumerate(roll.palette)})
    terrain.subtract(spec.feature for spec in roll.features.values())
    lists: dict[int, Choice] = {}
    draws: Counter[int] = Counter()
    for choice in filter(is_of_a_legend, choices):
        assert choice.options
        counts[id(choice.options[choice.taken])] -= 1
        lists[id(choice.options)] = choice
        draws[id(choice.options)] += 1
    parts = [(_of_spec(spec), counts[key]) for key, spec in specs.items() if counts[key] > 0]
    for key, choice in lists.items():
        parts.append(
            (_of_slot(tuple(choice.options or ()), tuple(choice.weights or ())), draws[key])
        )
    plain = Counter(_plain_things(roll))
    plain.update({("feature", n): count for n, count in terrain.items() if n not in ("", OUTSIDE)})
    certain: dict[Thing, ThingOdds] = {
        thing: ThingOdds(1, n) for thing, n in plain.items() if n > 0
    }
    return together([*parts, (certain, 1), *((odds, 1) for odds in _subvaults(choices))])


def _plain_things(roll: Roll) -> Iterator[tuple[str, str]]:
    yield from (("tag", tag) for tag in roll.tags)
    tiles = [name for layers in roll.tiles.values() for name in layers.values()]
    tiles += [roll.settings[name] for name in _LEVEL_TILES if name in roll.settings]
    yield from (("tile", name.lower()) for name in tiles if name != "none")


def _subvaults(choices: Sequence[Choice]) -> Iterator[dict[Thing, ThingOdds]]:
    """The maps that a pick passed over. What the one that it took holds is in the roll."""
    for choice in choices:
        if is_of_subvaults(choice) and choice.attempt == choices[-1].attempt:
            named = enumerate(choice.options or ())
            yield {
                ("subvault", n): ThingOdds(1, 1).times(choice.odds(option)) for option, n in named
            }


def is_of_subvaults(choice: Choice) -> bool:
    """The names of maps come as a list, and a line's tags as a tuple."""
    return choice.kind == "subvault" and isinstance(choice.options, list)


@lru_cache(maxsize=1024)
def _of_slot(options: tuple[Spec, ...], weights: tuple[int, ...]) -> dict[Thing, ThingOdds]:
    total = sum(weights)
    return one_of((_of_spec(s), w / total) for s, w in zip(options, weights, strict=True))


@lru_cache(maxsize=4096)
def _of_spec(spec: Spec) -> dict[Thing, ThingOdds]:
    if isinstance(spec, FeatureSpec):
        own: list[Thing] = [("feature", name) for name in {spec.feature, _detail(spec)} if name]
        return _with_items(
            dict.fromkeys(own, ThingOdds(1, 1)), spec.shop.stock if spec.shop else ()
        )
    if spec.nothing:
        return {}
    tile = dict(spec.modifiers).get("tile:")
    things: dict[Thing, ThingOdds] = dict.fromkeys(
        [("tile", tile.lower())] if tile else (), ThingOdds(1, 1)
    )
    things[spec] = ThingOdds(1, 1)
    if isinstance(spec, ItemSpec):
        return things | {("item", spec.name.lower()): ThingOdds(1, spec.quantity or 1)}
    return _with_items(things | dict.fromkeys(monster_names(spec), ThingOdds(1, 1)), spec.equipment)


def monster_names(spec: MonsterSpec) -> list[Thing]:
    """An orc zombie is a `zombie` and an `orc zombie`, but no `orc`."""
    derived = MonsterSpec("", spec.name, base=spec.base * (spec.name in UNDEAD_KINDS)).label
    return [
        ("monster", name.lower())
        for name in dict.fromkeys([spec.name, derived, spec.title])
        if name
    ]


def _detail(spec: FeatureSpec) -> str:
    if spec.shop:
        return f"{spec.shop.kind}_shop".replace(" ", "_")
    return f"{spec.trap}_trap".replace(" ", "_") if spec.trap else ""


def _with_items(
    own: dict[Thing, ThingOdds], slots: Sequence[Weighted[ItemSpec]]
) -> dict[Thing, ThingOdds]:
    """Equipment and stock are found by name, but are no loose loot."""
    parts = [(own, 1)]
    for slot in slots:
        carried = _of_slot(slot.options, slot.weights).items()
        parts.append(({thing: odds for thing, odds in carried if isinstance(thing, tuple)}, 1))
    return together(parts)
