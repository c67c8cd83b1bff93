"""What to look for, and how hard."""

from dataclasses import dataclass

from levdes.core.findings import Finding
from levdes.engine.checks.facts.rule import Rule

_USUAL_EFFORT = 25_000
_USUAL_SAMPLES = 64
_THOROUGHNESS = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    rolls: int | None = None
    """Rolls to sample of each map; the search may then spend about as many on each of its parts."""
    seed: str = "1"
    thorough: bool = True
    """Spend up to about a second on a map, rather than a tenth."""
    hints: bool = False
    select: frozenset[str] = frozenset()
    """Rules and families; empty for all."""
    ignore: frozenset[str] = frozenset()

    @property
    def effort(self) -> int:
        """For each of the sampling, the search of branches and the search for closings."""
        return _USUAL_EFFORT * (_THOROUGHNESS if self.thorough else 1)

    @property
    def samples(self) -> int:
        return self.rolls or _USUAL_SAMPLES * (_THOROUGHNESS if self.thorough else 1)

    @property
    def may_show_hints(self) -> bool:
        return self.hints or bool(self.select)

    def wants(self, finding: Finding) -> bool:
        named = finding.rule in self.select or finding.family == "style" in self.select
        shown = finding.severity != "hint" or self.hints or named
        return shown and self._selects(finding.rule, finding.family)

    def needs(self, rule: Rule) -> bool:
        shown = rule.severity != "hint" or self.may_show_hints
        return shown and self._selects(rule.name, rule.family)

    def _selects(self, *names: str) -> bool:
        chosen = not self.select or not self.select.isdisjoint(names)
        return chosen and self.ignore.isdisjoint(names)
