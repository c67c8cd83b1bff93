"""The worker's answer to a request for a preview."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from levdes.core.dice import Seed
from levdes.core.findings import Finding
from levdes.engine.checks.facts.silence import silences
from levdes.engine.game.game import Game
from levdes.engine.game.stamps import without_looking
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.pictures.game_view import level_picture, roll_picture, terrain_looks
from levdes.pictures.overview import FloorPlan, floor_plan
from levdes.pictures.picture import Picture
from levdes.preview.draws import DrawKey, draw_in_words, draw_key
from levdes.preview.request import Request
from levdes.service.indexing import start_indexing
from levdes.service.level_makers import makes_a_level
from levdes.service.render import render_map
from levdes.service.workspace import Workspace

if TYPE_CHECKING:
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller
    from levdes.engine.state.level import Level


@dataclass(frozen=True, slots=True)
class Heading:
    """Where a map stands in its file."""

    name: str
    line: int
    last_line: int

    def holds(self, line: int) -> bool:
        return self.line <= line <= self.last_line


@dataclass(slots=True)
class PreviewAnswer:
    """`roll` is None where the file has no map."""

    request: Request
    game: str
    era: str
    heading: Heading | None = None
    number: int = 0
    """Of this map in the file, from 1."""
    map_lines: tuple[int, ...] = ()
    """The first line of each of the file's maps."""
    row_lines: tuple[int, ...] = ()
    header_lines: dict[int, int] = field(default_factory=dict)
    """For each continuation line, the line on which its header starts."""
    places: tuple[str, ...] = ()
    """The map's own, and then every other."""
    own_places: int = 0
    findings: tuple[Finding, ...] = ()
    error: Finding | None = None
    roll: Roll | None = None
    picture: Picture = field(default_factory=Picture)
    glyph_colours: dict[str, str] = field(default_factory=dict)
    """Of the glyphs that have a meaning of their own."""
    draws: dict[DrawKey, list[str]] = field(default_factory=dict)
    """What there is to say of each monster's XP, and of what else it could have been."""
    level: "Level | None" = None
    level_picture: Picture = field(default_factory=Picture)
    floor_plan: FloorPlan = field(default_factory=FloorPlan)
    makes_level: bool = False
    """Whether it is a layout or a serial vault. Its level is then built unasked."""

    def is_same_map(self, other: "PreviewAnswer | None") -> bool:
        """Through edits too: a map that is being renamed keeps its number."""
        if not other or not self.heading or not other.heading:
            return False
        if self.heading.name == other.heading.name:
            return True
        mine, theirs = (
            (answer.request.buffer.path, answer.number, len(answer.map_lines))
            for answer in (self, other)
        )
        return mine == theirs

    def serves(self, line: int) -> bool:
        """Whether this map stays on show with the cursor on a line."""
        return bool(self.heading and (self.heading.holds(line) or line < self.map_lines[0]))

    def map_line_from(self, line: int, by: int) -> int:
        """The first line of the map so many after the one at a line, going round the file's end."""
        lines = self.map_lines
        return lines[(bisect_right(lines, line) - 1 + by) % len(lines)] if lines else line


def answer_request(
    workspace: Workspace, request: Request, on_step: Callable[[str], None] | None = None
) -> PreviewAnswer:
    """`on_step` hears what the builder of a level is doing."""
    # A key press need not wait for a look at the game's files, since the app watches those.
    with without_looking() if request.cause == "edit" else nullcontext():
        roller = workspace.open(request.buffer)
    if request.cause == "game":
        start_indexing(roller.loaded)
    file, game = roller.file, roller.game
    # The app has the text, which may be a hundred times the size of the answer.
    textless = replace(request, buffer=replace(request.buffer, text=""))
    answer = PreviewAnswer(textless, game.label, game.era.name)
    answer.map_lines = tuple(source.line for source in file.maps)
    answer.findings = (*file.findings, *roller.file_problems)
    source = _wanted_map(file, request)
    if source is None:
        answer.error = next((f for f in answer.findings if f.severity == "error"), None)
        return answer
    _outline(answer, file, source)
    own = roller.places(source.name)
    answer.places = tuple(dict.fromkeys([*map(str, own), *_every_place(game)]))
    answer.own_places = len(own)
    place = game.place(request.place) if request.place else own[0]
    _roll(answer, roller, source, place)
    answer.makes_level = makes_a_level(roller, source.name)
    if answer.makes_level and answer.error and answer.error.severity != "error":
        answer.error = None  # a layout may turn down a roll that has no level around it
    if (request.whole_level or answer.makes_level) and not answer.error:
        _build_level(answer, roller, source.name, place, on_step)
    answer.findings = _unsilenced(answer.findings, file)
    return answer


def _unsilenced(findings: tuple[Finding, ...], file: DesFile) -> tuple[Finding, ...]:
    silenced = {(silence.map, silence.rule) for silence in silences(file)}
    return tuple(finding for finding in findings if (finding.map, finding.rule) not in silenced)


def _wanted_map(file: DesFile, request: Request) -> MapSource | None:
    """While the cursor is in a prelude, the map that its helpers serve stays on show."""
    nearest = file.map_at(request.line)
    if nearest and not nearest.line <= request.line <= nearest.last_line:
        return file.find(request.fallback) or nearest
    return nearest


def _outline(answer: PreviewAnswer, file: DesFile, source: MapSource) -> None:
    answer.heading = Heading(source.name, source.line, source.last_line)
    answer.number = file.maps.index(source) + 1
    answer.row_lines = tuple(row.line for row in source.rows)
    answer.header_lines = {
        line: header.line
        for header in source.headers()
        for line in range(header.line + 1, header.last_line + 1)
    }


def _every_place(game: Game) -> list[str]:
    branches = (branch for branch in game.branches.values() if not branch.removed)
    return [f"{branch.name}:{depth + 1}" for branch in branches for depth in range(branch.levels)]


def _roll(answer: PreviewAnswer, roller: "Roller", source: MapSource, place: "Place") -> None:
    game, seed = roller.game, Seed.parse(answer.request.seed)
    rendered = render_map(roller, source.name, seed, place, "game")
    assert rendered.roll
    answer.roll = roll = rendered.roll
    answer.findings = tuple(dict.fromkeys([*answer.findings, *roll.problems]))
    answer.error = roll.error
    if roller.file.find(source.name) is not source:
        answer.error = next(f for f in answer.findings if f.line == source.line)
    answer.picture = roll_picture(roll, game, answer.request.drawn)
    _describe_draws(answer, [*roll.monsters, *roll.everyone], place, game)
    looks = terrain_looks(list(game.era.glyphs.values()), game, place.branch, roll.settings)
    answer.glyph_colours = {g: look.colour for g, look in zip(game.era.glyphs, looks, strict=True)}


def _build_level(
    answer: PreviewAnswer,
    roller: "Roller",
    name: str,
    place: "Place",
    on_step: Callable[[str], None] | None,
) -> None:
    from levdes.engine.level.builder import preview_level  # most previews never need it

    seed = Seed.parse(answer.request.seed)
    answer.level = level = preview_level(roller, name, seed, place, on_step=on_step)
    answer.level_picture = level_picture(level, roller.game, answer.request.drawn)
    _describe_draws(answer, level.monsters.values(), place, roller.game)
    answer.floor_plan = floor_plan(level, roller.game)


def _describe_draws(
    answer: PreviewAnswer, monsters: Iterable[Monster], place: "Place", game: Game
) -> None:
    for monster in monsters if game.source else ():
        if (key := draw_key(monster)) not in answer.draws:
            answer.draws[key] = draw_in_words(monster, place, game, answer.roll)
