"""The user's config.toml. Whatever is wrong in it is named by its line, and left at its default."""

from dataclasses import dataclass, field

from levdes.core.errors import InputError, did_you_mean
from levdes.core.toml_file import TomlFile, config_file
from levdes.engine.game.finder import configured_game
from levdes.settings.actions import ACTIONS
from levdes.settings.keymap import Keymap, key_label, key_name, reaches_the_source, types_text
from levdes.settings.themes import DEFAULT, Theme, load_theme, shipped_theme

_KINDS = {
    "game": str,
    "theme": str,
    "ascii": bool,
    "unicode_glyphs": bool,
    "hints": bool,
    "keys": dict,
}
_KIND_NAMES = {str: "text in quotes", bool: "true or false", dict: "a table, [keys]"}


@dataclass(frozen=True)
class Config:
    """`game` is not here: the engine reads it, since every command needs it."""

    theme: Theme = field(default_factory=shipped_theme)
    theme_chosen: bool = False
    keymap: Keymap = field(default_factory=Keymap)
    ascii: bool = False
    unicode_glyphs: bool = False
    hints: bool = True
    faults: tuple[str, ...] = ()


def read_config() -> Config:
    try:
        file = config_file()
    except (InputError, OSError) as error:
        return Config(faults=(str(error),))
    faults = file.unknown_keys(set(_KINDS))
    values = {}
    for key, kind in _KINDS.items():
        if isinstance(file.values.get(key), kind):
            values[key] = file.values[key]
        elif key in file.values:
            faults.append(file.fault(key, f"{key} must be {_KIND_NAMES[kind]}"))
    try:
        if "game" in values:
            configured_game(file)
    except InputError as error:
        faults.append(str(error))
    return Config(
        theme=_theme(file, values.get("theme", DEFAULT), faults),
        theme_chosen="theme" in values,
        keymap=_keymap(file, values.get("keys", {}), faults),
        ascii=values.get("ascii", False),
        unicode_glyphs=values.get("unicode_glyphs", False),
        hints=values.get("hints", True),
        faults=tuple(faults),
    )


def _theme(file: TomlFile, name: str, faults: list[str]) -> Theme:
    try:
        return load_theme(name)
    except InputError as error:
        faults.append(file.fault("theme", str(error)) if file.text else str(error))
        return shipped_theme()


def _keymap(file: TomlFile, table: dict[str, object], faults: list[str]) -> Keymap:
    changed = {}
    for action, value in table.items():
        try:
            changed[action] = _keys(action, value)
        except InputError as error:
            faults.append(file.fault(action, str(error), "keys"))
    chosen = set(changed)
    # Giving an action its default back can make a new clash, so look until there is none.
    while clashes := [
        (a, clash) for a in changed if a in chosen and (clash := Keymap(changed).clash(a))
    ]:
        action, (key, rival) = clashes[-1]
        if ACTIONS[rival].gives_way and rival not in chosen:
            changed[rival] = tuple(other for other in Keymap(changed).keys(rival) if other != key)
            continue
        message = f"{key_label(key)} is already the key of {rival}; give that another key too"
        faults.append(file.fault(action, message, "keys"))
        del changed[action]
        chosen.remove(action)
    return Keymap(changed)


def _keys(action: str, value: object) -> tuple[str, ...]:
    if action not in ACTIONS:
        raise InputError(f"unknown action '{action}'{did_you_mean(action, ACTIONS)}")
    names = []
    for written in value if isinstance(value, list) else [value]:
        name = key_name(written) if isinstance(written, str) else None
        if name is None:
            raise InputError(f'{written!r} is not a key; write it like "ctrl+r" or "f5"')
        if types_text(name) and reaches_the_source(action):
            raise InputError(f"'{written}' could no longer be typed; add ctrl+")
        names.append(name)
    return tuple(names)
