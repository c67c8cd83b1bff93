"""Reads a finished draft's glyphs by its legend: terrain, monsters, items and properties."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from levdes.core.bitboard import Cell, selector
from levdes.core.dice import Dice
from levdes.core.origin import NOWHERE, Origin
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.draft import Draft, Paint, row_origins
from levdes.engine.roll.grid import BLANK, INLAID
from levdes.engine.roll.legend import ITEM_SLOTS, MONSTER_SLOTS, Entry, Legend, Meaning
from levdes.engine.roll.result import OUTSIDE, Item, Monster, Roll, Subvault
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.items import ItemSpec, random_item
from levdes.engine.specs.monsters import MonsterSpec, random_monster
from levdes.engine.versions.era import Era

S = TypeVar("S")
T = TypeVar("T")

_ALTARS = "BC"
# Gods of the Temple in every era.
_GODS = tuple("zin shining_one kikubaaqudgha yredelemnul xom vehumet okawaru makhleb trog".split())
_COMMONEST = b" .xc"
_TAG_MASKS = ("no_monster_gen", "no_item_gen", "no_pool_fixup", "no_wall_fixup", "no_trap_gen")


def apply_legend(roll: Roll, draft: Draft, game: Game, place: Place, dice: Dice) -> None:
    """Fill in all of a roll that the draft's cells decide."""
    roll.orient, roll.tags = draft.orient, frozenset(draft.tags)
    roll.width, roll.height, roll.glyphs = draft.grid.width, draft.grid.height, draft.shown()
    roll.markers, roll.subvaults = tuple(draft.markers), draft.all_subvaults()
    roll.settings, roll.feature_names = draft.settings, draft.feature_names
    roll.steps, roll.random_monsters = tuple(draft.steps), draft.random_monsters
    _Furnisher(draft, game, place, dice).apply_legend(roll)
    roll.properties = _properties(draft, roll.subvaults, game.era, dice)


def apply_looks(roll: Roll, draft: Draft, dice: Dice) -> None:
    """Colours and tiles. They are drawn last, so leaving them out changes nothing else."""
    colours: dict[Cell, str] = {}
    tiles: dict[Cell, dict[str, str]] = defaultdict(dict)
    for paint in draft.paints:
        if paint.layer == "colour":
            colours.update(_spread(paint, dice))
        elif paint.layer != "kprop":
            for cell, value in _spread(paint, dice).items():
                tiles[cell][paint.layer] = value
    roll.colours = {cell: colour for cell, colour in colours.items() if colour != "none"}
    roll.tiles = dict(tiles)


def possible_terrain(legend: Legend, glyph: int, era: Era) -> list[str]:
    """What a glyph may become, as the game judges it before a map is placed."""
    meaning = legend.meanings.get(glyph)
    if not meaning:
        return [era.terrain_of(chr(glyph))]
    specs = meaning.feature.choices.options if meaning.feature else ()
    return [spec.feature or era.terrain_of(spec.glyph) for spec in specs] or ["floor"]


def _spread(paint: Paint, dice: Dice) -> dict[Cell, str]:
    options, weights = paint.choices.options, paint.choices.weights
    if not paint.cells:
        return {}
    if paint.fixed or len(options) == 1:
        return dict.fromkeys(paint.cells, options[dice.weighted(weights, "other", options)])
    return {cell: options[dice.weighted(weights, "other", options, cell)] for cell in paint.cells}


def _properties(
    draft: Draft, subvaults: tuple[Subvault, ...], era: Era, dice: Dice
) -> dict[str, int]:
    if not (draft.paints or subvaults) and draft.tags.isdisjoint(era.properties):
        return {}
    board, found = draft.grid.board, defaultdict[str, int](int)
    for paint in draft.paints:
        if paint.layer == "kprop" and len(paint.choices.options) == 1:
            found[paint.choices.options[0]] |= board.bits(paint.cells)
        elif paint.layer == "kprop":
            for cell, name in _spread(paint, dice).items():
                found[name] |= board.bit(cell)
    for name in draft.tags & era.properties:
        found[name] = board.all ^ board.select(draft.grid.cells, selector(b" "))
    for subvault in subvaults:
        for name in subvault.tags & era.properties:
            found[name] |= subvault.bits(board)
    return {name: cells for name, cells in found.items() if cells and name != "nothing"}


