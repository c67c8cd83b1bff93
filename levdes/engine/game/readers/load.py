"""The tables that a Game is made from, each as plain data."""

from collections.abc import Callable, Mapping
from typing import Any

from levdes.engine.game.model.folder import Folder
from levdes.engine.game.model.places import Branch, builtin_branches
from levdes.engine.game.model.terrain import Feature, builtin_features
from levdes.engine.game.readers import artefacts, lua_names, terrain_data, traits
from levdes.engine.game.readers.builder_signs import read_builder_signs
from levdes.engine.game.readers.ego_misfits import read_misfits
from levdes.engine.game.readers.gems import read_gems
from levdes.engine.game.readers.item_names import read_items
from levdes.engine.game.readers.monster_data import read_monsters
from levdes.engine.game.readers.name_lists import DESCRIPTIONS, SOURCE_READERS, read_described
from levdes.engine.game.readers.source_files import SourceFiles
from levdes.engine.game.readers.spec_parser import read_spec_words
from levdes.engine.versions.era import PRESETS

_Readers = dict[str, Callable[[SourceFiles], Any]]
_OF_ANY_GAME: _Readers = {
    "monsters": read_monsters,
    "natives-in-use": lua_names.read_natives_in_use,
    "tags": lua_names.read_tags,
}
_OF_A_CHECKOUT: _Readers = {
    "items": lambda files: read_items(files, SOURCE_READERS["skill"](files)),
    "misfits": read_misfits,
    "builder-signs": read_builder_signs,
    "spec-words": read_spec_words,
    "artefact-properties": artefacts.read_properties,
    "unrands": artefacts.read_unrands,
    "gems": read_gems,
    "natives": lua_names.read_natives,
}


def table_names(folder: Folder) -> list[str]:
    """All that can be read from it."""
    of_source = [*_OF_A_CHECKOUT, *(f"source-{kind}" for kind in SOURCE_READERS)]
    described = (f"described-{kind}" for kind in DESCRIPTIONS)
    return ["outline", *_OF_ANY_GAME, *described, *(of_source if folder.source else ())]


def read_table(folder: Folder, name: str) -> Any:
    files = SourceFiles(folder)
    if name == "outline":
        return _outline(files)
    if reader := (_OF_ANY_GAME | _OF_A_CHECKOUT).get(name):
        return reader(files)
    source, _, kind = name.partition("-")
    if source == "described":
        return frozenset(map(str.lower, read_described(files, kind)))
    found = SOURCE_READERS[kind](files) if kind in SOURCE_READERS else []
    return frozenset(map(str.lower, found))


def _outline(files: SourceFiles) -> dict[str, Any]:
    """What every use of a game needs: its version, era, features and branches."""
    stated = traits.read_version(files)
    version = stated or traits.estimate_version(files)
    era = traits.read_traits(files, version)
    by_member = terrain_data.read_features(files)
    read_branches = terrain_data.read_branches(files, by_member)
    branches = read_branches or _described_branches(files, era["name"], version)
    features = _by_name(by_member, branches) or builtin_features(era["name"])
    return {
        "version": version,
        "version_is_stated": bool(stated),
        "era": era | _glyph_traits(files, era["name"], by_member, features),
        "features": list(map(tuple, features.values())),
        "branches": list(map(tuple, branches)),
        "full": {"feature": bool(by_member), "branch": bool(read_branches)},
    }


def _described_branches(files: SourceFiles, era_name: str, version: traits.Version) -> list[Branch]:
    described = {name.lower() for name in read_described(files, "branch")}
    return [
        branch._replace(removed=branch.long_name.lower() not in described)
        if described and era_name == "modern"
        else branch
        for branch in builtin_branches(era_name, version).values()
    ]


def _by_name(by_member: Mapping[str, Feature], branches: list[Branch]) -> dict[str, Feature]:
    features: dict[str, Feature] = {}
    for feature in by_member.values():
        features.setdefault(feature.name, feature)
    # A name alone does not tell a portal that is new to us from the stairs of a branch.
    for branch in branches:
        for name, kind in (branch.entry_feature, "entry"), (branch.exit_feature, "exit"):
            if branch.portal and name in features and features[name].kind == f"branch_{kind}":
                features[name] = features[name]._replace(kind=f"portal_{kind}", glyph="\\")
    return features


def _glyph_traits(
    files: SourceFiles,
    era_name: str,
    by_member: dict[str, Feature],
    features: Mapping[str, Feature],
) -> dict[str, Any]:
    preset = PRESETS[era_name]
    glyphs = dict(preset.glyphs)
    builder = files.code("dungeon.cc").text
    traits: dict[str, Any] = {}
    if read := terrain_data.read_glyphs(builder, by_member):
        # The rest are chosen by code: a god, a trap, the tree that suits the branch.
        glyphs = {glyph: glyphs[glyph] for glyph in ".@BC^t" if glyph in glyphs} | read
        if "case '~'" in builder:
            glyphs["~"] = glyphs["^"]
        for trait in ("random_item_glyphs", "monster_glyphs"):
            usual = getattr(preset, trait).items()
            traits[trait] = {glyph: text for glyph, text in usual if f"'{glyph}'" in builder}
    trees = {"Swamp": "swamp_tree"} if "swamp_tree" in features else PRESETS["modern"].trees
    trees = {branch: tree for branch, tree in trees.items() if tree in features}
    return traits | {"glyphs": glyphs, "trees": trees}
