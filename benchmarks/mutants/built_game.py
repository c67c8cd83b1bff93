"""Asks a built Crawl whether it loads and rolls some files, many to one start of the game."""

import json
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

_MARK = "@mutants "
_ROLLS = 10
_SECONDS_FOR_A_START = 600


class BuiltGame:
    """Runs the binary of a checkout on a tree of links, so that the checkout is not written to."""

    def __init__(self, source: Path, scratch: Path) -> None:
        self._binary, self._root = source / "crawl", scratch
        self._des = scratch / "data" / "dat" / "des"
        self._own = sorted(
            path.relative_to(source / "dat" / "des").as_posix()
            for path in (source / "dat" / "des").rglob("*.des")
        )
        for folder in ("des", "dlua"):
            target = self._des.with_name(folder)
            shutil.copytree(source / "dat" / folder, target, copy_function=_link)
        for entry in (source / "dat").iterdir():
            if not self._des.with_name(entry.name).exists():
                _link(entry, self._des.with_name(entry.name))
        _link(source.parent / "docs", scratch / "data" / "docs")
        (scratch / "home").mkdir()
        self._write_script("sanity", "")  # it wants the branches' ends, which loading leaves out
        self.starts = 0
        # The game compiles its own maps only when it is not testing.
        self._write_script("loadmaps", "\n".join([*map(_loading, self._own), _saying("done")]))
        self._start()

    def errors(self, texts: Mapping[str, str], places: Mapping[str, str]) -> dict[str, str]:
        """What the game says of each file that it refuses, or whose map raises an error.

        Each text holds the map of its name, which is rolled at its first place and the one given.
        """
        for name, text in texts.items():
            (self._des / f"{name}.des").write_text(text, encoding="utf-8")
        refused = self._load(list(texts))
        return refused | self._roll([name for name in texts if name not in refused], places)

    def _load(self, names: Sequence[str]) -> dict[str, str]:
        """The game ends at its first error, so it is started again on the files after that one."""
        refused = {}
        while names:
            steps = (f"{_saying(name)} {_loading(f'{name}.des')}" for name in names)
            self._write_script("loadmaps", "\n".join([*steps, _saying("done")]))
            last, said = self._start()[-1]
            if last == "done":
                break
            refused[last] = f"on loading: {said}"
            names = names[names.index(last) + 1 :]
        return refused

    def _roll(self, names: Sequence[str], places: Mapping[str, str]) -> dict[str, str]:
        failed = {}
        while names:
            tasks = ([name, places[name]] if name in places else [name] for name in names)
            table = ", ".join("{" + json.dumps(task)[1:-1] + "}" for task in tasks)
            # A new name each time, as the game tells the age of a cached file only to the second.
            driver = f"roll_{self.starts}.des"
            script = Path(__file__).with_name("roll.lua").read_text(encoding="utf-8")
            lua = f"local ROLLS, TASKS = {_ROLLS}, {{ {table} }}\n{script}"
            (self._des / driver).write_text(f"{{{{\n{lua}}}}}\n", encoding="utf-8")
            files = [*self._own, *(f"{name}.des" for name in names), driver]
            self._write_script("loadmaps", "\n".join(map(_loading, files)))
            reports = self._start("-test")  # which makes crawl.game_started() true
            last = reports[-1][0]
            for name, said in reports:
                if name != "done" and (name == last or re.search(r"(?i)\berror\b", said)):
                    failed[name] = f"on rolling: {said}"
            names = [] if last == "done" else names[names.index(last) + 1 :]
        return failed

    def _write_script(self, name: str, text: str) -> None:
        path = self._des.with_name("dlua") / f"{name}.lua"
        path.unlink(missing_ok=True)  # else the text would go through the link
        path.write_text(text + "\n", encoding="utf-8")

    def _start(self, *flags: str) -> list[tuple[str, str]]:
        """Each mark that the game printed, with what it said before the next."""
        self.starts += 1
        done = subprocess.run(
            [self._binary, "-no-gdb", "-dir", "data", "-builddb", *flags],
            cwd=self._root,
            env={"HOME": str(self._root / "home"), "TERM": "dumb", "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_SECONDS_FOR_A_START,
        )
        before, *marked = done.stdout.decode(errors="replace").split(_MARK)
        if not marked:
            raise SystemExit(f"The game did not start: {before[-500:]}")
        parts = (text.partition("\n") for text in marked)
        return [(name.strip(), " ".join(said.split())[:300]) for name, _, said in parts]


def _saying(mark: str) -> str:
    return f'crawl.stderr("{_MARK}{mark}")'


def _loading(file: str) -> str:
    return f'dgn.load_des_file("des/{file}")'


def _link(source: Path | str, target: Path | str) -> None:
    Path(target).symlink_to(source)
