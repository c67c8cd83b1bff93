"""Asks git what files held at a revision. It changes nothing in the repository."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.overlay import FileOverlay

_RAW_ENTRY = re.compile(rb":(\d{6}) \d{6} ([0-9a-f]{40,64}) [0-9a-f]{40,64} [A-Z]\d*\0([^\0]+)\0")
_BLOB_HEADING = re.compile(rb"[0-9a-f]{40,64} blob (\d{1,12})\n")


def read_raw_diff(output: bytes) -> Iterator[tuple[str, str | None]]:
    """From `git diff --raw -z`: each path with its old blob; None where it was no plain file."""
    at = 0
    while at < len(output):
        if not (entry := _RAW_ENTRY.match(output, at)):
            raise InputError("git's list of changed files is not as levdes expects")
        mode, blob, path = entry.groups()
        if not mode.startswith((b"12", b"16")):  # links and submodules hold no text
            yield os.fsdecode(path), blob.decode() if mode.startswith(b"10") else None
        at = entry.end()


def read_blobs(output: bytes, count: int) -> Iterator[bytes]:
    """From `git cat-file --batch`."""
    at = 0
    for _ in range(count):
        heading = _BLOB_HEADING.match(output, at)
        at = heading.end() + int(heading[1]) + 1 if heading else 0
        if not heading or output[at - 1 : at] != b"\n":
            raise InputError("git could not give a file's old text; is this a partial clone?")
        yield output[heading.end() : at - 1]


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def around(cls, path: Path) -> "Repository":
        real = Path(os.path.realpath(path))
        folder = next(each for each in (real, *real.parents) if each.is_dir())
        done = _git(folder, "rev-parse", "--show-toplevel")
        if done.returncode and b"not a git repository" not in done.stderr:
            raise InputError(f"git: {_complaint(done)}")
        if done.returncode:
            raise InputError(f"{folder} is not in a git checkout, so there is no old version")
        return cls(Path(os.path.realpath(os.fsdecode(done.stdout.rstrip(b"\r\n")))))

    def inside(self, path: Path) -> Path:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            raise InputError(f"{path} is outside the git checkout {self.root}")
        return real

    def commit(self, revision: str) -> str:
        if not revision.startswith("-") and "\0" not in revision:
            done = _git(self.root, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
            if re.fullmatch(rb"[0-9a-f]+", commit := done.stdout.strip()):
                return commit.decode()
        advice = "it has no commits yet" if revision == "HEAD" else "a shallow clone may lack it"
        raise InputError(f"git knows no revision '{revision}' in {self.root}; {advice}")

    def merge_base(self, first: str, second: str) -> str:
        done = _git(self.root, "merge-base", first, second)
        if done.returncode:
            raise InputError("the two revisions have no common commit; a shallow clone may lack it")
        return done.stdout.decode().strip()

    def differs(self, commit: str, patterns: Sequence[str]) -> bool:
        return bool(self._changes(commit, patterns))

    def overlay_at(self, commit: str, patterns: Sequence[str]) -> FileOverlay:
        """What turns the matching files on disk into those of a commit."""
        untracked = self._ask("ls-files", "-z", "--others", "--exclude-standard", *_specs(patterns))
        blobs: dict[str, str | None] = dict.fromkeys(map(os.fsdecode, untracked.split(b"\0")[:-1]))
        blobs.update(read_raw_diff(self._changes(commit, patterns)))
        wanted = [blob for blob in blobs.values() if blob]
        output = self._ask("cat-file", "--batch", given="".join(f"{b}\n" for b in wanted).encode())
        texts = dict(zip(wanted, read_blobs(output, len(wanted)), strict=True))
        return FileOverlay(
            {self.root / p: texts[blob] if blob else None for p, blob in blobs.items()}
        )

    def _changes(self, commit: str, patterns: Sequence[str]) -> bytes:
        flags = "--raw", "-z", "--no-renames", "--no-abbrev", "--no-ext-diff", "--no-relative"
        return self._ask("diff", *flags, "--ignore-submodules", commit, *_specs(patterns))

    def _ask(self, *words: str, given: bytes = b"") -> bytes:
        done = _git(self.root, *words, given=given)
        if done.returncode:
            raise InputError(f"git {words[0]}: {_complaint(done)}")
        return done.stdout


def _specs(patterns: Sequence[str]) -> list[str]:
    return ["--", *(f":(icase){pattern}" for pattern in patterns)]


def _git(folder: Path, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # A hook inherits its caller's GIT_LITERAL_PATHSPECS, with which `*.des` would match nothing.
    environment = {name: it for name, it in os.environ.items() if not name.endswith("_PATHSPECS")}
    environment |= {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0"}
    try:
        return subprocess.run(
            ["git", *words], cwd=folder, input=given, capture_output=True, env=environment
        )
    except FileNotFoundError:
        raise InputError("git is not installed, so there is no old version") from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
