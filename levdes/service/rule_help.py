"""The rules of `check`, of vaults and of dungeons alike, by name."""

from collections.abc import Iterable, Mapping
from typing import get_args

from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Family
from levdes.dungeon.rules import RULES
from levdes.engine.checks import rule_pages
from levdes.engine.checks.facts.rule import Rule
from levdes.engine.checks.rules import all_rules


def _known_rules() -> Mapping[str, Rule]:
    return {**all_rules(), **{name: Rule(*rule) for name, rule in RULES.items()}}


def refuse_unknown_rules(names: Iterable[str]) -> None:
    """Families count as names too."""
    known = [*_known_rules(), *get_args(Family)]
    for name in names:
        if name not in known:
            raise InputError(f"there is no rule or family '{name}'{did_you_mean(name, known)}")


def explanation(name: str) -> str:
    """A rule's help page; for no name, a line on each rule."""
    rules = _known_rules()
    if not name:
        return "\n".join(f"{rule.name:22} {rule_pages.summary(rule)}" for rule in rules.values())
    if name not in rules:
        raise InputError(f"there is no rule '{name}'{did_you_mean(name, rules)}")
    return f"{name}\n\n{rule_pages.help_page(rules[name]).rstrip()}"
