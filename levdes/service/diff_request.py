"""What `diff` is asked to compare, and how."""

from dataclasses import dataclass

from levdes.engine.checks.settings import Settings
from levdes.service.revisions import Revisions


@dataclass(frozen=True, slots=True)
class DiffRequest:
    revisions: Revisions
    settings: Settings
    game: str | None = None
    era: str | None = None
    maps: tuple[str, ...] = ()
    """Names or globs; empty for all."""
    tiles: bool = False
    """Whether to draw the rolls in the game's tiles too."""
    jobs: int = 1
