"""The functions that a game gives to Lua, and the tags that it gives a meaning to."""

import re

from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.source_files import SourceFiles, read_text

# A table of natives is named for its module, with these exceptions.
_MODULES = {"kill": "kills", "item": "items", "mon": "monster"}
_TAG_CALL = re.compile(r"(?:has|for|by|has_any|has_all)_tags?(?:_prefix|_suffix)?\s*\(([^;{]*)")


def read_natives(files: SourceFiles) -> dict[str, list[str]]:
    code = files.code("l-*.cc l_*.cc clua.cc luadgn.cc")
    natives: dict[str, list[str]] = {}
    pattern = r"luaL_[rR]eg\s+([a-z]+)\w*?_[cd]?lib\s*\[\s*\]\s*=\s*\{(.*?)\}\s*;"
    for prefix, entries in re.findall(pattern, code.text, re.DOTALL):
        natives.setdefault(_MODULES.get(prefix, prefix), []).extend(strings(entries))
    return natives


def read_natives_in_use(files: SourceFiles) -> dict[str, list[str]]:
    """What an install's own library calls without defining it must be native there."""
    library = re.sub("--.*", "", files.text(f"dat/{files.folder.library}/*.lua"))
    called = set(re.findall(r"(?<![\w.])(dgn|crawl|you|feat)\.(\w+)\s*\(", library))
    defined = re.findall(r"function\s+(\w+)\.(\w+)|(\w+)\.(\w+)\s*=(?!=)", library)
    natives: dict[str, list[str]] = {}
    for module, name in sorted(called - {(a or c, b or d) for a, b, c, d in defined}):
        natives.setdefault(module, []).append(name)
    return natives


def read_tags(files: SourceFiles) -> list[str]:
    """Words that the game may use as tags. One that starts or ends with `_` is part of a tag."""
    calls = " ".join(_TAG_CALL.findall(files.text(_TAG_USERS)))
    words = set(re.findall(r"\w+", " ".join(strings(calls)).replace("%s", " ").replace("%d", " ")))
    library = (files.folder.dat / files.folder.library).rglob("*.lua")
    for text in [*map(read_text, library), *map(read_text, files.folder.des_files())]:
        for line in re.findall(r"(?:_tag|_flags|tag\s*=|subvault)[^\n\"']*[\"'].*", text):
            words.update(re.findall(r"\w+", " ".join(re.findall(r"[\"']([^\"']*)[\"']", line))))
    return sorted(word for word in words if len(word.strip("_")) > 2)


_TAG_USERS = (
    "dungeon.cc dgn-*.cc maps.cc mapdef.cc abyss.cc mon-place.cc ng-*.cc l-dgn*.cc l_dgn*.cc"
    " luadgn.cc files.cc stairs.cc god*.cc spl-*.cc"
)
