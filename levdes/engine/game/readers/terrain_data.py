"""A checkout's features, branches and terrain glyphs, which all go by the same C++ names."""

import re
from collections.abc import Iterator

from levdes.engine.game.model.colours import source_colour
from levdes.engine.game.model.places import LEVEL_TYPES, Branch, builtin_branches
from levdes.engine.game.model.terrain import Feature, infer_feature
from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.source_files import SourceFiles

_FLAGS = ("FFT_SOLID", "FFT_OPAQUE")
# A liquid that is new to us is like the one that the minimap shows it as.
_LIQUIDS = {"MF_WATER": "shallow_water", "MF_DEEP_WATER": "deep_water", "MF_LAVA": "lava"}


def read_features(files: SourceFiles) -> dict[str, Feature]:
    """Features by their C++ names."""
    return dict(_described_features(files)) or dict(_numbered_features(files))


def _described_features(files: SourceFiles) -> Iterator[tuple[str, Feature]]:
    code = files.code("feature-data.h")
    # The table came before its flags did. Until then, names tell well enough what is solid.
    in_use = [flag for flag in _FLAGS if flag in code.text]
    for row in code.rows("feat_defs"):
        if len(row) < 7 or not any(strings(row[2])):
            continue
        flags = " ".join(row[6:])
        solid, opaque = (flag in flags if flag in in_use else None for flag in _FLAGS)
        feature = infer_feature(strings(row[2])[0], solid, opaque)
        if feature.kind == "floor" and (like := _LIQUIDS.get(row[-1] or row[-2])):
            feature = infer_feature(like, solid, opaque)._replace(name=feature.name)
        if "FFT_TRAP" in flags:
            feature = feature._replace(kind="trap", glyph="^")
        # Stone stairs are listed in the colour that they have until they are taken.
        if not feature.kind.startswith("stair"):
            feature = feature._replace(colour=source_colour(row[5], feature.colour))
        yield row[0], feature


def _numbered_features(files: SourceFiles) -> Iterator[tuple[str, Feature]]:
    """Before 0.15 the names ran parallel to an enum that began with the solid features."""
    names = strings(" ".join(files.code("terrain.cc luadgn.cc").array("dngn_feature_names")))
    numbers = files.code("enum.h").enum("dungeon_feature_type")
    if "DNGN_MINMOVE" not in numbers or "DNGN_MINSEE" not in numbers:
        return
    for member, number in numbers.items():
        if 0 <= number < len(names) and names[number]:
            solid, opaque = number < numbers["DNGN_MINMOVE"], number < numbers["DNGN_MINSEE"]
            yield member, infer_feature(names[number], solid, opaque)


def read_glyphs(builder: str, features: dict[str, Feature]) -> dict[str, str]:
    """The glyphs that dungeon.cc turns into one fixed feature."""
    choices = re.findall(r"\((?:glyph|vgrid) == '(.)'\)\s*\?\s*(DNGN_\w+)", builder)
    choices += re.findall(r"case '(.)':\s*return (DNGN_\w+);", builder)
    return {glyph: features[member].name for glyph, member in choices if member in features}


def read_branches(files: SourceFiles, features: dict[str, Feature]) -> list[Branch]:
    constants = dict(re.findall(r"(\w+_DEPTH)[ =]+(\d+)", files.text("branch.h defines.h")))
    rows = files.code("branch-data.h branch.cc").rows("branches")
    rows = [[constants.get(field, field) for field in row] for row in rows]
    rows = [row for row in rows if len(strings(" ".join(row))) >= 3 and len(_numbers(row)) >= 2]
    names = {row[0]: strings(" ".join(row))[2] for row in rows}
    branches = {names[row[0]]: _branch(row, names, features) for row in rows}
    unfinished = files.code("branch.cc").function("branch_is_unfinished")
    for member in re.findall(r"BRANCH_\w+", unfinished):
        if member in names:
            branches[names[member]] = branches[names[member]]._replace(removed=True)
    if branches and "Abyss" not in branches:
        return [*map(_as_before_portals, branches.values()), *LEVEL_TYPES]
    return [_with_hell_ways(branch, "Depths" in branches) for branch in branches.values()]


def _numbers(row: list[str]) -> list[int]:
    leading = re.match(r"(?:-?\d{1,4} )*", " ".join(row[2:]))
    return list(map(int, leading[0].split())) if leading else []


def _branch(row: list[str], names: dict[str, str], features: dict[str, Feature]) -> Branch:
    text = " ".join(row)
    long_name, _, name, *_ = strings(text)
    numbers = _numbers(row)
    # 0.5 chose the entrances' depths elsewhere; its rows have two numbers and two sets of flags.
    first, last, levels, depth = numbers[:4] if _has_entry_depths(row) else (0, -1, numbers[0], 0)
    stairs = [field for field in row if field.startswith("DNGN_") or field == "NUM_FEATURES"]
    entry, leave, *_ = [features[s].name if s in features else None for s in stairs] + [None] * 2
    colours = [colour for field in row if (colour := source_colour(field, ""))]
    parent = names.get(row[1]) if row[1] != row[0] else None
    return Branch(
        name=name,
        long_name=long_name,
        levels=max(levels, 1),
        parent=parent,
        entry_depths=tuple(range(max(first, 1), last + 1)) if parent else (),
        absolute_depth=max(depth, 0) + 1,
        entry_feature=entry,
        exit_feature=leave,
        portal=bool(re.search("(?i)no_x_?lev", text)),
        floor_colour=colours[0] if len(colours) > 1 else "lightgrey",
        rock_colour=colours[1] if len(colours) > 1 else "brown",
        islanded="islanded" in text.lower(),
        removed=levels < 1,
    )


def _has_entry_depths(row: list[str]) -> bool:
    stairs = next((at for at, field in enumerate(row) if field.startswith(("DNGN", "NUM_F"))), 0)
    return stairs >= 7 and len(_numbers(row)) >= 4


def _with_hell_ways(branch: Branch, has_depths: bool) -> Branch:
    """Vaults place the ways into Hell and back to it, so the table leaves them out."""
    if branch.name == "Hell" and not branch.parent:
        usual = builtin_branches("modern" if has_depths else "0.6")["Hell"]
        return branch._replace(parent=usual.parent, entry_depths=usual.entry_depths)
    if branch.parent == "Hell" and not branch.exit_feature:
        return branch._replace(exit_feature="enter_hell")
    return branch


def _as_before_portals(branch: Branch) -> Branch:
    """These versions summed the depths of the entrances, so we take each at its likeliest."""
    usual = builtin_branches("0.5").get(branch.name) or builtin_branches("0.6").get(branch.name)
    if usual:
        return branch._replace(
            entry_depths=branch.entry_depths or usual.entry_depths,
            absolute_depth=usual.absolute_depth,
            exit_feature=branch.exit_feature or usual.exit_feature,
            removed=branch.removed or usual.removed,
        )
    return branch._replace(absolute_depth=15, removed=branch.removed or not branch.entry_depths)
