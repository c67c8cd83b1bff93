"""The screen that shows many rolls at once."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from levdes.pictures.picture import Picture
from levdes.preview.gallery import Gallery, Tile, capacity, level_frame, level_tiles, roll_tiles
from levdes.preview.request import ChosenMap
from levdes.preview.view_state import ViewState
from levdes.process.latest import Job, LatestJobRunner
from levdes.process.worker import progress
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE
from levdes.settings.actions import GALLERY
from levdes.widgets.bars import KeyBar, StatusBar
from levdes.widgets.bindings import bindings
from levdes.widgets.map_view import MapView
from levdes.widgets.shell import shell_of


class GalleryScreen(Screen[str | None], inherit_bindings=False):
    """Dismissed with the chosen roll's seed, or None."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(GALLERY.actions)

    def __init__(
        self, runner: LatestJobRunner, chosen: ChosenMap, view_state: ViewState, first: int
    ) -> None:
        super().__init__()
        self._runner, self._map = runner, chosen
        self._sample, self._glyphs = view_state.finished_picture(), view_state.view == "glyphs"
        self._of_levels = view_state.in_level
        self._seeds = range(first, first)
        self._gallery, self._chosen = Gallery((), 0), 0
        self._status, self._view = StatusBar(), MapView()

    def compose(self) -> ComposeResult:
        yield self._status
        yield self._view
        yield KeyBar(["pick_roll", "later_rolls", "earlier_rolls", "help", "close_gallery"])

    def on_mount(self) -> None:
        self._roll_from(self._seeds.start)

    def on_resize(self) -> None:
        self._roll_from(self._seeds.start)

    def follow(self, buffer: Document) -> None:
        """The text may have been reloaded."""
        if buffer != self._map.buffer:
            self._map = replace(self._map, buffer=buffer)
            self._roll_from(self._seeds.start)

    def action_later_rolls(self) -> None:
        self._roll_from(self._seeds.stop)

    def action_earlier_rolls(self) -> None:
        self._roll_from(max(self._seeds.start - len(self._seeds), 0))

    def action_roll_left(self) -> None:
        self._choose(self._chosen - 1)

    def action_roll_right(self) -> None:
        self._choose(self._chosen + 1)

    def action_roll_above(self) -> None:
        self._choose(self._chosen - self._gallery.columns)

    def action_roll_below(self) -> None:
        self._choose(self._chosen + self._gallery.columns)

    def action_pick_roll(self) -> None:
        if self._gallery.tiles and self.is_active:
            self.dismiss(self._gallery.tiles[self._chosen].seed)

    def action_close_gallery(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        self._choose(self._gallery.index_at(event.cell))
        if event.double:
            self.action_pick_roll()

    def _roll_from(self, first: int) -> None:
        room = self.app.size.width, self.app.size.height - 2
        if self._of_levels:
            self._sample = level_frame(*room)
        self._seeds = range(first, first + capacity(self._sample, *room))
        # Empty frames, so that keys sent ahead of the rolls still choose the right one.
        frame = Picture.of_text([" " * self._sample.width] * self._sample.height)
        self._show_tiles([Tile(str(seed), frame, False) for seed in self._seeds])
        self._runner.submit(self._levels_job(frame) if self._of_levels else self._rolls_job())

    def _rolls_job(self) -> Job:
        return Job(
            roll_tiles,
            (WORKSPACE, self._map, self._seeds, self._glyphs),
            done=lambda tiles: self.call_later(self._show_tiles, tiles),
            failed=self._fail,
        )

    def _levels_job(self, frame: Picture) -> Job:
        dots = not shell_of(self).is_ascii
        return Job(
            level_tiles,
            (WORKSPACE, self._map, self._seeds, frame, dots, progress),
            failed=self._fail,
            progress=lambda tile: self.call_later(self._show_level, tile),
        )

    def _fail(self, error: Exception) -> None:
        self.call_later(self._say, str(error), "error")

    def _show_level(self, tile: Tile) -> None:
        if int(tile.seed) in self._seeds:
            self._show_tiles(
                [tile if old.seed == tile.seed else old for old in self._gallery.tiles]
            )
            built, count = self._seeds.index(int(tile.seed)) + 1, len(self._seeds)
            if built < count:
                self._say(f"building level {built + 1} of {count}…", "warning")

    def _show_tiles(self, tiles: list[Tile]) -> None:
        if [tile.seed for tile in tiles] != list(map(str, self._seeds)):
            return
        self._gallery = Gallery(tiles, self.app.size.width)
        self._say(f"seeds {tiles[0].seed} to {tiles[-1].seed}", "text")
        self._choose(min(self._chosen, len(tiles) - 1))

    def _choose(self, index: int) -> None:
        if 0 <= index < len(self._gallery.tiles):
            self._chosen = index
            self._view.show(self._gallery.picture(index), follow=self._gallery.centre(index))

    def _say(self, text: str, role: str) -> None:
        name, place = self._map.name, self._map.place
        self._status.show(
            [("Gallery", "heading", ""), (name, "key", ""), (place, "text", ""), (text, role, "")]
        )
