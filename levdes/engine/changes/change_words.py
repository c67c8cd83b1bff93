"""Puts differences into sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose

from levdes.engine.changes.change import Aspect, MapChange
from levdes.engine.changes.differences import Amount, Difference

_ON_CELLS = ("terrain", "looks", "markers")
_MOST_NAMED = 6


def in_words(differences: Sequence[Difference]) -> Iterator[MapChange]:
    by_aspect: dict[Aspect, list[Difference]] = defaultdict(list)
    for difference in differences:
        by_aspect[difference.fact.what].append(difference)
    for what, found in by_aspect.items():
        amounts = [each for each in found if each.how == "amount"]
        yield from _come_and_gone([each for each in amounts if not _in_both(each)])
        yield from _more_or_less([each for each in amounts if _in_both(each)])
        yield from map(_spread, (each for each in found if each.how == "spread"))
        if moved := [each for each in found if each.how == "position"]:
            verb = "is" if len(moved) == 1 else "are"
            yield MapChange(what, f"{listed([m.fact.label for m in moved])} {verb} on other cells")


def listed(names: Sequence[str]) -> str:
    separator = "; " if any("," in name for name in names) else ", "
    more = len(names) - _MOST_NAMED
    return separator.join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def share(odds: float) -> str:
    """To go after `in`."""
    if 0 < odds < 0.0195:
        return f"1 roll in {float(f'{1 / odds:.3g}'):,.0f}"
    return f"{percent(odds)} of rolls"


def percent(odds: float) -> str:
    digits = 0 if odds in (0, 1) or 0.02 <= odds <= 0.98 else 1 if odds <= 0.999 else 3
    return f"{odds:.{digits}%}"


def number(value: float, digits: int = 3) -> str:
    return f"{value:,.0f}" if value >= 10**digits else f"{value:.{digits}g}"


def how_much(what: Aspect, amount: Amount) -> str:
    if amount.most <= 1 and amount.mean <= 1 + 1e-9 and amount.least < 1:
        return f"in {share(min(amount.mean, 1))}"
    if amount.mean < 0.0195:
        return f"{number(amount.mean, 2)} a roll"
    unit = f" cell{'s' * (number(amount.mean) != '1')}" if what in _ON_CELLS else ""
    if amount.least == amount.most and isclose(amount.mean, amount.most):
        return f"{amount.most}{unit} in every roll"
    return f"{number(amount.mean)}{unit} a roll"


def _in_both(difference: Difference) -> bool:
    return bool(difference.before.mean and difference.after.mean)


def _come_and_gone(found: list[Difference]) -> Iterator[MapChange]:
    gone = [each for each in found if each.before.mean]
    for new in (each for each in found if each.after.mean):
        what, label = new.fact
        size = how_much(what, new.after) if new.cells or new.after.mean < 1 else ""
        twins = [
            old
            for old in gone
            if old.cells == new.cells and isclose(old.before.mean, new.after.mean, rel_tol=1e-6)
        ]
        old = max(
            twins, key=lambda t: len({*t.fact.label.split()} & {*label.split()}), default=None
        )
        if old:
            gone.remove(old)
            message = f"{old.fact.label} is now {label}" + (f" ({size})" if size else "")
            yield MapChange(what, message, old.fact.label, label)
        else:
            yield MapChange(
                what, f"{label} is new" + (f": {size}" if size else ""), 0, new.after.mean
            )
    for old in gone:
        what, label = old.fact
        size = f"; it was {how_much(what, old.before)}" if old.cells else ""
        yield MapChange(what, f"{label} is gone{size}", old.before.mean, 0)


def _more_or_less(found: list[Difference]) -> Iterator[MapChange]:
    """One more entry in a list makes all the others rarer alike, and that is said once."""
    by_ratio: dict[str, list[Difference]] = defaultdict(list)
    for each in sorted(found, key=lambda each: -abs(each.after.mean - each.before.mean)):
        by_ratio[f"{each.after.mean / each.before.mean:.4g}"].append(each)
    for ratio, alike in by_ratio.items():
        if len(alike) < 3:
            yield from map(_amount, alike)
            continue
        names, step = listed([each.fact.label for each in alike]), float(ratio) - 1
        message = f"{names} are each {abs(step):.1%} {'more' if step > 0 else 'less'} common"
        totals = sum(each.before.mean for each in alike), sum(each.after.mean for each in alike)
        yield MapChange(alike[0].fact.what, message, *totals)


def _amount(found: Difference) -> MapChange:
    (what, label), before, after = found.fact, found.before, found.after
    if max(before.most, after.most, before.mean, after.mean) <= 1:
        was = percent(before.mean) if before.mean >= 0.0195 else share(before.mean)
        message = f"{label} is now in {share(after.mean)}, was {was}"
    else:
        digits = next((n for n in (3, 4) if number(before.mean, n) != number(after.mean, n)), 5)
        now, was = number(after.mean, digits), number(before.mean, digits)
        unit = f" cell{'s' * (now != '1')}" if what in _ON_CELLS else ""
        message = f"{label}: now {now}{unit} a roll, was {was}"
    return MapChange(what, message, before.mean, after.mean)


def _spread(found: Difference) -> MapChange:
    before, after = (
        f"{each.least} to {each.most}" + (f", in {share(each.present)}" if each.present < 1 else "")
        for each in (found.before, found.after)
    )
    message = f"{found.fact.label} varies differently from roll to roll"
    message += f": now {after}; was {before}" if before != after else ""
    return MapChange(found.fact.what, message, before, after)
