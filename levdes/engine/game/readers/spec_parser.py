"""The words that a checkout's map parser takes, from the strings in its source."""

import re
from collections.abc import Mapping

from levdes.engine.game.readers.source_files import SourceFiles
from levdes.engine.versions.spec_traits import HABITS, Section

_OWNERS: Mapping[Section, str] = {
    "monster": "mons_list::",
    "item": "item_list::",
    "feature": "keyed_mapspec::parse_",
}
_FUNCTION = r"^(\w[^\n;(]*)\([^;{]*\n\{(.*?)^\}"
_NOISE = r'("(?:[^"\\\n]|\\.)*")|/\*.*?\*/|//[^\n]*'
_TAKEN = r'strip_(?:\w+_)?tag\w*\(\s*\w+,\s*(?:"([^" ]+)"|(\w+)_KEY)'


def read_spec_words(files: SourceFiles) -> dict[str, list[str]]:
    text = files.text("mapdef.cc")
    code = re.sub(_NOISE, lambda match: match[1] or "", text, flags=re.DOTALL)
    functions = re.findall(_FUNCTION, code, re.DOTALL | re.MULTILINE)
    found = {}
    for section, owner in _OWNERS.items():
        body = "".join(body for name, body in functions if re.search(owner, name))
        if modifiers := _modifiers(body):
            found[f"{section} modifiers"] = sorted(modifiers)
            found[f"{section} phrases"] = sorted(set(re.findall(r'"([^"\n]*)"', body)))
            if acquiring := re.search(r'(?s)"acquire".*?parse_random_by_class', body):
                found["unacquired"] = sorted(modifiers - _modifiers(body[: acquiring.end()]))
    if found:
        found["habits"] = [habit for habit, (_, sign) in HABITS.items() if re.search(sign, code)]
    return found


def _modifiers(code: str) -> set[str]:
    return {word or key.lower() for word, key in re.findall(_TAKEN, code)}
