"""Where a file names a monster, an item, a feature or a tag. An orc priest is no mention of orc."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from levdes.editing.arguments import Argument, arguments_in, arguments_near
from levdes.editing.changes import Position
from levdes.engine.game.game import Game
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.features import parse_features
from levdes.engine.specs.items import ItemSpec, parse_items
from levdes.engine.specs.monsters import parse_monsters
from levdes.engine.syntax.des_file import DesFile

MentionKind = Literal["monster", "item", "feature", "tag"]

_KINDS: dict[str, tuple[MentionKind, ...]] = {
    "MONS": ("monster",),
    "KMONS": ("monster",),
    "ITEM": ("item",),
    "KITEM": ("item",),
    "KFEAT": ("feature",),
    "TAGS": ("tag",),
    "FLAGS": ("tag",),
    "SUBVAULT": ("tag",),
    "": ("monster", "item", "feature", "tag"),
}
_TAG = re.compile(r"(?<![\w:-])[A-Za-z_][\w-]*+(?!:\d*[a-z])")


class Mention(NamedTuple):
    kind: MentionKind
    name: str
    start: Position
    end: Position
    spec: str = ""
    """All of the alternative that it is named in."""
    spec_start: Position = (0, 0)


def mention_at(file: DesFile, position: Position, game: Game) -> Mention | None:
    arguments = (a for a in arguments_near(file, position[0]) if _holds(a, position))
    found = list(_mentions(arguments, game))
    named = (each for each in found if each.start <= position <= each.end)
    # A modifier such as `band` stands for the name that it goes with.
    row = position[0]
    beside = (
        each
        for each in found
        if each.spec_start[0] == row and 0 <= position[1] - each.spec_start[1] < len(each.spec)
    )
    return next(chain(named, beside), None)


def mentions_of(wanted: Mention, file: DesFile, game: Game) -> list[Mention]:
    word = search_word(wanted)
    likely = (argument for argument in arguments_in(file) if word in argument.text.lower())
    found = _mentions(likely, game, wanted.kind)
    return [mention for mention in found if mention[:2] == wanted[:2]]


def search_word(mention: Mention) -> str:
    """Any text that holds the mention holds this, in one case or the other."""
    return max(re.split(r"[ _]", mention.name.lower()), key=len)


def _holds(argument: Argument, position: Position) -> bool:
    return argument.at(0) <= position <= argument.at(len(argument.text))


def _mentions(
    arguments: Iterable[Argument], game: Game, wanted: MentionKind | None = None
) -> Iterator[Mention]:
    for argument in map(Argument.value, arguments):
        for kind in _KINDS.get(argument.keyword, ()):
            # A monster's spec holds its equipment, and a shop's its stock.
            if wanted in (None, kind) or (wanted == "item" and argument.keyword):
                try:
                    found = list(_read(kind, argument, game))
                except SpecError:
                    continue
                yield from found


def _read(kind: MentionKind, argument: Argument, game: Game) -> Iterator[Mention]:
    text = argument.text

    def named(kind: MentionKind, name: str, spec: str, offset: int) -> Iterator[Mention]:
        pattern = "[ _]".join(map(re.escape, re.split("[ _]", name)))
        match = re.search(rf"(?i)(?<![\w:]){pattern}(?!\w)", spec)
        start, end = match.span() if match else (0, len(spec))
        if name and not name.startswith("random") and name != "nothing":
            last_row, last_column = argument.at(offset + end - 1)
            span = argument.at(offset + start), (last_row, last_column + 1)
            yield Mention(kind, name, *span, spec, argument.at(offset))

    def items(specs: Iterable[ItemSpec]) -> Iterator[Mention]:
        for item in specs:
            yield from named("item", item.name, item.text, item.offset)

    def is_sure(unknown: object) -> bool:
        """Any string of Lua is tried as a spec, and counts if all its names are the game's."""
        return bool(argument.keyword) or (not unknown and game.names(kind).coverage != "none")

    if kind == "tag":
        if argument.keyword or " " not in text:
            for tag in _TAG.finditer(text):
                if tag[0] not in ("w", "weight"):
                    yield Mention(kind, tag[0], argument.at(tag.start()), argument.at(tag.end()))
    elif kind == "monster":
        monsters = parse_monsters(text, game)
        for slot in monsters.value if is_sure(monsters.unknown) else ():
            for spec in slot.options:
                yield from items(item for pick in spec.equipment for item in pick.options)
                for name in filter(None, (spec.base, spec.name)):
                    yield from named(kind, name, spec.text, spec.offset)
    elif kind == "item":
        parsed = parse_items(text, game)
        if is_sure(parsed.unknown):
            yield from items(item for pick in parsed.value for item in pick.options)
    else:
        features = parse_features(text, game)
        for feature in features.value.options if is_sure(features.unknown) else ():
            if feature.shop:
                yield from items(item for pick in feature.shop.stock for item in pick.options)
            elif not feature.glyph:
                yield from named(kind, feature.feature, feature.text, feature.offset)
