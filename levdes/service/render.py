"""Rolls of maps, alone or in a level, to be looked at."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from levdes.core.dice import Dice, Seed
from levdes.process.worker import Stopped, Worker, progress
from levdes.service.indexing import start_indexing
from levdes.service.level_makers import makes_a_level
from levdes.service.map_choice import MapChoice, caveats, located, stopped_in, unused_assumptions
from levdes.service.workspace import WORKSPACE, Workspace

if TYPE_CHECKING:
    from levdes.engine.game.game import Game
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller
    from levdes.engine.roll.questions import Asked
    from levdes.engine.roll.result import Roll
    from levdes.engine.state.level import Level
    from levdes.pictures.picture import Picture

T = TypeVar("T")

_OF_ONE_ROLL = ("game", "glyphs")
RenderView = Literal["game", "glyphs", "level", "first try"]


@dataclass(frozen=True, slots=True)
class RenderRequest:
    choice: MapChoice
    """With no map named, the first that has rows or makes a level."""
    seed: str = "1"
    count: int = 1
    view: RenderView | None = None
    """By default `game`, or `level` for a layout or a serial vault."""


@dataclass(frozen=True)
class Rendered:
    """One roll or one level. It holds its game, and so stays in the worker."""

    name: str
    seed: str
    place: str
    game: Game
    view: RenderView
    roll: Roll | None = None
    level: Level | None = None

    @property
    def error(self) -> str | None:
        """Why the game would not build it. A vetoed level still has a picture."""
        if self.level:
            return self.level.veto or None
        return located(self.roll.error) if self.roll and self.roll.error else None

    @property
    def approximate(self) -> list[str]:
        made = self.level or self.roll
        return list(made.approximate if made else ())

    @property
    def assumed(self) -> list[Asked]:
        """How its game differs from the usual one."""
        vault = self.level.vault(self.name) if self.level else None
        roll = vault.roll if vault else self.roll
        return roll.assumed if roll else []

    @cached_property
    def picture(self) -> Picture:
        from levdes.pictures.game_view import glyph_picture, level_picture, roll_picture

        if self.level:
            return level_picture(self.level, self.game)
        assert self.roll
        picture = roll_picture(self.roll, self.game)
        return glyph_picture(self.roll, picture) if self.view == "glyphs" else picture


@dataclass(frozen=True, slots=True)
class RenderOutcome(Generic[T]):
    """What comes back from the worker for each roll."""

    seed: str
    shown: T | None
    """None where the roll failed, and left nothing to show."""
    error: str | None = None
    notes: tuple[str, ...] = ()
    """What the game would refuse in the text, although levdes can roll it. They come once."""


def render_map(roller: Roller, name: str, seed: Seed, place: Place, view: RenderView) -> Rendered:
    if view in _OF_ONE_ROLL:
        roll = roller.roll(name, Dice(seed), place)
        return Rendered(name, str(seed), str(place), roller.game, view, roll=roll)
    # Imported here: the builder would add a third to the time that a plain render takes.
    from levdes.engine.level.builder import preview_level, preview_try

    level = (preview_level if view == "level" else preview_try)(roller, name, seed, place)
    return Rendered(name, str(seed), str(level.place), roller.game, view, level=level)


def render_all(
    workspace: Workspace, request: RenderRequest, show: Callable[[Rendered], T]
) -> Iterator[RenderOutcome[T]]:
    seed = Seed.parse(request.seed)
    roller, names, place = request.choice.open(workspace)
    if not request.choice.maps:
        showable = (m.name for m in roller.file.maps if m.rows or makes_a_level(roller, m.name))
        names = [next(showable, names[0])]
    notes = (*caveats(roller, names), *unused_assumptions(roller, names, place))
    for name in names:
        view = request.view or ("level" if makes_a_level(roller, name) else "game")
        if view not in _OF_ONE_ROLL:
            start_indexing(roller.loaded)
        for number in range(request.count):
            at = place or roller.places(name)[0]
            rendered = render_map(roller, name, seed.plus(number), at, view)
            if not request.view and name in rendered.approximate:
                # Our layout stands in for the one that was asked for. Its error is of more use.
                alone = render_map(roller, name, seed.plus(number), at, "game")
                rendered = alone if alone.error else rendered
            failure = rendered.roll and rendered.roll.error
            outcome = RenderOutcome(rendered.seed, None if failure else show(rendered))
            yield replace(outcome, error=rendered.error, notes=notes)
            notes = ()
            if failure and failure.rule == "limit-exceeded":
                break  # every further roll would wait for the same limit


def run_render(
    worker: Worker,
    request: RenderRequest,
    show: Callable[[Rendered], T],
    receive: Callable[[RenderOutcome[T]], None],
) -> None:
    """`show` runs in the worker, and `receive` here, as each roll is made."""
    try:
        worker.call(_send_all, WORKSPACE, request, show, on_progress=receive)
    except Stopped as stopped:
        receive(RenderOutcome(request.seed, None, stopped_in(request.choice.document, stopped)))


def _send_all(workspace: Workspace, request: RenderRequest, show: Callable[[Rendered], T]) -> None:
    for outcome in render_all(workspace, request, show):
        progress(outcome)
