"""The lists from which a game draws random monsters, and the code that says at which depth."""

import re
from typing import Any

from levdes.engine.game.bestiary.populations import ListRow
from levdes.engine.game.bestiary.routines import Node
from levdes.engine.game.readers.cpp import Code, enclosed, strings, with_plain_macros
from levdes.engine.game.readers.cpp_routines import read_routine
from levdes.engine.game.readers.source_files import SourceFiles

_NUMBER = r"\s*(-?\d{1,6})\s*,"
_ENTRY = re.compile(rf"\{{{_NUMBER * 3}\s*(\w+)\s*,\s*(\w+)\s*\}}")
_FUNCTIONS = (
    *("branch_ood_cap", "branch_zombie_cap", "_branch_uses_generic_late_zombies"),
    *("zombie_population", "_apply_ood", "_ood_fuzzspan"),
    *("summon_any_demon", "random_demon_by_tier"),
)
_DRACONIANS = {
    "random_draconian_monster_species": ("FIRST_BASE", "LAST_SPAWNED"),
    "random_draconian_job": ("FIRST_NONBASE", "LAST_NONBASE"),
}


def read_branch_members(files: SourceFiles) -> dict[str, str]:
    """Each branch's abbreviation by its name in the C++, in the order of the game's tables."""
    rows = files.code("branch-data.h").rows("branches")
    return {row[0]: names[2] for row in rows if len(names := strings(" ".join(row))) >= 3}


def read_lists(files: SourceFiles, branches: list[str]) -> dict[str, list[tuple[Any, ...]]]:
    """The fields of each ListRow: by branch, and by name for the lists that belong to none."""
    code = Code(with_plain_macros(files.text("mon-pick-data.h")), files.save_version)
    by_branch = code.array("population")
    # The lists go by position, so with one too few each could be another branch's.
    found = dict(zip(branches, by_branch, strict=True)) if len(by_branch) == len(branches) else {}
    for other in re.finditer(r"\b(pop_\w+)\s*=\s*\{", code.text):
        found[other[1]] = ",".join(enclosed(code.text, other.end() - 1)[0])
    return {
        name: [
            tuple(ListRow(int(first), int(last), int(weight), shape, monster))
            for first, last, weight, shape, monster in _ENTRY.findall(listed)
        ]
        for name, listed in found.items()
    }


def read_functions(
    files: SourceFiles, placing: Code, monsters: set[str]
) -> dict[str, tuple[tuple[str, ...], Node]]:
    """Parameters and bodies by name. A name with a space is for a part of a longer function."""
    text = placing.text + files.code("mon-pick.cc").text
    found = {}
    for name in _FUNCTIONS:
        if heading := re.search(rf"\b{name}\s*\(([^;{{}}()]*)\)\s*(?=\{{)", text):
            body = text[heading.end() : enclosed(text, heading.end())[1]]
            found[name] = tuple(re.findall(r"(\w+)\s*(?:,|$)", heading[1])), read_routine(body)
    builder = files.text("dungeon.cc")
    if test := re.search(r"if \(type == RANDOM_SUPER_OOD \|\|", builder):
        found["deeper glyphs"] = (), read_routine(Code(builder[test.start() :][:4000]).text)
    start, cut, _ = placing.function("pick_local_zombifiable_monster").partition("zombie_picker")
    if cut:
        found["undead depth"] = (), read_routine(start + "}")
    if orbs := re.search(r"zot_orb_monster = ([^;]*;)", files.code("ng-setup.cc").text):
        found["random orb"] = (), read_routine(f"return {orbs[1]}")
    order = files.code("monster-type.h").enum("monster_type")
    for name, ends in _DRACONIANS.items():
        first, last = (order.get(f"MONS_{end}_DRACONIAN", -1) for end in ends)
        if among := [m for m, number in order.items() if first <= number <= last and m in monsters]:
            found[name] = (), read_routine(f"return random_choose({', '.join(among)});")
    return found


def read_draconian_jobs(files: SourceFiles) -> dict[str, str]:
    """The one job that each colour can have."""
    rows = files.code("mon-util.cc").rows("_draconian_combos")
    return {row[1]: row[0] for row in rows if len(row) == 2}
