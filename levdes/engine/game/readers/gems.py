"""The branch that each of a checkout's gems belongs to."""

import re

from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.source_files import SourceFiles


def read_gems(files: SourceFiles) -> dict[str, str]:
    """Each gem's name as a vault writes it, and its branch as DEPTH does."""
    branches = {
        row[0]: names[2]
        for row in files.code("branch-data.h").rows("branches")
        if len(names := strings(" ".join(row))) > 2
    }
    code = files.code("item-prop.cc")
    removed = re.findall(r"\{\s*OBJ_GEMS,\s*(\w+)", code.text)
    return {
        f"{''.join(strings(row[1]))} gem": branches[row[2]]
        for row in code.rows("Gem_prop")
        if len(row) > 2 and row[2] in branches and row[0] not in removed
    }
