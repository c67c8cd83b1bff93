"""What `find` found, as lines for an editor's list."""

from pathlib import Path

from levdes.core.printable import printable
from levdes.engine.contents.query import FoundMap
from levdes.report.text.place_ranges import ranges_of
from levdes.report.words import rate_in_words

_MOST_NAMED = 3


def describe_found(found: FoundMap) -> str:
    path = Path(found.file)
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return printable(f"{shown}:{found.line}: {found.name}: {found_in_words(found)}")


def found_in_words(found: FoundMap) -> str:
    """Such as `orc in 50% of rolls (mean 1.5), at D:2-5`."""
    more = len(found.found) - _MOST_NAMED
    names = ", ".join([*found.found[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])
    rate = (
        f"all of {found.rolls} rolls"
        if found.rate >= 1 and found.rolls > 1
        else rate_in_words(found.rate)
    )
    mean = f"{found.mean:,.0f}" if found.mean >= 10 else f"{found.mean:.2g}"
    often = f"{names} in {rate}" + f" (mean {mean})" * (found.mean > 1.2 * found.rate)
    where = f"at {ranges_of(found.places)}" + "; approximate" * found.approximate
    return f"{often}, {where}" if names else where
