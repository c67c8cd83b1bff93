"""All the rolls of one map, for the rules that judge it as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.glyph_flow import Flow, glyphs_of_lines_not_run
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import Roll, Step


@dataclass
class MapRolls:
    checked: CheckedMap
    rolls: Sequence[Roll]
    """Steered ones included."""
    passing: float | None
    """The share of tries that pass validation, where there were enough to tell."""
    exhaustive: bool
    """Whether they took every way that the map's Lua can go."""

    @cached_property
    def built(self) -> list[Roll]:
        """The rolls that the game would make; none at all if any is approximate."""
        if any(roll.approximate for roll in self.rolls):
            return []
        return [roll for roll in self.rolls if roll.glyphs and not roll.error and not roll.vetoed]

    def places_of(self, roll: Roll) -> list[Place]:
        """Where a roll could be made: anywhere that the map goes, if it never asks where it is."""
        places = self.checked.places
        return [p for p in places if str(p) == roll.place] if self._was_rolled_all_over else places

    @cached_property
    def _was_rolled_all_over(self) -> bool:
        return {roll.place for roll in self.rolls} >= set(map(str, self.checked.places))

    @cached_property
    def runs(self) -> list[Sequence[Step]]:
        """Each different series of steps that the map took."""
        return list(
            {
                tuple((step.origin.line, step.argument) for step in roll.steps): roll.steps
                for roll in self.built
            }.values()
        )

    @cached_property
    def flows(self) -> list[Flow]:
        source = self.checked.source
        unsure = glyphs_of_lines_not_run(source.text, source.line, self.runs)
        return [Flow(steps, unsure) for steps in self.runs]
