"""A record of known findings, so that only new ones fail a build.

Findings are counted by file, map and rule. Lines, seeds and wording change with every edit.
"""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from levdes.errors import InputError
from levdes.findings import Finding

VERSION = 1
Entry = tuple[str, str, str]
"""File (relative to the baseline), map (empty for the file as a whole) and rule."""


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self._path = path
        self._known = Counter[Entry]() if may_be_new and not path.exists() else self._read()

    def new_among(self, findings: Iterable[Finding]) -> list[Finding]:
        left, new = self._known.copy(), []
        for finding in findings:
            entry = self._entry(finding)
            left[entry] -= 1
            if left[entry] < 0:
                new.append(finding)
        return new

    def update(
        self, findings: Iterable[Finding], files: Iterable[str], maps: Collection[str]
    ) -> None:
        """Record the findings of these files (these maps only, if any), keeping the others'."""
        checked = {self._relative(file) for file in files}
        for file, name, rule in list(self._known):
            if file in checked and (not maps or not name or name in maps):
                del self._known[file, name, rule]
        self._known |= Counter(map(self._entry, findings))
        self._write()

    def _entry(self, finding: Finding) -> Entry:
        return self._relative(finding.file), finding.map or "", finding.rule

    def _relative(self, file: str) -> str:
        path = Path(file).resolve()
        try:
            return Path(os.path.relpath(path, self._path.resolve().parent)).as_posix()
        except ValueError:  # on another Windows drive
            return path.as_posix()

    def _read(self) -> Counter[Entry]:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["version"] != VERSION:
                raise InputError(f"{self._path}: this baseline needs another release of levdes")
            return Counter(
                {
                    (str(entry["file"]), str(entry["map"]), str(entry["rule"])): int(entry["count"])
                    for entry in stored["findings"]
                }
            )
        except FileNotFoundError:
            raise InputError(f"{self._path}: no such file; --update-baseline makes it") from None
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None
        except json.JSONDecodeError as error:
            raise InputError(f"{self._path}:{error.lineno}: not a baseline: {error.msg}") from None
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            raise InputError(f"{self._path}: not a baseline that levdes wrote") from None

    def _write(self) -> None:
        # An entry to a line, so that the file merges and reviews well.
        entries = ",\n".join(
            json.dumps({"file": file, "map": name, "rule": rule, "count": count})
            for (file, name, rule), count in sorted(self._known.items())
        )
        target = self._path.resolve()
        scratch = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            scratch.write_text(f'{{"version": {VERSION}, "findings": [\n{entries}\n]}}\n', "utf-8")
            scratch.replace(target)
        except OSError as error:
            scratch.unlink(missing_ok=True)
            raise InputError(f"{self._path}: cannot write it: {error.strerror}") from None
