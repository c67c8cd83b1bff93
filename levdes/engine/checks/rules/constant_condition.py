"""A Lua condition has the same answer in every game, so one of its sides never runs.

    : if you.branch() == "Dungeon" then     -- the game says "D"
    : if crawl.coinflip() == 0 then         -- it gives true or false
    : if crawl.random2(3) then              -- to Lua, 0 is true
    : if you.race == "Troll" then           -- the brackets are missing
    : if not you.god() == "Trog" then       -- `not` goes first

Names must be spelt as the game gives them, capitals included. Those of gods and species are checked
only with a checkout.
"""

import re
from collections.abc import Collection, Iterator

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.game_words import strings_in
from levdes.engine.checks.facts.lua_text import Code, code_of, matches
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.game import Game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.file_text import whole_text

_ARGUMENTS = r"\( (?:[^()]|\([^()]*\))*\)"
_YES_OR_NO = r"crawl\.(?:coinflip|one_chance_in|x_chance_in_y)|you\.(?:in_branch|uniques)"
_NUMBER = r"crawl\.(?:random2|random_range|roll_dice)|you\.(?:mutation|get_base_mutation_level)"
_SLIPS = {
    rf" ({_YES_OR_NO}) {_ARGUMENTS} [=~]= \d": "{} gives true or false, never a number",
    rf" (?:if|elseif|not) ({_NUMBER}) {_ARGUMENTS} (?:then|and|or) ": (
        "{} gives a number, and to Lua even 0 is true"
    ),
    r' ((?:you|crawl)\.\w+) (?:[=~<>]=|[<>]) ["\d]': "{} is compared without being called",
    r' (you\.(?:depth|absdepth|xl)) \( \) [=~]= "': "{} gives a number, never text",
    rf' not ([\w.]+) (?:{_ARGUMENTS} )?[=~]= ["\d]': "'not' applies to {} before it is compared",
}
_NAMED = re.compile(r' (you\.(?:branch|god|race|species)) \( \) [=~]= "([^"]*)" (?!\.\.)')
_STORED = re.compile(r' (dgn\.persist\.\w+) [=~]= "([^"]+)" (?!\.\.)')


def in_map(map_rolls: MapRolls) -> Iterator[Fault]:
    return _find(code_of(map_rolls.checked.source), map_rolls.checked.roller)


def in_file(roller: Roller) -> Iterator[Fault]:
    return _find(roller.file.prelude, roller)


def _find(code: Code, roller: Roller) -> Iterator[Fault]:
    if not code:
        return
    for pattern, message in _SLIPS.items():
        for match, line in matches(re.compile(pattern), code):
            yield Fault(message.format(match[1]), "Correct the comparison.", at=(line, 1))
    for match, line in matches(_NAMED, code):
        if (advice := _why_not(match[1], match[2], roller.game)) is not None:
            yield Fault(f'{match[1]}() is never "{match[2]}"{advice}', at=(line, 1))
    for match, line in matches(_STORED, code):
        if advice := _meant_value(match[1], match[2], whole_text(roller.file)):
            yield Fault(f'nothing sets {match[1]} to "{match[2]}"{advice}', at=(line, 1))


def _why_not(question: str, name: str, game: Game) -> str | None:
    """None if the game may give this answer; else advice, which may be empty."""
    if question == "you.branch":
        return _why_no_branch(name, game)
    if question == "you.god":
        known = strings_in(game, "religion.cc")
        return _advice(name, known) if known and name not in known else None
    known = strings_in(game, "species*", "dat/species/*", "player.cc")
    # Old games put the names of elves, dwarves and draconians together from two words.
    unknown = known and name not in known and name.rpartition(" ")[2] not in known
    return _advice(name, known) if unknown else None


def _why_no_branch(name: str, game: Game) -> str | None:
    if name in game.branches:
        return None
    for branch in game.branches.values():
        if name.lower() in (branch.name.lower(), branch.long_name.lower()):
            return f'; it is "{branch.name}" there'
    is_sure = game.era.portal_branches and game.names("branch").coverage == "full"
    return _advice(name, game.branches) if is_sure else None


def _meant_value(field: str, value: str, text: str) -> str:
    """Advice, for a value that is like one which the file gives, and is itself only asked for."""
    asked = re.compile(rf"""{re.escape(field)} *[=~]= *["']([^"']+)["']""")
    rest = re.sub(r"in_branch\(.*?\)|branch\(\) *[=~]= *\S+", "", asked.sub("", text))
    given = {
        word for word in asked.findall(text) if re.search(f"""["']{re.escape(word)}["']""", rest)
    }
    return "" if value in given else _advice(value, given)


def _advice(name: str, known: Collection[str]) -> str:
    alike = sorted(each for each in known if each.lower() == name.lower())
    return f"; did you mean '{alike[0]}'?" if alike else did_you_mean(name, known)


RULE = Rule("constant-condition", "logic", "warning", __doc__, in_map=in_map, in_file=in_file)
