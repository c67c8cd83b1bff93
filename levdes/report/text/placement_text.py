"""The report of `levdes mapstat --build`, as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from levdes.report.words import counted

if TYPE_CHECKING:
    from levdes.engine.mapstat.fates import Fates
    from levdes.service.placement import PlacementResult


def describe_placement(result: PlacementResult) -> Iterator[str]:
    yield f"{_tries(result.tries)} for each map   seed {result.seed}   {result.game}"
    for each in result.maps:
        yield ""
        yield f"{each.name}   {each.where}"
        yield f"{each.kept:5} {each.rate:4.0%}  kept"
        for loss in each.losses:
            yield f"{loss.tries:5} {loss.rate:4.0%}  {loss.reason}"
            yield f"{'':12}--seed {loss.seed} --place {loss.place}: {loss.example}"
        if each.accepted > each.kept:
            levels = counted(each.accepted, "level")
            yield f"  It is in {each.kept} of the {levels} that the builder accepted."
        if each.approximate:
            yield f"  Approximate: {', '.join(each.approximate)}"
    if any(each.losses for each in result.maps):
        yield ""
        yield "To see a lost try: levdes render FILE --map NAME --first-try --seed S --place P"


def summarise_fates(fates: Fates) -> str:
    """One line for the app, with the commonest loss that is the map's own doing."""
    line = f"Kept in {fates.kept} of {_tries(fates.tries)}"
    if loss := next((each for each in fates.commonest_first if each.kind != "elsewhere"), None):
        return f"{line}; in {loss.tries}, {loss.reason} (seed {loss.seed}, {loss.place})"
    return line + "; the others fail elsewhere on the level" * (fates.kept < fates.tries)


def _tries(count: int) -> str:
    return "1 try" if count == 1 else f"{count} tries"
