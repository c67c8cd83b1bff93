"""Reads how a checkout picks its tiles, from tilepick.cc and its tables."""

import re
from collections.abc import Iterator

from levdes.engine.game.model.tile_choices import MonsterRow, TileChoices, tile_name
from levdes.engine.game.readers.cpp import enclosed, strings
from levdes.engine.game.readers.item_names import item_members
from levdes.engine.game.readers.monster_stats import yaml_fields
from levdes.engine.game.readers.source_files import SourceFiles
from levdes.engine.game.readers.terrain_data import read_features

# Our name for each of the game's functions, and the names that it has had, the newest first.
_FUNCTIONS = {
    "feature": ("tileidx_feature_base", "tileidx_feature"),
    "cell": ("tileidx_feature",),
    "branch": ("tile_default_flv",),
    "D": ("_get_dungeon_wall_tiles_by_depth",),
    "Depths": ("_get_depths_wall_tiles_by_depth",),
    "override": ("_apply_branch_tile_overrides", "apply_variations"),
    "colour": ("_feat_colour",),
    "stairs": ("_init_feat_flavour", "tile_init_flavour"),
    "shop": ("tileidx_shop", "_tileidx_shop"),
    "gold": ("_tileidx_gold",),
    "skeleton": ("_zombie_tile_to_skeleton",),
    "draugr": ("_zombie_tile_to_skeleton",),
    "simulacrum": ("_zombie_tile_to_simulacrum",),
    "spectral thing": ("_zombie_tile_to_spectral",),
    "bound soul": ("_zombie_tile_to_bound_soul",),
}
_LARGE = ("large", "big", "giant", "huge")


def read_tile_choices(files: SourceFiles) -> TileChoices:
    code = files.code("tilepick.cc tileview.cc tile2.cc")
    bodies = {
        job: next(filter(None, (code.function(rf"\b{name}") for name in names)), "")
        for job, names in _FUNCTIONS.items()
    }
    branches = files.code("branch-data.h branch.cc").rows("branches")
    return TileChoices(
        functions=bodies,
        features={feature.name: member for member, feature in read_features(files).items()},
        branches={names[2]: row[0] for row in branches if len(names := strings(" ".join(row))) > 2},
        monsters=dict(reversed([*_yaml_monsters(files)] or [*_table_monsters(files)])),
        zombies=_zombies(code.function("_mon_to_zombie_tile")),
        draconians=_draconians(files),
        items=_items(files, code.text),
        artefacts=dict(_artefacts(files.text("art-data.txt"))),
    )


def _yaml_monsters(files: SourceFiles) -> Iterator[tuple[str, MonsterRow]]:
    for fields in map(yaml_fields, files.texts("dat/mons/*.yaml")):
        name = fields.get("name", "").lower()
        member = fields.get("enum", name.replace(" ", "_"))
        species, tile = fields.get("species", member), fields.get("tile", member)
        yield (
            name,
            MonsterRow(
                member=member,
                species=species,
                genus=fields.get("genus", species),
                shape=fields.get("shape", ""),
                large=fields.get("size") in _LARGE,
                tile=tile_name(tile) if tile.startswith("tile") else f"mons_{tile}",
                varies=fields.get("tile_variance") in ("mod", "cycle", "random"),
            ),
        )


def _table_monsters(files: SourceFiles) -> Iterator[tuple[str, MonsterRow]]:
    code = files.code("mon-data.h")
    text = code.expand(code.text)
    for entry in re.finditer(r"\{\s*\(?MONS_\w+\)?\s*,", text):
        row = ", ".join(enclosed(text, entry.start())[0])
        members = [name.lower() for name in re.findall(r"\bMONS_(\w+)", row)]
        words = dict(re.findall(r"\b(MON_SHAPE|SIZE|TILEP|TVARY)_(\w+)", row))
        names = strings(row.replace("'\"'", ""))  # a glyph may be a quotation mark
        if len(members) >= 3 and names:
            yield (
                names[0].lower(),
                MonsterRow(
                    member=members[0],
                    genus=members[1],
                    species=members[2],
                    shape=words.get("MON_SHAPE", "").lower(),
                    large=words.get("SIZE", "").lower() in _LARGE,
                    tile=words.get("TILEP", f"mons_{members[0]}").lower(),
                    varies=words.get("TVARY") in ("MOD", "CYCLE", "RANDOM"),
                ),
            )


def _zombies(body: str) -> dict[str, list[str]]:
    rows = re.findall(r"\{\s*(?:MONS|MON_(SHAPE))_(\w+),\s*\{?([^{}]*)\}", body)
    found = {
        f"{shape} {key}".strip().lower(): list(map(tile_name, re.findall(r"TILEP_\w+", tiles)))
        for shape, key, tiles in rows
    }
    return {key: tiles for key, tiles in found.items() if tiles}


def _draconians(files: SourceFiles) -> dict[str, int]:
    numbers = files.code("monster-type.h").enum("monster_type")
    first = numbers.get("MONS_DRACONIAN", 0)
    return {
        member.removeprefix("MONS_").lower(): number - first
        for member, number in numbers.items()
        if re.fullmatch("MONS_(?!FIRST|LAST|RANDOM)([A-Z]+_)?DRACONIAN", member)
    }


def _items(files: SourceFiles, picking: str) -> dict[str, str]:
    """An item that no `case` names may still have a tile of its own C++ name."""
    cases = re.findall(r"case\s+(\w+)\s*:[^;{}]*?\b(TILE_(?!UNCOLLECTED|ERROR)\w+)", picking)
    tiles, members = dict(reversed(cases)), item_members(files)
    return {name: tile_name(tiles.get(member, member)) for name, member in members.items()}


def _artefacts(text: str) -> Iterator[tuple[str, tuple[str, bool]]]:
    for entry in re.split(r"\n\s*\n", text):
        fields = dict(re.findall(r"(?m)^([A-Z_]+):[ \t]*(.*?)\s*$", entry))
        kind = re.match(r"OBJ_(WEAPON|ARMOUR)|OBJ_JEWELLERY/(RING)?", fields.get("OBJ", ""))
        if kind and "NAME" in fields and "TILE" in fields:
            folder = (kind[1] or kind[2] or "amulet").lower()
            path = f"item/{folder}/artefact/{fields['TILE']}"
            name = fields["NAME"].lower().replace("'", "")
            # A map names one in full, or by the part in quotation marks.
            for written in (name, *strings(name)):
                yield written, (path, "TILERIM" in fields)