@lru_cache(maxsize=64)
def _plain_terrain(era: Era, branch: str) -> tuple[tuple[str, ...], bytes, frozenset[int]]:
    """The palette, each glyph's place in it, and the glyphs that are more than fixed terrain."""
    names = [OUTSIDE if byte == BLANK else era.terrain_of(chr(byte), branch) for byte in range(256)]
    palette = tuple(dict.fromkeys([OUTSIDE, *names]))
    others = [*era.random_monster_glyphs, *era.monster_glyphs, *era.random_item_glyphs, *_ALTARS]
    special = frozenset(MONSTER_SLOTS + ITEM_SLOTS + "".join(others).encode())
    return palette, bytes(map(palette.index, names)), special


@lru_cache(maxsize=16)
def _altars(game: Game) -> list[str]:
    altars = [name for name in game.features if name.startswith("altar_")]
    return [name for name in altars if name.endswith(_GODS)] or altars or ["altar_zin"]


@lru_cache(maxsize=4096)
def _is_common(game: Game, name: str) -> bool:
    """Whether it is a monster, and not a unique one."""
    kind = game.monster(name)
    return name != "nothing" and not (kind and kind.unique)


class _Furnisher:
    def __init__(self, draft: Draft, game: Game, place: Place, dice: Dice) -> None:
        self._draft, self._game, self._branch, self._dice = draft, game, place.branch, dice
        palette, table, self._special = _plain_terrain(game.era, place.branch)
        self._palette = list(palette)
        self._ground = draft.grid.cells.translate(table)
        self._features: dict[Cell, FeatureSpec] = {}
        self._monsters: list[Monster] = []
        self._items: list[Item] = []
        self._masks: dict[str, int] = {}

    def apply_legend(self, roll: Roll) -> None:
        draft = self._draft
        grid, legend = draft.grid, draft.legend
        present = set(grid.cells.translate(None, _COMMONEST))
        present.update(glyph for glyph in _COMMONEST if glyph in grid.cells)
        for glyph in sorted(present):
            if glyph in legend.meanings and glyph != BLANK:
                self._place(glyph, legend, grid.find(bytes([glyph])))
            elif glyph in self._special:
                self._place_builtin(glyph, legend, grid.find(bytes([glyph])), laid=True)
        if draft.inlays:
            self._place_inlays(roll.subvaults)
        roll.palette, roll.ground = tuple(self._palette), bytes(self._ground)
        roll.features, roll.masks = self._features, self._masks
        roll.monsters, roll.items = tuple(self._monsters), tuple(self._items)

    def _place_inlays(self, subvaults: tuple[Subvault, ...]) -> None:
        draft, groups = self._draft, defaultdict(list)
        glyphs, width = draft.grid.cells, draft.grid.width
        for cell, inlay in draft.inlays.items():
            if glyphs[cell[1] * width + cell[0]] == INLAID:
                groups[inlay].append(cell)
        for inlay, cells in groups.items():
            self._place(inlay.glyph, inlay.legend, cells)
        for subvault in subvaults:
            for mask in subvault.tags.intersection(_TAG_MASKS):
                self._mask(mask, subvault.bits(draft.grid.board))

    def _place(self, glyph: int, legend: Legend, cells: list[Cell]) -> None:
        meaning = legend.meanings.get(glyph)
        if not meaning:
            self._place_builtin(glyph, legend, cells)
            return
        for mask in meaning.masks:
            self._mask(mask, self._draft.grid.board.bits(cells))
        if meaning.feature or meaning.monsters or meaning.items:
            self._place_meaning(meaning, legend, cells)
        else:
            self._place_builtin(glyph, legend, cells)

    def _place_meaning(self, meaning: Meaning, legend: Legend, cells: list[Cell]) -> None:
        if not meaning.feature:
            self._lay("floor", cells)
        elif len(meaning.feature.choices.options) == 1:
            self._place_feature(meaning.feature.choices.options[0], legend, cells)
        else:
            for cell in cells:
                spec = meaning.feature.draw(self._dice, "feature", cell)
                self._place_feature(spec, legend, [cell])
        for entry in meaning.items:
            self._place_items(entry, cells)
        if meaning.monsters:
            self._place_monsters(meaning.monsters, cells)

    def _place_feature(self, spec: FeatureSpec, legend: Legend, cells: list[Cell]) -> None:
        self._features.update(dict.fromkeys(cells, spec))
        if spec.glyph:
            self._place_builtin(ord(spec.glyph), legend, cells)
        else:
            self._lay(spec.feature, cells)

    def _place_builtin(
        self, glyph: int, legend: Legend, cells: list[Cell], *, laid: bool = False
    ) -> None:
        """`laid` if the cells already have the glyph's usual terrain."""
        era, symbol = self._game.era, chr(glyph)
        if symbol in _ALTARS:
            for cell in cells:
                self._lay(self._dice.pick(_altars(self._game), "feature"), [cell])
            return
        if symbol == "O" and symbol in era.random_item_glyphs and (stair := self._entrance()):
            self._lay(stair, cells)
            return
        if not laid:
            self._lay(era.terrain_of(symbol, self._branch), cells)
        if glyph in MONSTER_SLOTS:
            slot = MONSTER_SLOTS.index(glyph)
            if slot < len(legend.monster_slots):
                self._place_monsters((legend.monster_slots[slot],), cells)
            else:
                self._put_monster(random_monster("0"), cells)
        elif glyph in ITEM_SLOTS:
            slot = ITEM_SLOTS.index(glyph)
            if slot < len(legend.item_slots):
                self._place_items(legend.item_slots[slot], cells)
        elif symbol in era.random_monster_glyphs:
            self._put_monster(random_monster(symbol), cells)
        elif symbol in era.monster_glyphs:
            self._put_monster(MonsterSpec(symbol, era.monster_glyphs[symbol]), cells)
        elif symbol in era.random_item_glyphs:
            spec = random_item(symbol)
            self._items += self._on_rows(Item, spec, cells)

    def _entrance(self) -> str | None:
        """In old games the builder puts a branch's stairs on the `O` of its entry vault."""
        tags = sorted(tag for tag in self._draft.tags if tag.endswith("_entry"))
        branches = filter(None, (self._game.branch(tag.removesuffix("_entry")) for tag in tags))
        return next((branch.entry_feature for branch in branches), None)

    def _place_monsters(self, entries: tuple[Entry[MonsterSpec], ...], cells: list[Cell]) -> None:
        if len(entries) == 1:
            origin, add, game = entries[0].origin, self._monsters.append, self._game
            drawn = entries[0].draw_each(self._dice, "monster", cells)
            for (x, y), spec in zip(cells, drawn, strict=True):
                if _is_common(game, spec.name) or not (spec.nothing or self._is_spent(spec)):
                    add(Monster(x, y, spec, origin))
            return
        for cell in cells:
            for entry in entries:
                spec = entry.draw(self._dice, "monster", cell)
                if not spec.nothing and not self._is_spent(spec):
                    self._monsters.append(Monster(cell[0], cell[1], spec, entry.origin))
                    break

    def _is_spent(self, spec: MonsterSpec) -> bool:
        """There is only one of each unique monster."""
        kind = self._game.monster(spec.name)
        return bool(kind and kind.unique and any(m.spec.name == spec.name for m in self._monsters))

    def _put_monster(self, spec: MonsterSpec, cells: list[Cell]) -> None:
        self._monsters += self._on_rows(Monster, spec, cells)

    def _place_items(self, entry: Entry[ItemSpec], cells: list[Cell]) -> None:
        drawn = zip(cells, entry.draw_each(self._dice, "item", cells), strict=True)
        self._items += [
            Item(x, y, spec, entry.origin) for (x, y), spec in drawn if not spec.nothing
        ]

    def _lay(self, feature: str, cells: list[Cell]) -> None:
        if feature not in self._palette:
            self._palette.append(feature)
        # Past some 220 distinct features in one map, the last stands for the rest.
        index = min(self._palette.index(feature), 255)
        ground, width = self._ground, self._draft.grid.width
        for x, y in cells:
            ground[y * width + x] = index

    def _mask(self, name: str, cells: int) -> None:
        self._masks[name] = self._masks.get(name, 0) | cells

    def _on_rows(
        self, kind: Callable[[int, int, S, Origin], T], spec: S, cells: list[Cell]
    ) -> list[T]:
        """What a built-in glyph places comes from the row that it stands in."""
        source = self._draft.source
        rows, rest = (
            (row_origins(source), Origin(source.file, source.line)) if source else ([], NOWHERE)
        )
        return [kind(x, y, spec, rows[y] if y < len(rows) else rest) for x, y in cells]
