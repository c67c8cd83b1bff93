"""Matches the maps of two versions of some files, through renames and moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from levdes.engine.syntax.des_file import DesFile, Header, MapSource

_ALIKE = 0.6
"""The share of lines that a renamed map must have kept."""


@dataclass(frozen=True, slots=True)
class MapPair:
    """A map's file and name in each version. One that is new, or was removed, has only one."""

    old: tuple[str, str] | None
    new: tuple[str, str] | None
    edited: bool = False
    """Its text differs, if only in a comment, or it has moved to another file."""
    reworded: bool = False
    """Its text differs in more than comments and spacing."""
    through: tuple[str, ...] = ()
    """What else may have changed it, such as `the subvault my_pool`."""
    helpers_changed: bool = False

    @property
    def latest(self) -> tuple[str, str]:
        latest = self.new or self.old
        assert latest
        return latest


def pair_maps(old_files: Iterable[DesFile], new_files: Iterable[DesFile]) -> Iterator[MapPair]:
    """Every map of these files, edited or not."""
    old, new = (
        {(source.file, source.name): source for file in files for source in reversed(file.maps)}
        for files in (old_files, new_files)
    )
    gone = {key: source for key, source in old.items() if key not in new}
    matches = {key: old[key] for key in new if key in old}
    by_name = {name: (file, name) for file, name in gone}
    for key in (key for key in new if key not in old and by_name.get(key[1]) in gone):
        matches[key] = gone.pop(by_name[key[1]])
    matches |= _renamed(gone, {key: source for key, source in new.items() if key not in matches})
    for key, source in sorted(new.items(), key=lambda entry: (entry[0][0], entry[1].line)):
        yield _pair(matches[key], source) if key in matches else MapPair(None, key, True, True)
    yield from (MapPair(key, None, True, True) for key in sorted(gone))


def _pair(old: MapSource, new: MapSource) -> MapPair:
    keys = (old.file, old.name), (new.file, new.name)
    moved, edited = old.file != new.file, _own_text(old) != _own_text(new)
    depths = [source.default_depth.value if source.default_depth else "" for source in (old, new)]
    own_depth = old.headers("DEPTH") or new.headers("DEPTH") or edited
    through = ("its default-depth",) if depths[0] != depths[1] and not own_depth else ()
    # Another file has another prelude, and a broken map's text was not all read.
    reworded = (
        moved
        or (edited and depths[0] != depths[1])
        or (edited and bool(_lines(old) != _lines(new) or old.broken or new.broken))
    )
    return MapPair(*keys, edited or moved, reworded or (edited and bool(new.findings)), through)


def _own_text(source: MapSource) -> str:
    """The comments at its end are about the next map."""
    lines = source.text.split("\n")
    while lines and lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    return "\n".join(lines)


def _lines(source: MapSource) -> list[str]:
    said = (
        f"{each.keyword}: {each.value}" if isinstance(each, Header) else f"{each.phase} {each.code}"
        for each in source.statements
    )
    return [*said, *(row.glyphs.decode("latin-1") for row in source.rows)]


def _renamed(
    gone: dict[tuple[str, str], MapSource], added: dict[tuple[str, str], MapSource]
) -> dict[tuple[str, str], MapSource]:
    """Takes out of `gone` the maps that are much like an added one, the likest first."""
    lines = {source: _lines(source) for source in (*gone.values(), *added.values())}
    distinct = {source: set(own) for source, own in lines.items()}
    scores = [
        (SequenceMatcher(None, lines[old], lines[new], autojunk=False).ratio(), old_key, key)
        for old_key, old in gone.items()
        for key, new in added.items()
        if 2 * len(distinct[old] & distinct[new]) > len(distinct[new])
    ]
    matches: dict[tuple[str, str], MapSource] = {}
    for score, old_key, key in sorted(scores, key=lambda each: -each[0]):
        if score >= _ALIKE and old_key in gone and key not in matches:
            matches[key] = gone.pop(old_key)
    return matches
