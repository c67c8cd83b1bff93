"""The rules of `check`. Each file holds one, as `RULE`, and its docstring is the help page."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from levdes.engine.checks.facts.raised import RAISED
from levdes.engine.checks.facts.rule import Rule


@cache
def all_rules() -> Mapping[str, Rule]:
    modules = iter_modules(__path__, f"{__name__}.")
    found = [*RAISED, *(import_module(module.name).RULE for module in modules)]
    return {rule.name: rule for rule in sorted(found, key=lambda rule: rule.name)}
