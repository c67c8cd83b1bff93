"""Which spells a checkout lets monsters cast, and what it calls the schools."""

import re

from levdes.engine.game.readers.cpp import enclosed, returned_names, strings
from levdes.engine.game.readers.source_files import SourceFiles

_SPELL = r"\bSPELL_\w+"


def read_monster_spells(files: SourceFiles) -> list[str]:
    """The spells that the game can set up for a monster, where its map parser asks that."""
    if "is_valid_mon_spell" not in files.text("mapdef.cc"):
        return []
    code = files.code("mon-cast.cc")
    casting = code.function(r"\bsetup_mons_cast") + code.function(r"\bmons_spells?(?:_beam)?")
    if not casting:
        return []
    # Some spells are let through by a test such as spell_is_soh_breath, which lists them.
    helpers = files.code("spl-util.cc mon-cast.cc")
    tests = set(re.findall(r"\b(\w+)\((?:spell_cast|real_spell)\)\s*[)|]", casting))
    casting += "".join(
        helpers.function(rf"\bbool {test}") for test in tests if "_spell_is" not in test
    )
    if table := re.search(r"\bspell_to_logic\s*=?\s*\{", code.text):
        casting += " ".join(enclosed(code.text, table.end() - 1)[0])
    members = set(re.findall(_SPELL, casting))
    titled = re.findall(rf'({_SPELL})((?:\s*,\s*"[^"]*")+)', files.code("spl-data.h").text)
    return [title for member, titles in titled if member in members for title in strings(titles)]


def read_schools(files: SourceFiles) -> list[str]:
    """Long and short names."""
    bodies = files.code("spl-util.cc").function("spelltype_(?:short|long)_name")
    named = returned_names(bodies.replace("spschool::", "SPTYP_"), "SPTYP_")
    return [name for _, name in named]
