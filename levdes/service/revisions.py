"""The two versions of some files that `diff` compares, from git or from two paths."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.locations import files_under, is_vault_name
from levdes.core.overlay import FileOverlay
from levdes.engine.syntax.decoding import SIZE_LIMIT
from levdes.service.git import Repository

_OF_MAPS = ("*.des", "*.lua")
_OF_THE_PROGRAM = ("*.cc", "*.h", "*.yaml")


@dataclass(frozen=True)
class Revisions:
    """Each version is the files on disk, with an overlay. So both are read with one game."""

    changed: tuple[Path, ...]
    """The real paths of the .des and .lua files that differ."""
    old: FileOverlay
    new: FileOverlay
    old_label: str
    new_label: str
    program_differs: bool = False
    """Whether the game's source on disk, which has its names, is not that of both versions."""
    old_paths: Mapping[Path, Path] = field(default_factory=dict)
    """Where an old file really is, if not where the new one is."""


def between_paths(old: Path, new: Path) -> Revisions:
    """The old files stand where the new ones are."""
    for path in old, new:
        if not os.path.exists(path):
            raise InputError(f"there is no file or folder {path}")
    if old.is_dir() != new.is_dir():
        raise InputError(
            f"compare two files or two folders; only one of {old} and {new} is a folder"
        )
    home = Path(os.path.realpath(new))
    if not new.is_dir():
        # A pipe can be read only once, so its bytes go into the overlay.
        home = home if new.is_file() else Path.cwd() / new.name
        before, after = FileOverlay({home: _read(old)}), FileOverlay({home: _read(new)})
        return Revisions((home,), before, after, str(old), str(new), old_paths={home: old})
    was, now = (
        {home / path.relative_to(folder): path for path in files_under(folder, _is_source)}
        for folder in (old, new)
    )
    if not was and not now:
        raise InputError(f"neither {old} nor {new} holds any .des files")
    texts = {path: _read(was[path]) if path in was else None for path in sorted({*was, *now})}
    differ = {p: text for p, text in texts.items() if p not in now or text != _read(now[p])}
    return Revisions(
        tuple(differ), FileOverlay(differ), FileOverlay(), str(old), str(new), old_paths=was
    )


def in_git(since: str, paths: Sequence[Path]) -> Revisions:
    """`since` is a revision, to compare with the files on disk, or `A..B`, or `A...B`."""
    repository = Repository.around(paths[0] if paths else Path())
    within = [repository.inside(path) for path in paths]
    first, dots, last = since.partition("..." if "..." in since else "..")
    start, end = repository.commit(first or "HEAD"), dots and repository.commit(last or "HEAD")
    if dots == "...":
        start = repository.merge_base(start, end)
    old = repository.overlay_at(start, _OF_MAPS)
    new = repository.overlay_at(end, _OF_MAPS) if end else FileOverlay()
    for path, real in zip(paths, within, strict=True):
        known = (p for overlay in (old, new) for p in overlay.files)
        if not real.exists() and not any(each.is_relative_to(real) for each in known):
            raise InputError(f"there is no file or folder {path}, now or at {since}")
    changed = (p for p in sorted({*old.files, *new.files}) if old.stamp(p) != new.stamp(p))
    return Revisions(
        tuple(p for p in changed if not within or any(map(p.is_relative_to, within))),
        old,
        new,
        first or "HEAD",
        (last or "HEAD") if end else "the files on disk",
        any(repository.differs(commit, _OF_THE_PROGRAM) for commit in (start, end) if commit),
    )


def _is_source(name: str) -> bool:
    return is_vault_name(name) or name.endswith(".lua")


def _read(path: Path) -> bytes:
    try:
        return FileOverlay().read(path, SIZE_LIMIT + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
