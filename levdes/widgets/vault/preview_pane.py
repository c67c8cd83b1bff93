"""The right-hand pane: the picture, its legend and its notes, and the keys that explore them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message

from levdes.core.errors import InputError
from levdes.core.origin import Origin
from levdes.pictures.overview import FloorPlan, Overview
from levdes.pictures.picture import Picture
from levdes.preview import notes
from levdes.preview.controller import LATE, PreviewController
from levdes.preview.history import reasons
from levdes.settings.actions import PREVIEW
from levdes.widgets.bindings import bindings
from levdes.widgets.map_view import MapView
from levdes.widgets.note_lines import NoteLines, as_text
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of
from levdes.widgets.text_page import TextPage
from levdes.widgets.textual_theme import theme_of
from levdes.widgets.vault.picture_saver import PictureSaver

_LEGEND_WIDTH = 30
_NOTES_WIDTH = 32
_OWN_PLACE = "default"
_INDEXING = " A game's first level is slow, while its maps are indexed."


class PreviewPane(Vertical, can_focus=True):
    DEFAULT_CSS = f"""
    PreviewPane > Horizontal {{ height: 1fr; }}
    PreviewPane #legend {{ width: {_LEGEND_WIDTH}; height: 1fr; padding: 0 1; display: none; }}
    PreviewPane.roomy #legend {{ display: block; }}
    PreviewPane #notes {{ padding: 0 1; }}
    PreviewPane.beside #notes {{ dock: right; width: {_NOTES_WIDTH}; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = bindings(PREVIEW.actions)

    @dataclass
    class Pointed(Message):
        """At a place in the source. With `edit`, the user wants to go there."""

        origin: Origin
        column: int = 1
        edit: bool = False

    class Assuming(Message):
        """The user wants to choose the game, which is part of the document."""

    class Left(Message):
        """The user wants the source pane."""

    class ThreatWanted(Message):
        """The user wants the threat panel."""

    def __init__(self, controller: PreviewController) -> None:
        super().__init__()
        self._controller, self._view_state = controller, controller.view_state
        self.map_view, self.notes = MapView(), NoteLines(id="notes", folded=True)
        self._legend = NoteLines(id="legend")
        self.saver = PictureSaver(self, controller)
        self._rows_below = 0
        self._overview: Overview | None = None
        """Set while the level is shown shrunk."""
        self._framed: tuple[str, str] | None = None
        """The map that the camera was last centred on, and in a level its seed."""

    def compose(self) -> ComposeResult:
        yield Horizontal(self.map_view, self._legend)
        yield self.notes

    def on_mount(self) -> None:
        self.set_interval(LATE, self._mention_delay)
        shell_of(self).glyphs_changed.subscribe(self, lambda _: self.redraw())

    def on_unmount(self) -> None:
        self.saver.close()

    def _mention_delay(self) -> None:
        if self._controller.is_late:
            self._show_notes()

    def redraw(self) -> None:
        view_state, picture = self._view_state, self._view_state.picture()
        stale, cursor = self._controller.error is not None, view_state.cursor
        self._make_room(picture)
        roll, follow = view_state.roll, cursor or view_state.centre
        self._overview, extent = None, ""
        if plan := self._plan_to_fit(picture):
            width, height = self._room
            follow = self._framed = None
            if len(plan.columns) + 2 <= width and len(plan.rows) + 2 <= height:
                self.map_view.centre_on(plan.centre)  # all that is not solid rock fits
            else:
                self._overview = Overview(plan, width, height, dots=not shell_of(self).is_ascii)
                picture = self._overview.shrink(picture)
                cursor = cursor and self._overview.spot_of(cursor)
                extent = f", shrunk ({shell_of(self).config.keymap.label('overview')})"
        elif picture.width > self.size.width or picture.height > self._room[1]:
            extent = ", in part"
        framed = (roll.name, roll.seed * view_state.in_level) if roll else None
        if follow and framed != self._framed:
            self._framed = framed
            self.map_view.centre_on(follow)
        self.map_view.show(picture, cursor=cursor, follow=follow, dimmed=stale)
        self._show_notes()
        if self.has_class("roomy"):
            legend = [] if stale else list(self._legend_notes())
            margin = (self.size.height - self._rows_below - len(legend)) // 2
            self._legend.show([[]] * margin + legend)
        title = notes.title(view_state) + extent
        if title != self.border_title:  # setting it resends the whole pane
            self.border_title = title

    def _legend_notes(self) -> Iterator[notes.Note]:
        return notes.legend(self._view_state, shell_of(self).unicode_glyphs)

    @property
    def _room(self) -> tuple[int, int]:
        """The width and height that are left for the picture."""
        beside = _NOTES_WIDTH * self.has_class("beside") + _LEGEND_WIDTH * self.has_class("roomy")
        return self.size.width - beside, self.size.height - self._rows_below

    def _plan_to_fit(self, picture: Picture) -> FloorPlan | None:
        """That of a level which is to be seen whole, and is too big for the pane."""
        view_state, (width, height) = self._view_state, self._room
        too_big = picture.width > width or picture.height > height
        wanted = view_state.in_level and not view_state.close_up
        return view_state.answer.floor_plan if view_state.answer and wanted and too_big else None

    def _make_room(self, picture: Picture) -> None:
        """The picture comes first: for a tall one the notes move aside, or else shrink."""
        spare, height = self.size.width - picture.width, self.size.height
        rows = min(max(height // 4, 5), 9)
        too_tall = picture.height > height - rows
        beside = too_tall and spare >= _NOTES_WIDTH
        self._rows_below = 0 if beside else rows - 2 if too_tall else rows
        self.notes.styles.height = self._rows_below or height
        self.set_class(beside, "beside")
        self.set_class(spare - _NOTES_WIDTH * beside >= _LEGEND_WIDTH + 8, "roomy")

    def _show_notes(self) -> None:
        controller = self._controller
        what, why = "Rolling…", ""
        if controller.steps:
            tries = [step for step in controller.steps if step.startswith("try ")]
            what = "Building the level… "
            why = ": ".join(dict.fromkeys([*tries[-1:], controller.steps[-1]]))
        elif controller.request and controller.request.whole_level:
            why = _INDEXING
        waiting = [[(what, "warning"), (why, "muted")]] if controller.is_late else []
        self.notes.show([*waiting, *(self._error_notes() if controller.error else self._notes())])

    def _notes(self) -> Iterator[notes.Note]:
        answer = self._controller.latest
        if answer and not answer.roll:
            key = shell_of(self).config.keymap.label("new_map")
            yield [(f"No map yet. Type a NAME: line, or start from a template ({key}).", "muted")]
        yield from notes.notes(self._view_state)

    def _error_notes(self) -> Iterator[notes.Note]:
        error, request = self._controller.error, self._controller.request
        if error and self._controller.is_too_soon(error):
            yield [(f"Waiting for the rest of line {error.line}.", "muted")]
        elif error and request:
            line = notes.where(Origin(error.file, error.line), request.buffer.name)
            yield [(f"Line {line}: ", "error"), (error.message, "text")]
            yield [(error.fix or "", "hint")]

    def on_resize(self) -> None:
        self.redraw()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        overview = self._overview
        self._controller.move_to(overview.cell_at(event.cell) if overview else event.cell)
        self._moved(edit=event.double)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.notes and self._view_state.cell:
            self.action_why()
        elif event.widget is self._legend:
            self.action_legend()

    def _move(self, dx: int, dy: int) -> None:
        self._controller.move_by(dx, dy)
        self._moved()

    def _moved(self, *, edit: bool = False) -> None:
        roll, cell = self._view_state.roll, self._view_state.cell
        if roll and cell and (line := self._view_state.row_line(cell)):
            self.post_message(self.Pointed(Origin(roll.file, line), cell[0] + 1, edit))
        elif edit:
            self.post_message(self.Left())

    def action_cell_left(self) -> None:
        self._move(-1, 0)

    def action_cell_right(self) -> None:
        self._move(1, 0)

    def action_cell_up(self) -> None:
        self._move(0, -1)

    def action_cell_down(self) -> None:
        self._move(0, 1)

    def action_cell_up_left(self) -> None:
        self._move(-1, -1)

    def action_cell_up_right(self) -> None:
        self._move(1, -1)

    def action_cell_down_left(self) -> None:
        self._move(-1, 1)

    def action_cell_down_right(self) -> None:
        self._move(1, 1)

    def action_cell_page_up(self) -> None:
        self._move(0, -self.map_view.size.height)

    def action_cell_page_down(self) -> None:
        self._move(0, self.map_view.size.height)

    def action_cell_row_start(self) -> None:
        self._move(-self.map_view.picture.width, 0)

    def action_cell_row_end(self) -> None:
        self._move(self.map_view.picture.width, 0)

    def action_next_thing(self) -> None:
        self._controller.move_to_next_thing()
        self._moved()

    def action_edit_cell(self) -> None:
        self._moved(edit=True)

    def action_why(self) -> None:
        roll, cell = self._view_state.roll, self._view_state.cell
        if not roll or not cell:
            shell_of(self).tell("Put the cursor on a cell of the vault first.")
            return
        entries = [
            PickerEntry(
                reason.origin,
                f"{notes.where(reason.origin, roll.file):>5}  {notes.reason_text(reason)}",
            )
            for reason in reasons(roll, cell, self._view_state.row_line(cell))
        ]

        def go(origin: Origin | None) -> None:
            if origin:
                on_row = origin == Origin(roll.file, self._view_state.row_line(cell) or 0)
                self.post_message(self.Pointed(origin, cell[0] + 1 if on_row else 1, edit=True))

        title = f"Why {cell[0]},{cell[1]} is {notes.describe(roll, cell)}"
        self.app.push_screen(Picker(title, entries), go)

    def action_earlier_seed(self) -> None:
        if not self._controller.earlier_seed():
            shell_of(self).tell("This is the earliest seed.")

    def action_later_seed(self) -> None:
        self._controller.later_seed()

    def action_set_seed(self) -> None:
        entries = [
            PickerEntry(seed, seed, "seen before") for seed in self._controller.seeds.latest_first()
        ]
        hint = "a number, or a seed that check printed"
        self.app.push_screen(Picker("Seed", entries, typed=str, hint=hint), self._use_seed)

    def _use_seed(self, text: str | None) -> None:
        if text is None:
            return
        try:
            self._controller.choose_seed(text)
        except InputError as error:
            shell_of(self).tell(str(error), "error")

    def action_assume(self) -> None:
        self.post_message(self.Assuming())

    def action_set_place(self) -> None:
        answer = self._controller.latest
        if not answer or not answer.roll:
            return
        entries = [PickerEntry(_OWN_PLACE, _OWN_PLACE, "each map at its own first place")] + [
            PickerEntry(place, place, "one of this map's" if index < answer.own_places else "")
            for index, place in enumerate(answer.places)
        ]
        picker = Picker("Place", entries, current=self._controller.place, hint="such as D:7")
        self.app.push_screen(picker, self._use_place)

    def _use_place(self, place: str | None) -> None:
        if place:
            self._controller.choose_place(None if place == _OWN_PLACE else place)

    def action_earlier_step(self) -> None:
        self._step(-1)

    def action_later_step(self) -> None:
        self._step(1)

    def _step(self, by: int) -> None:
        self._controller.step(by)
        if self._view_state.stage is not None:
            self.post_message(
                self.Pointed(self._view_state.stages()[self._view_state.stage].origin)
            )

    def action_turn(self) -> None:
        if len(self._view_state.orientations()) == 1:
            shell_of(self).tell("This map's tags forbid the game to turn or mirror it.")
        self._controller.turn()

    def action_overview(self) -> None:
        if self._view_state.in_level:
            self._controller.toggle_overview()
        else:
            shell_of(self).tell("Only the level view has an overview.")

    def action_legend(self) -> None:
        if roll := self._view_state.roll:
            odds = self._view_state.odds
            lines = [*self._legend_notes(), *(notes.means(odds) if odds else ())]
            self.app.push_screen(
                TextPage(f"{roll.name}, seed {roll.seed}", as_text(lines, theme_of(self)))
            )

    def action_threat(self) -> None:
        self.post_message(self.ThreatWanted())

    def action_random_glyphs(self) -> None:
        self._controller.toggle_drawn()

    def action_copy_roll(self) -> None:
        shell = shell_of(self)
        if rows := self._view_state.picture().rows:
            drawn = ("".join(look.drawn(shell.unicode_glyphs) for look in row) for row in rows)
            shell.copy_picture(line.rstrip() for line in drawn)

    def action_save_png(self) -> None:
        self.saver.ask()

    def action_plain_preview(self) -> None:
        if self._view_state.is_plain:
            self.post_message(self.Left())
        self._controller.make_plain()
