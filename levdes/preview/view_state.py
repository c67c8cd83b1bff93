"""How a roll is being looked at: the view, a heat map, a step, an orientation, the cursor."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from levdes.core.bitboard import Cell
from levdes.engine.roll.orientation import LONGEST_TURNABLE, Orientation
from levdes.engine.roll.result import Roll, Step
from levdes.pictures.game_view import glyph_picture, shown
from levdes.pictures.picture import BLANK, Look, Picture
from levdes.preview.answer import PreviewAnswer
from levdes.preview.cell_odds import HEATS, CellOdds, Heat
from levdes.preview.history import cells_touched_by, changed_cells, stages

if TYPE_CHECKING:
    from levdes.engine.state.level import PlacedVault

View = Literal["game", "glyphs", "level"]
VIEWS: tuple[View, ...] = ("game", "glyphs", "level")

HEAT_BANDS = ((0.05, "<5%"), (0.25, "<25%"), (0.6, "<60%"), (1.0, "<100%"), (2.0, "always"))
"""The share that each of the theme's five heats stays below."""
_PLACEHOLDER_COLOUR = "lightmagenta"
_DULL_GLYPHS = " #.~7"


class ViewState:
    """A *cell* is in the map as written; a *spot* is in the picture, which may be turned."""

    def __init__(self) -> None:
        self.answer: PreviewAnswer | None = None
        """The last one that had a picture."""
        self.odds: CellOdds | None = None
        self.frequency = ""
        """Where the game would choose the map, and how often."""
        self.keeping = ""
        """How often a level that it is chosen for keeps it."""
        self.view: View = "game"
        self.is_lent = False
        """Whether the view is `level` only because the map on show makes one."""
        self.close_up = False
        """Whether a level that is too big for the pane is shown in part, and not shrunk."""
        self.drawn = True
        """False shows random monsters as 0, 9 and 8."""
        self.heat: Heat | None = None
        self.stage: int | None = None
        """Which of the roll's stages is on show, in place of the finished map."""
        self.orientation = Orientation()
        self.marked: tuple[Cell, ...] = ()
        """The cells of a finding."""
        self.line: int | None = None
        """The source line whose cells are lit."""
        self.cell: Cell | None = None
        self._linked: dict[int, set[Cell]] = {}
        self._stray: Cell | None = None
        """The cursor's spot in a level, when it is off the vault."""

    @property
    def roll(self) -> Roll | None:
        return self.answer.roll if self.answer else None

    @property
    def in_level(self) -> bool:
        return bool(self.view == "level" and self.answer and self.answer.level)

    @property
    def is_plain(self) -> bool:
        extras = (self.heat, self.stage is not None, self.orientation != Orientation(), self.marked)
        return not any(extras)

    def show(self, answer: PreviewAnswer) -> None:
        if self.answer and not answer.is_same_map(self.answer):
            self.stage, self.orientation, self.cell = None, Orientation(), None
        is_new = not self.answer or not answer.is_same_map(self.answer)
        if self.is_lent and not answer.makes_level:
            self.view, self.is_lent = "game", False
        elif answer.makes_level and self.view == "game" and (is_new or not self._made_level):
            self.view, self.is_lent = "level", True
        self.answer, self._linked = answer, {}
        if self.stage is not None:
            count = len(self.stages())
            self.stage = min(self.stage, count - 1) if count else None
        if self.cell and not answer.picture.holds(self.cell):
            self.cell = None

    @property
    def _made_level(self) -> bool:
        return bool(self.answer and self.answer.makes_level)

    def make_plain(self) -> None:
        self.heat, self.stage, self.orientation, self.marked = None, None, Orientation(), ()

    def mark(self, cells: tuple[Cell, ...]) -> None:
        """Shows the plain roll, with nothing lit but these."""
        self.make_plain()
        self.marked, self.cell, self.line = cells, None, None

    def next_view(self) -> None:
        self.view, self.stage = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)], None
        self.is_lent = self.close_up = False

    def next_heat(self) -> None:
        order = (*HEATS, None)
        self.heat, self.stage = order[(order.index(self.heat) + 1) % len(order)], None

    def stages(self) -> list[Step]:
        return stages(self.roll) if self.roll else []

    def step(self, by: int) -> None:
        """The finished map comes after the last stage, and before the first."""
        order = (*range(len(self.stages())), None)
        self.stage, self.heat = order[(order.index(self.stage) + by) % len(order)], None
        self._leave_level()

    def orientations(self) -> list[Orientation]:
        """Each distinct way in which the game may lay the map, given its tags."""
        if not (roll := self.roll):
            return [Orientation()]
        turns = "no_rotate" not in roll.tags and max(roll.width, roll.height) <= LONGEST_TURNABLE
        allowed = (
            Orientation(left_right, top_bottom, turn)
            for turn in ((0, 1, -1) if turns else (0,))
            for top_bottom in (False, True)[: 1 if "no_vmirror" in roll.tags else 2]
            for left_right in (False, True)[: 1 if "no_hmirror" in roll.tags else 2]
        )
        by_effect: dict[Cell, Orientation] = {}
        for orientation in allowed:
            by_effect.setdefault(orientation.apply((0, 1), 4, 4), orientation)
        return list(by_effect.values())

    def turn(self) -> None:
        ways = self.orientations()
        at = ways.index(self.orientation) if self.orientation in ways else -1
        self.orientation = ways[(at + 1) % len(ways)]
        self._leave_level()

    def _leave_level(self) -> None:
        if self.view == "level":
            self.view, self.is_lent = "game", False

    def point_at(self, line: int, column: int) -> None:
        """Follows the source's cursor: a glyph gives its cell, a header the cells it affects."""
        self.cell = self.line = self._stray = None
        if not self.answer:
            return
        if line not in self.answer.row_lines:
            self.line = self.answer.header_lines.get(line, line)
        elif self.answer.picture.holds(cell := (column - 1, self.answer.row_lines.index(line))):
            self.cell = cell

    def row_line(self, cell: Cell) -> int | None:
        rows = self.answer.row_lines if self.answer else ()
        return rows[cell[1]] if cell[1] < len(rows) else None

    def linked_cells(self) -> set[Cell]:
        if not self.roll or not self.line:
            return set()
        if self.line not in self._linked:
            self._linked[self.line] = cells_touched_by(self.roll, self.line)
        return self._linked[self.line]

    @property
    def cursor(self) -> Cell | None:
        """Its spot."""
        if self.cell:
            return self._spot_of(self.cell)
        return self._stray if self.in_level else None

    @property
    def centre(self) -> Cell | None:
        """The spot that the camera should keep in view when there is no cursor."""
        if not (roll := self.roll):
            return None
        cell = min(self.marked or self.linked_cells(), default=None)
        if self.in_level and not self.placement():
            plan = self.answer.floor_plan if self.answer else None
            spots = list(self._footprint()) or sorted(plan.ground if plan else ())
            return spots[len(spots) // 2] if spots else None
        return self._spot_of(cell or (roll.width // 2, roll.height // 2))

    def move_to(self, spot: Cell) -> None:
        if self._extent().holds(spot):
            self.line, self.cell, self._stray = None, self._cell_of(spot), spot
            self.close_up = self.in_level

    def move_by(self, dx: int, dy: int) -> None:
        """It stops at the edges. With no cursor yet, a single step only puts one in view."""
        (x, y), extent = self.cursor or self.centre or (0, 0), self._extent()
        if self.cursor or max(abs(dx), abs(dy)) > 1:
            x, y = x + dx, y + dy
        self.move_to((max(0, min(x, extent.width - 1)), max(0, min(y, extent.height - 1))))

    def move_to_next_thing(self) -> None:
        """In reading order, to whatever is not plain floor, wall or water."""
        spots = [
            (y, x)
            for y, row in enumerate(self._extent().rows)
            for x, look in enumerate(row)
            if look.glyph not in _DULL_GLYPHS
        ]
        here = self.cursor[::-1] if self.cursor else (-1, -1)
        if spots:
            y, x = next((spot for spot in spots if spot > here), spots[0])
            self.move_to((x, y))

    def picture(self) -> Picture:
        if not self.answer or not self.roll:
            return Picture()
        overlays = self._overlays()
        if not self.in_level:
            return _turned(_overlaid(self._unturned(self.answer), overlays), self.orientation)
        spots = dict.fromkeys(self._footprint(), "overlay.vault")
        spots |= {spot: role for cell, role in overlays.items() if (spot := self._spot_of(cell))}
        return _overlaid(self.answer.level_picture, spots)

    def finished_picture(self) -> Picture:
        """The roll alone, as written, with nothing over it."""
        if not self.answer or not self.roll:
            return Picture()
        picture = self.answer.picture
        return glyph_picture(self.roll, picture) if self.view == "glyphs" else picture

    def _unturned(self, answer: PreviewAnswer) -> Picture:
        if self.stage is None:
            return self.finished_picture()
        return _stage_picture(self.stages()[self.stage], answer.glyph_colours)

    def _overlays(self) -> dict[Cell, str]:
        overlays: dict[Cell, str] = {}
        if self.heat == "xp" and self.odds:
            limits = self.odds.xp_limits
            for cell, total in self.odds.xp.items():
                band = bisect_left(limits[:-1], total / self.odds.rolls)
                overlays[cell] = f"overlay.heat.{band + 1}"
        elif self.heat and self.odds:
            for cell, count in self.odds.heat[self.heat].items():
                share = self.odds.share(count)
                band = next(n for n, (limit, _) in enumerate(HEAT_BANDS, 1) if share < limit)
                overlays[cell] = f"overlay.heat.{band}"
        elif self.stage:
            before, after = self.stages()[self.stage - 1 : self.stage + 1]
            overlays = dict.fromkeys(changed_cells(before, after), "overlay.linked")
        elif not self.marked:
            overlays = dict.fromkeys(self.linked_cells(), "overlay.linked")
        return overlays | dict.fromkeys(self.marked, "overlay.fault")

    def _extent(self) -> Picture:
        if not self.answer:
            return Picture()
        if self.in_level:
            return self.answer.level_picture
        return _turned(self.answer.picture, self.orientation)

    def placement(self) -> "PlacedVault | None":
        """Where the roll went in the level. A subvault or a layout is rolled anew there."""
        level, roll = self.answer and self.answer.level, self.roll
        vault = level.vault(roll.name) if level and roll else None
        is_itself = vault and roll and vault.name == roll.name and vault.role != "layout"
        return vault if vault and is_itself and vault.cells else None

    def _footprint(self) -> Iterable[Cell]:
        from levdes.engine.state.level import BOARD  # not needed until a level is asked for

        level = self.answer and self.answer.level
        return BOARD.cells(level.footprint(level.focus)) if level else ()

    def _spot_of(self, cell: Cell) -> Cell | None:
        if self.in_level:
            vault = self.placement()
            return vault.to_level(cell) if vault else None
        roll = self.roll
        return self.orientation.apply(cell, roll.width, roll.height) if roll else None

    def _cell_of(self, spot: Cell) -> Cell | None:
        if not self.answer or not self.roll:
            return None
        if not self.in_level:
            return self.orientation.undo(spot, self.roll.width, self.roll.height)
        vault = self.placement()
        on_vault = vault and self.answer.level and self.answer.level.vault_at(spot) is vault
        cell = vault.to_roll(spot) if vault and on_vault else None
        return cell if cell and self.answer.picture.holds(cell) else None


def _overlaid(picture: Picture, roles: dict[Cell, str]) -> Picture:
    return picture.painted({c: picture.at(c)._replace(overlay=role) for c, role in roles.items()})


def _turned(picture: Picture, orientation: Orientation) -> Picture:
    if orientation == Orientation():
        return picture
    size = picture.width, picture.height
    width, height = orientation.size(*size)
    spots = ((x, y) for y in range(height) for x in range(width))
    cells = (orientation.undo(spot, *size) for spot in spots)
    return Picture.of_cells(width, (picture.rows[y][x] for x, y in cells))


def _stage_picture(stage: Step, colours: dict[str, str]) -> Picture:
    looks = {
        byte: Look(shown(chr(byte)), colours.get(chr(byte), _PLACEHOLDER_COLOUR))
        for byte in set(stage.glyphs)
    }
    return Picture.of_cells(stage.width, map((looks | {0x20: BLANK}).__getitem__, stage.glyphs))
