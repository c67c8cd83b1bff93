"""Which version a game folder holds, and each trait of its era."""

import re
from typing import Any

from levdes.engine.game.readers.cpp import strings
from levdes.engine.game.readers.source_files import SourceFiles, read_text
from levdes.engine.versions.era import PRESETS

Version = tuple[int, int]

# A trait; the release that brought it, for an install; and where it shows in a checkout.
_SIGNS = (
    ("immediate_transforms", 6, "mapdef.cc", r"subst_spec spec\(key"),
    ("checks_placeable_at_load", 7, "mapdef.cc", "validate_map_placeable"),
    ("depth_chances", 8, "util/levcomp.ypp", "depth_chance"),
    ("hooks", 8, "mapdef.cc", "run_hook"),
    ("exits_beside_space", 8, "dungeon.cc", r"_map_feat_is_on_edge\(place, where"),
    ("runs_veto", 10, "maps.cc", "test_lua_veto"),
    ("place_ranges", 11, "mapdef.h", r"depth_ranges\s+place;"),
    ("portal_branches", 11, "branch-data.h branch.cc", "BRANCH_BAZAAR"),
    ("arrival", 14, "dungeon.cc", '"arrival"'),
    ("checks_exit_at_load", 15, "mapdef.cc", "has_exit"),
    ("masks_accumulate", 16, "mapdef.cc", r"map_mask \|= map_flags"),
    ("transporters", 20, "dungeon.cc", "make_transporters"),
)
_LAST_WITH_PRIORITIES = (0, 19)
_LAST_WITH_SECRET_DOORS = (0, 11)
_LAST_WITH_LEVEL_FLAGS = (0, 16)
_SAVE_VERSIONS = ((34, 12), (33, 11), (32, 8), (17, 7), (6, 6), (0, 5))
_VERSION_NOTES = (
    ("version.h", r'VER_NUM\s+"(\d+)\.(\d+)'),
    ("docs/changelog.txt ../docs/changelog.txt", r"(?m)^Stone Soup (\d+)\.(\d+)"),
    ("debian/changelog", r"\A\S+ \((?:\d+:)?(\d+)\.(\d+)"),
)


def read_version(files: SourceFiles) -> Version | None:
    # This note is made from git's tags, which a fork numbers in its own way.
    tagged = re.match(r"0\.([1-9]\d{0,3})", files.text("util/release_ver"))
    if tagged and not (files.folder.source and (0, int(tagged[1])) < estimate_version(files)):
        return 0, int(tagged[1])
    for paths, pattern in _VERSION_NOTES:
        if match := re.search(pattern, files.text(paths)):
            return int(match[1][:4]), int(match[2][:4])
    return None


def estimate_version(files: SourceFiles) -> Version:
    """The earliest release that this folder could be, for one that does not say."""
    dat, modern_library = files.folder.dat, files.folder.library == "dlua"
    if not files.folder.source:
        if not modern_library:
            return 0, 6 if (dat / "des").is_dir() else 5
        return 0, 34 if _needs_lua_54(files) else 28
    since = [release for _, release, paths, sign in _SIGNS if re.search(sign, files.text(paths))]
    since += [13] if "temple_overflow_generic" in files.text("dungeon.cc") else []
    by_saves = next(release for saves, release in _SAVE_VERSIONS if files.save_version >= saves)
    return 0, max(by_saves, 9 if modern_library else 0, *since)


def _needs_lua_54(files: SourceFiles) -> bool:
    return "crawl.setfenv" in files.text("dat/dlua/dungeon.lua")


def read_traits(files: SourceFiles, version: Version) -> dict[str, Any]:
    """The fields of an Era, less those that concern glyphs."""
    traits: dict[str, Any] = {
        name: bool(re.search(sign, files.text(paths)))
        if files.folder.source
        else version >= (0, release)
        for name, release, paths, sign in _SIGNS
    }
    deferred = not traits.pop("immediate_transforms")
    traits |= {
        "name": "0.5" if deferred else "modern" if traits["portal_branches"] else "0.6",
        "deferred_transforms": deferred,
        "old_chance": not traits.pop("depth_chances"),
        "arrival_tag": "arrival" if traits.pop("arrival") else "entry",
        "library": files.folder.library,
        "lua": "5.4" if _needs_lua_54(files) else "5.1",
    }
    if files.folder.source:
        return traits | _checkout_traits(files, traits["name"], version)
    if version <= _LAST_WITH_LEVEL_FLAGS:
        preset = PRESETS[traits["name"]]
        traits["headers"] = preset.headers | {"LFLAGS", "BFLAGS"}
        traits["properties"] = preset.properties | {"no_ctele_into"}
    return traits | {
        "chance_priority": version <= _LAST_WITH_PRIORITIES,
        "secret_doors": version <= _LAST_WITH_SECRET_DOORS,
        "traps_are_features": any(
            re.search(r"\btrap_(?:alarm|zot|teleport)\b", line)
            for path in files.folder.des_files()
            for line in re.findall("KFEAT.*", read_text(path))
        ),
    }


def _checkout_traits(files: SourceFiles, era_name: str, version: Version) -> dict[str, Any]:
    mapdef = files.code("mapdef.cc")
    lexer = files.text("util/levcomp.lpp")
    words = {
        "headers": re.findall(r"^\^?([A-Z][A-Z_-]*):", lexer, re.MULTILINE),
        "masks": strings(mapdef.function("keyed_mapspec::set_mask").partition("catch")[0]),
        "properties": strings(files.code("fprop.cc").function("str_to_fprop")),
    }
    traits: dict[str, Any] = {
        "chance_priority": "priority" in files.text("mapdef.h"),
        "lenient_weights": "Invalid weight" not in files.text("mapdef.cc"),
        "secret_doors": "DNGN_SECRET_DOOR" in files.text("dungeon.cc"),
        "traps_are_features": "parse_trap" not in mapdef.text,
    }
    for trait, found in words.items():
        preset = getattr(PRESETS[era_name], trait)
        # The manuals of 2009 describe snapshots between releases, so what they list is kept too.
        kept = preset if version < (0, 7) or not found else frozenset()
        traits[trait] = kept | frozenset(found) - {"", "UNUSED"}
    # The lexer kept this header after the function behind it had gone.
    if '"welcome"' not in files.text("l-dgn.cc l_dgn.cc luadgn.cc"):
        traits["headers"] -= {"WELCOME"}
    return traits
