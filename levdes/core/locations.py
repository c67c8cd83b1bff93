"""Where levdes keeps and finds its files, and finds the user's."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

STDIN = "<stdin>"
"""The file name of text that was piped in."""
_PACKAGE = Path(__file__).parent.parent
_RESULTS = "LEVDES_RESULTS_FOLDER"
"""In the environment, where workers find it too."""


def cache_dir() -> Path:
    return _user_dir("XDG_CACHE_HOME", platformdirs.user_cache_path)


def results_dir() -> Path:
    """For the results of `check`, and the index of what maps hold."""
    return Path(os.environ[_RESULTS]) if _RESULTS in os.environ else cache_dir()


@contextmanager
def no_kept_results() -> Iterator[None]:
    """Meanwhile results go to a folder of their own, which starts empty and is then deleted."""
    with TemporaryDirectory(prefix="levdes-", ignore_cleanup_errors=True) as folder:
        os.environ[_RESULTS] = folder
        try:
            yield
        finally:
            del os.environ[_RESULTS]


def config_dir() -> Path:
    return _user_dir("XDG_CONFIG_HOME", platformdirs.user_config_path)


def state_dir() -> Path:
    return _user_dir("XDG_STATE_HOME", platformdirs.user_state_path)


def _user_dir(variable: str, usual: Callable[..., Path]) -> Path:
    """The variable counts on every system, so that tests never touch a user's drafts."""
    chosen = os.environ.get(variable, "")
    return Path(chosen, "levdes") if os.path.isabs(chosen) else usual("levdes", appauthor=False)


def shipped(folder: str) -> Path:
    """`themes` or `examples`: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def is_vault_name(name: str) -> bool:
    return name.lower().endswith(".des")


def vaults_in(folder: Path) -> Iterator[Path]:
    _, _, names = next(os.walk(folder), ("", [], []))
    return _files(folder, names, is_vault_name)


def files_under(folder: Path, wanted: Callable[[str], bool] = is_vault_name) -> Iterator[Path]:
    """At any depth. Hidden folders, such as `.git` and `.venv`, are not the user's work."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from _files(Path(parent), names, wanted)


def _files(folder: Path, names: list[str], wanted: Callable[[str], bool]) -> Iterator[Path]:
    paths = (folder / name for name in sorted(names) if wanted(name) and not name.startswith("."))
    return (path for path in paths if os.path.isfile(path))
