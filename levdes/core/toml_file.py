"""Reads the TOML files that users write, and says on which line a fault lies."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levdes.core.errors import InputError, did_you_mean
from levdes.core.locations import config_dir

FORMAT_VERSION = 1
_MOST_BYTES = 1 << 20
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_TABLE = re.compile(r"""\s*\[\s*["']?([^]"']*?)["']?\s*]""")


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str
    values: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        import tomllib  # slow to import, and most users have no configuration

        text = _read_text(path)
        try:
            file = cls(path, text, tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            at = _POSITION.search(str(error))
            line = at[1] if at and at[1] else text.rstrip().count("\n") + 1
            raise InputError(f"{path}:{line}: {_POSITION.sub('', str(error))}") from None
        except (RecursionError, ValueError):
            raise InputError(f"{path}:1: a value is too long or nested too deeply") from None
        if file.values.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise InputError(file.fault("version", f"this levdes reads version {FORMAT_VERSION}"))
        return file

    def fault(self, key: str, message: str, table: str = "") -> str:
        return f"{self.path}:{self._line_of(key, table)}: {message}"

    def unknown_keys(self, known: set[str]) -> list[str]:
        return [
            self.fault(key, f"unknown setting '{key}'{did_you_mean(key, known)}")
            for key in self.values
            if key not in known and key != "version"
        ]

    def _line_of(self, key: str, table: str) -> int:
        """tomllib keeps no positions, so look for the key under its table's heading."""
        assignment = re.compile(rf"""(?:^|[\s{{,.])["']?{re.escape(key)}["']?\s*[=.]""")
        current, elsewhere = "", 0
        for number, line in enumerate(self.text.split("\n"), 1):
            if heading := _TABLE.match(line):
                current = heading[1]
                if current == key:
                    return number
            elif not line.lstrip().startswith("#") and assignment.search(line):
                if current == table:
                    return number
                elsewhere = elsewhere or number
        return elsewhere or 1


def config_file() -> TomlFile:
    """The user's config.toml; empty if there is none."""
    path = config_dir() / "config.toml"
    is_there = os.path.isfile(path) or os.path.isdir(path)  # reading a pipe would never end
    return TomlFile.read(path) if is_there else TomlFile(path, "", {})


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise InputError(f"{path}: larger than the limit of 1 MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8, which TOML requires") from None
