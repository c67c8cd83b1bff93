"""Where levdes keeps and finds its files."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def cache_dir() -> Path:
    return platformdirs.user_cache_path("levdes", appauthor=False)


def config_dir() -> Path:
    return platformdirs.user_config_path("levdes", appauthor=False)


def state_dir() -> Path:
    return platformdirs.user_state_path("levdes", appauthor=False)


def shipped(folder: str) -> Path:
    """`themes` or `examples`: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder
