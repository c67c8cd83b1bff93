"""The report of `levdes mapstat --build`, as text."""

from collections.abc import Iterator, Mapping
from typing import Any

from levdes.report.words import counted


def describe_keeping(report: Mapping[str, Any]) -> Iterator[str]:
    """`report` is the command's JSON."""
    yield f"{_tries(report['tries'])} for each map   seed {report['seed']}   {report['game']}"
    for each in report["maps"]:
        yield ""
        yield f"{each['name']}   {each['where']}"
        yield f"{each['kept']:5} {each['rate']:4.0%}  kept"
        for loss in each["losses"]:
            yield f"{loss['tries']:5} {loss['rate']:4.0%}  {loss['reason']}"
            yield f"{'':12}--seed {loss['seed']} --place {loss['place']}: {loss['example']}"
        if each["accepted"] > each["kept"]:
            levels = counted(each["accepted"], "level")
            yield f"  It is in {each['kept']} of the {levels} that the builder accepted."
        if each["approximate"]:
            yield f"  Approximate: {', '.join(each['approximate'])}"
    if any(each["losses"] for each in report["maps"]):
        yield ""
        yield "To see a lost try, give its seed and place to:"
        yield "  levdes render FILE --map NAME --view level --first-try"


def _tries(count: int) -> str:
    return "1 try" if count == 1 else f"{count} tries"
