"""A record of known findings, so that only new ones fail a build.

Version 2 has an entry for each fault. Version 1 only counted them by file, map and rule; its
entries are still read, and are kept until their map is recorded again.
"""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.engine.checks.fault_identity import Identity, identity_of, pair_up
from levdes.engine.syntax.des_file import DesFile

VERSION = 2
Group = tuple[str, str, str]
"""File (relative to the baseline), map (empty for the file as a whole) and rule."""


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self._path = path
        self._relative = cache(self._relative_path)
        self._counted = Counter[Group]()
        self._faults: dict[Group, list[Identity]] = defaultdict(list)
        if path.exists() or not may_be_new:
            self._read()

    def new_among(self, findings: Sequence[Finding], files: Mapping[str, DesFile]) -> list[Finding]:
        """`files` holds the checked files, by the names that the findings give them."""
        groups: dict[Group, list[int]] = defaultdict(list)
        for index, finding in enumerate(findings):
            groups[self._group(finding)].append(index)
        new: list[int] = []
        for group, indices in groups.items():
            found = [identity_of(findings[n], files.get(findings[n].file)) for n in indices]
            known = pair_up(found, self._faults.get(group, ()))
            new += [n for at, n in enumerate(indices) if at not in known][self._counted[group] :]
        return [findings[index] for index in sorted(new)]

    def update(
        self,
        findings: Iterable[Finding],
        files: Mapping[str, DesFile],
        checked: Iterable[str],
        maps: Collection[str],
    ) -> None:
        """Record the findings of the checked files (these maps only, if any), keeping the rest."""
        fresh: dict[Group, list[Identity]] = defaultdict(list)
        for finding in findings:
            fresh[self._group(finding)].append(identity_of(finding, files.get(finding.file)))
        paths = set(map(self._relative, checked))
        for group in [*self._counted, *self._faults]:
            file, name, _ = group
            if group in fresh or (file in paths and (not maps or not name or name in maps)):
                self._counted.pop(group, None)
                self._faults.pop(group, None)
        self._faults |= fresh
        self._write()

    def _group(self, finding: Finding) -> Group:
        return self._relative(finding.file), finding.map or "", finding.rule

    def _relative_path(self, file: str) -> str:
        path = Path(file).resolve()
        try:
            return Path(os.path.relpath(path, self._path.resolve().parent)).as_posix()
        except ValueError:  # on another Windows drive
            return path.as_posix()

    def _read(self) -> None:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["version"] not in (1, VERSION):
                raise InputError(f"{self._path}: this baseline needs another release of levdes")
            for entry in stored["findings"]:
                group = str(entry["file"]), str(entry["map"]), str(entry["rule"])
                if "fault" in entry:
                    self._faults[group].append(_read_fault(entry))
                else:
                    self._counted[group] = max(int(entry["count"]), 0)
        except FileNotFoundError:
            raise InputError(f"{self._path}: no such file; --update-baseline makes it") from None
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None
        except json.JSONDecodeError as error:
            raise InputError(f"{self._path}:{error.lineno}: not a baseline: {error.msg}") from None
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            raise InputError(f"{self._path}: not a baseline that levdes wrote") from None

    def _entries(self) -> Iterator[dict[str, object]]:
        for group in sorted({*self._counted, *self._faults}):
            where = dict(zip(("file", "map", "rule"), group, strict=True))
            if self._counted[group]:
                yield {**where, "count": self._counted[group]}
            faults = map(_fault_entry, self._faults.get(group, ()))
            yield from ({**where, **fault} for fault in sorted(faults, key=str))

    def _write(self) -> None:
        # An entry to a line, so that the file merges and reviews well.
        entries = ",\n".join(map(json.dumps, self._entries()))
        target = self._path.resolve()
        scratch = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            scratch.write_text(f'{{"version": {VERSION}, "findings": [\n{entries}\n]}}\n', "utf-8")
            scratch.replace(target)
        except OSError as error:
            scratch.unlink(missing_ok=True)
            raise InputError(f"{self._path}: cannot write it: {error.strerror}") from None


def _fault_entry(fault: Identity) -> dict[str, object]:
    entry = {
        "fault": fault.gist,
        "text": fault.text,
        "cells": " ".join(f"{x},{y}" for x, y in sorted(fault.cells)),
        "by_chance": fault.by_chance,
        "drawing": fault.drawing,
    }
    return {key: value for key, value in entry.items() if value or key == "fault"}


def _read_fault(entry: Mapping[str, Any]) -> Identity:
    pairs = (cell.split(",") for cell in str(entry.get("cells", "")).split())
    return Identity(
        rule=str(entry["rule"]),
        gist=str(entry["fault"]),
        text=str(entry.get("text", "")),
        cells=frozenset((int(x), int(y)) for x, y in pairs),
        by_chance=bool(entry.get("by_chance")),
        drawing=str(entry.get("drawing", "")),
    )
