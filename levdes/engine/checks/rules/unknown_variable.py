"""Lua reads a variable or calls a function that nothing defines.

Lua takes an unknown name for `nil`, so the slip shows only when that line runs, or never. Triggers
and the file's own helpers are read too.

    : local altars = 3
    : if altar == 3 then

Correct the name. Without a game folder, only a name that is much like one in the map is reported.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.game_words import defined_in, is_defined
from levdes.engine.checks.facts.lua_text import KEYWORDS, Code, code_of, matches, tokens
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.game import Game
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import native_names

_BUILT_IN = """
    _ENV _G _VERSION arg assert collectgarbage coroutine debug dofile error getfenv getmetatable io
    ipairs load loadfile loadstring mapgrd math next os pairs pcall print rawequal rawget rawlen
    rawset require select self setfenv setmetatable string table tonumber tostring type unpack
    xpcall
    CORPSE_NEVER_DECAYS crawl_require pmatch
"""
_MODULES = ("crawl", "dgn", "you", "util")
_NAMES = r"((?:[\w.]+ , )*[\w.]+)"
_BINDING = re.compile(
    rf"(?<= )(?:(?:local |for )(?:function )?{_NAMES}|function ([\w.]+)|{_NAMES} =(?!=))"
)
_PARAMETERS = re.compile(r" function (?:[\w.]+ (?:: \w+ )?)?\( ([^)]*)\)")


def in_map(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not checked.lua:
        return
    code, prelude = code_of(checked.source), checked.roller.file.prelude
    # A line that failed, and what a broken line has garbled, have been reported.
    failed = [*checked.summary.problems, *(p for roll in map_rolls.rolls for p in roll.problems)]
    if all(problem.rule != "lua-syntax" for problem in failed):
        lines = {problem.line for problem in failed if problem.family == "lua-error"}
        yield from _unknown(code, _bound(code) | _bound(prelude), checked.game, lines)


def in_file(roller: Roller) -> Iterator[Fault]:
    if not roller.file_problems:
        yield from _unknown(roller.file.prelude, _bound(roller.file.prelude), roller.game, set())


@lru_cache(maxsize=4)
def _bound(code: Code) -> frozenset[str]:
    """The names that get a value anywhere in the code, whatever their scope."""
    found = (match for pattern in (_BINDING, _PARAMETERS) for match, _ in matches(pattern, code))
    return frozenset(re.findall(r"[\w.]+", " ".join(match[0] for match in found))) - KEYWORDS


def _unknown(code: Code, bound: frozenset[str], game: Game, failed: set[int]) -> Iterator[Fault]:
    seen, before = {*KEYWORDS, *_BUILT_IN.split(), *bound}, ""
    for text, line in tokens(code):
        is_member, before = before in (".", ":", "goto"), text
        if is_member or not text[0].isidentifier():
            continue
        first, *fields = text.split(".")
        is_of_module = first in _MODULES and fields and first not in bound
        name = f"{first}.{fields[0]}" if is_of_module else first
        if name in seen:
            continue
        seen.add(name)
        if line in failed or name in _natives(game):
            continue
        if is_defined(game, name) or is_defined(game, f"dgn.{name}"):
            continue
        known = _natives(game).union(defined_in(game, "dgn")) if is_of_module else bound
        advice = did_you_mean(name, known)
        # Only a checkout lists all the functions of a module.
        if game.source if is_of_module else game.dat or advice:
            yield Fault(f"nothing defines '{name}', so it is nil{advice}", at=(line, 1))


@lru_cache(maxsize=2)
def _natives(game: Game) -> frozenset[str]:
    """With their modules; and those of `dgn` without it, as a map calls them."""
    theirs = (f"{module}.{name}" for module, names in game.natives.items() for name in names)
    dotted = native_names().union(theirs)
    of_dgn = (name[4:] for name in dotted if name.startswith("dgn."))
    return dotted.union(of_dgn, _MODULES, (name.partition(".")[0] for name in dotted))


RULE = Rule("unknown-variable", "lua-error", "warning", __doc__, in_map=in_map, in_file=in_file)
