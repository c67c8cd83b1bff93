"""Which keys run which action, once the user's changes are applied."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from textual.keys import REPLACED_KEYS, Keys, key_to_character

from levdes.settings.action import ActionGroup
from levdes.settings.actions import ACTIONS, GALLERY, PREVIEW, SECTIONS, WALK
from levdes.settings.key_names import key_that_types

_MODIFIED = re.compile(r"((?:(?:ctrl|alt|shift|super)\+)*)(.+)", re.DOTALL | re.IGNORECASE)
_NAMED = {key.value for key in Keys if key.value.isalnum()}
_SHORT = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_SENT_AS = {"ctrl+slash": "ctrl+underscore", "ctrl+space": "ctrl+@", "ctrl+at": "ctrl+@"}
_TYPED_AS = {"ctrl+underscore": "Ctrl+/", "ctrl+@": "Ctrl+Space"}


@dataclass(frozen=True)
class Keymap:
    changed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def keys(self, action: str) -> tuple[str, ...]:
        default = tuple(key for key in ACTIONS[action].keys.split(",") if key)
        return self.changed.get(action, default)

    def labels(self, action: str) -> list[str]:
        """An action's keys, as a user would write them."""
        return [key_label(key) for key in self.keys(action)]

    def label(self, action: str) -> str:
        return " ".join(self.labels(action))

    def short_label(self, action: str) -> str:
        """The first key, in few letters."""
        keys = self.keys(action)
        return key_label(keys[0]).replace("Ctrl+", "^") if keys else ""

    def clash(self, action: str) -> tuple[str, str] | None:
        """A key of this action, and another action that has it in the same part of the screen."""
        for rival in _rivals(action):
            if shared := set(self.keys(action)) & set(self.keys(rival)):
                return min(shared), rival
        return None


def section_of(action: str) -> ActionGroup:
    return next(section for section in SECTIONS if ACTIONS[action] in section.actions)


def reaches_the_source(action: str) -> bool:
    """Whether an action's keys work while text is being typed."""
    return section_of(action) not in (PREVIEW, GALLERY, *WALK)


def types_text(key: str) -> bool:
    character = _character(key)
    return bool(character and character.isprintable())


def as_typed(key: str) -> str:
    """The character that a key types, or else its name."""
    return (types_text(key) and _character(key)) or key


def _character(key: str) -> str | None:
    return key_to_character(REPLACED_KEYS.get(key, key))


def _around(section: ActionGroup | None) -> Iterator[ActionGroup]:
    while section:
        yield section
        section = section.within


def _rivals(action: str) -> Iterator[str]:
    own = section_of(action)
    yield from (other for section in _around(own) for other in section.borrowed)
    for section in SECTIONS:
        lent = any(action in outer.borrowed for outer in _around(section))
        if lent or section in _around(own) or own in _around(section):
            yield from (other.id for other in section.actions if other.id != action)


def key_name(written: str) -> str | None:
    """Textual's name for a key as a user wrote it, or None if there is no such key."""
    match = _MODIFIED.fullmatch(written.strip())
    if not match:
        return None
    modifiers, key = match[1].lower(), match[2]
    if len(key) == 1 and key.isprintable():
        key = key_that_types(key.lower() if "ctrl" in modifiers else key)
    else:
        key = key.lower()
        key = next((long for long, short in _SHORT.items() if short.lower() == key), key)
        if key not in _NAMED and not _character(key):
            return None
    name = "".join(f"{word}+" for word in sorted(set(modifiers.split("+")) - {""})) + key
    return _SENT_AS.get(name, name)


def key_label(name: str) -> str:
    if name in _TYPED_AS:
        return _TYPED_AS[name]
    *modifiers, key = name.split("+")
    shown = _SHORT.get(key, key.capitalize()) if key in _NAMED else _character(key) or key
    if "ctrl" in modifiers and len(shown) == 1:
        shown = shown.upper()
    return "+".join([*map(str.capitalize, modifiers), shown])
