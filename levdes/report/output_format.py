"""What an output format is: for each use case that it serves, a function from result to text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from levdes.pictures.png_file import Png
    from levdes.service.check import CheckResult
    from levdes.service.diff_result import DiffResult
    from levdes.service.find import Found
    from levdes.service.mapstat_result import MapstatResult
    from levdes.service.placement import PlacementResult
    from levdes.service.render import Rendered, RenderOutcome
    from levdes.service.stats import StatsResult


@dataclass(frozen=True, slots=True)
class OutputStyle:
    colour: bool = False
    replay_flags: tuple[str, ...] = ()
    """What a command that replays a finding needs to get the same game."""
    width: int = 100


class RollWriter(Protocol):
    def __call__(self, rendered: Rendered, style: OutputStyle) -> str: ...


@dataclass(frozen=True, kw_only=True)
class OutputFormat:
    name: str
    render: RollWriter | None = None
    """For one roll. It runs in the worker, where the game is."""
    join_rolls: Callable[[list[RenderOutcome[str]]], str] | None = None
    """Without it, each roll is printed as it comes, and each failure goes to standard error."""
    picture: Callable[[Rendered], Png] | None = None
    """In place of `render`, for a format that makes a file of each roll."""
    stats: Callable[[StatsResult], str] | None = None
    check: Callable[[CheckResult, OutputStyle], str] | None = None
    find: Callable[[Found], str] | None = None
    mapstat: Callable[[MapstatResult], str] | None = None
    placement: Callable[[PlacementResult], str] | None = None
    """For `mapstat --build`."""
    diff: Callable[[DiffResult, OutputStyle], str] | None = None
    wants_tiles: bool = False
    """Whether `diff` is to draw its rolls in the game's tiles."""
