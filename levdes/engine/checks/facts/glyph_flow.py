"""Which glyphs can be on a map at each step, whatever the dice do."""

import re
from collections.abc import Iterator, Sequence

from levdes.engine.roll.result import Step
from levdes.engine.specs.transform_specs import parse_keyed, parse_nsubst, parse_subst

DEFINITIONS = ("kfeat", "kmons", "kitem")
"""They replace a glyph's usual meaning."""
SLOTS = ("mons", "item")
AT_THE_END = (*DEFINITIONS, *SLOTS, "kmask")
"""They apply to the finished map; every other step, to the glyphs at its own line."""
TRANSFORMS = ("subst", "nsubst", "shuffle", "clear", "subvault")
_DRAWS = re.compile(r"mapgrd|\b(?:n?subst|shuffle)\b", re.IGNORECASE)


class Flow:
    """One run of a map. `unsure` holds glyphs that some branch which was never taken may add."""

    def __init__(self, steps: Sequence[Step], unsure: set[int]) -> None:
        self.steps = steps
        self._before: list[set[int]] = []
        possible, shown = set[int](), b""
        for step in steps:
            self._before.append(possible | unsure)
            possible = _after(step, possible, unsure)
            if step.glyphs != shown:
                shown = step.glyphs
                possible = possible.union(shown)
        self.final = possible | unsure

    def met(self) -> Iterator[tuple[Step, set[int]]]:
        """Each step that has a key, with the glyphs that it can meet."""
        for step, before in zip(self.steps, self._before, strict=True):
            if step.key:
                yield step, self.final if step.action in AT_THE_END else before


def _after(step: Step, possible: set[int], unsure: set[int]) -> set[int]:
    if possible.isdisjoint(step.key) and unsure.isdisjoint(step.key):
        return possible
    if step.action == "shuffle":
        return possible.union(step.key)
    if step.action == "clear":
        return possible.difference(step.key)
    if step.action not in ("subst", "nsubst"):
        return possible
    parse = parse_subst if step.action == "subst" else parse_nsubst
    terms = parse(step.argument.strip().encode("latin-1", "replace").decode("latin-1"), True).terms
    takes_all = any(term.count is None for term in terms)
    left = possible.difference(step.key) if takes_all else possible
    return left.union(*(term.glyphs for term in terms))


def glyphs_of_lines_not_run(text: str, first_line: int, runs: Sequence[Sequence[Step]]) -> set[int]:
    """Every character of the lines that could draw glyphs, and whose effect no run showed."""
    ran = {step.origin.line for steps in runs for step in steps if step.action in TRANSFORMS}
    lines = enumerate(text.split("\n"), first_line)
    unseen = (
        line[found.end() :]
        for number, line in lines
        if number not in ran and not line.startswith("#") and (found := _DRAWS.search(line))
    )
    return set("".join(unseen).encode("latin-1", "ignore"))


def borrowed_glyphs(step: Step) -> bytes:
    """The glyphs whose usual meaning a KFEAT takes over, as in `KFEAT: ? = 1 / w`."""
    if step.action != "kfeat":
        return b""
    words = parse_keyed(step.argument.encode("latin-1", "replace").decode("latin-1")).value.split()
    return "".join(word for word in words if len(word) == 1).encode("latin-1")


def shown(glyphs: bytes) -> str:
    return "'" + glyphs.decode("latin-1") + "'"
