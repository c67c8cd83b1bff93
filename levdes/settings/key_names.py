"""Textual's name for the key that types a character. Its own function for this is private."""

import unicodedata

from textual.keys import KEY_NAME_REPLACEMENTS


def key_that_types(character: str) -> str:
    if character.isalnum():
        return character
    name = unicodedata.name(character, character).lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)
