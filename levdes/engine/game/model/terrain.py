"""Features of the dungeon. What is not known of a feature is inferred from its name."""

import re
from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    glyph: str
    colour: str  # one of the sixteen
    solid: bool
    opaque: bool
    walkable: bool  # as the builder's connectivity checks see it: closed doors are
    kind: str


_PORTALS = (
    "portal_vault labyrinth abyss pandemonium ziggurat bazaar trove sewer ossuary bailey gauntlet"
    " ice_cave volcano wizlab desolation arena necropolis gulch crucible"
)
_ANY_PORTAL = _PORTALS.replace(" ", "|")
_GATES = re.compile(r".*_(hell|dis|gehenna|cocytus|tartarus|zot)")

# The first pattern that matches a whole name gives its kind, glyph and colour.
_KINDS = (
    ("unseen", "wall", " ", "black"),
    ("secret_door", "door", "#", "brown"),
    ("(open|broken)_.*door", "door", "'", "lightgrey"),
    ("runed_.*door", "door", "+", "lightblue"),
    ("(closed|sealed|detected)_.*door", "door", "+", "lightgrey"),
    ("trees?|mangrove|.*_tree", "tree", "7", "green"),
    (".*statue.*|.*_idol", "statue", "8", "darkgrey"),
    ("clear_.*_wall", "wall", "#", "lightcyan"),
    (".*[_ ]wall|spike_launcher|.*grate|open_sea|endless_.*|malign_gateway", "wall", "#", "brown"),
    ("lava", "lava", "~", "red"),
    ("deep_water", "deep_water", "~", "blue"),
    ("shallow_water|water_stuck|toxic_bog", "water", "~", "cyan"),
    ("stone_stairs_up_.*", "stair_up", "<", "white"),
    ("stone_stairs_down_.*", "stair_down", ">", "white"),
    ("escape_hatch_up", "hatch_up", "<", "brown"),
    ("escape_hatch_down", "hatch_down", ">", "brown"),
    ("enter_shop", "shop", "\\", "yellow"),
    ("stone_arch|abandoned_shop|unknown_portal", "arch", "\\", "lightgrey"),
    (f"enter_({_ANY_PORTAL})|transit_.*|abyssal_stair", "portal_entry", "\\", "lightblue"),
    (f"exit_({_ANY_PORTAL}|through_abyss)", "portal_exit", "\\", "lightblue"),
    ("enter_.*", "branch_entry", ">", "yellow"),
    ("(exit|return)_.*", "branch_exit", "<", "yellow"),
    ("altar_.*|unknown_altar", "altar", "_", "white"),
    ("trap_.*|.*_trap|shaft|web|passage of golubria", "trap", "^", "lightcyan"),
    (".*dry_fountain.*|non-fountain.*", "fountain", "-", "lightgrey"),
    ("fountain_.*", "fountain", "-", "blue"),
    ("transporter", "transporter", "^", "red"),
    ("transporter_landing", "landing", ",", "darkgrey"),
    ("sealed_stairs?_up", "floor", "<", "lightgreen"),
    ("sealed_stairs?_down", "floor", ">", "lightgreen"),
    (".*", "floor", ".", "lightgrey"),
)
_CLASSIFIER = "|".join(f"(?P<k{row}>{kind[0]})" for row, kind in enumerate(_KINDS))

_NAMES_BY_COLOUR = {
    "blue": "open_sea enter_trove altar_sif_muna",
    "green": "crystal_wall green_crystal_wall altar_fedhas altar_feawn altar_jiyva",
    "cyan": "metal_wall closed_clear_door open_clear_door enter_dis altar_okawaru",
    "red": "endless_lava fountain_blood enter_hell enter_gehenna enter_volcano altar_trog"
    " altar_makhleb altar_vehumet altar_qazlal altar_wu_jian",
    "magenta": "enter_zot enter_tartarus trap_magical trap_dispersal altar_lugonu altar_uskayaw"
    " demonic_tree malign_gateway",
    "brown": "orcish_idol enter_ossuary shaft trap_natural expired_portal altar_ru mud",
    "lightgrey": "stone_wall web trap_web altar_zin",
    "darkgrey": "petrified_tree altar_kikubaaqudgha altar_yredelemnul altar_dithmenos"
    " altar_ecumenical",
    "lightblue": "iron_grate fountain_sparkling exit_dungeon trap_teleport",
    "lightgreen": "slimy_wall sealed_door enter_sewer toxic_bog altar_hepliaklqana",
    "lightcyan": "runed_clear_door enter_cocytus altar_cheibriados",
    "lightred": "enter_bailey trap_alarm altar_beogh altar_ashenzari",
    "lightmagenta": "trap_zot enter_abyss exit_abyss altar_xom altar_nemelex_xobeh",
    "yellow": "wax_wall altar_shining_one altar_the_shining_one altar_gozag altar_ignis",
    "white": "endless_salt enter_ice_cave enter_desolation",
}
_COLOURS = {name: colour for colour, names in _NAMES_BY_COLOUR.items() for name in names.split()}
_SEE_THROUGH = re.compile(r".*clear_.*|.*grate|open_sea|endless_.*|malign_gateway")


def infer_feature(name: str, solid: bool | None = None, opaque: bool | None = None) -> Feature:
    """A feature as its name suggests, with what a game's source says of it taking precedence."""
    match = re.fullmatch(_CLASSIFIER, name, re.DOTALL)
    assert match and match.lastgroup
    _, kind, glyph, colour = _KINDS[int(match.lastgroup[1:])]
    if solid is None:
        solid = kind in ("wall", "tree", "statue") or (kind == "door" and glyph != "'")
    elif solid and kind == "floor":
        kind, glyph = "wall", "#"
    if opaque is None:
        opaque = solid and kind != "statue" and not _SEE_THROUGH.fullmatch(name)
    if kind.startswith("branch") and _GATES.fullmatch(name):
        glyph = "\\"
    if kind == "door":
        walkable = not (solid and name.startswith("sealed"))
    else:
        walkable = not solid and kind not in ("deep_water", "lava")
    return Feature(name, glyph, _COLOURS.get(name, colour), solid, opaque, walkable, kind)


def _each(pattern: str, names: str) -> str:
    return " ".join(pattern.format(name) for name in names.split())


_WALLS = _each("{}_wall", "metal rock stone permarock clear_rock clear_stone clear_permarock")
_STAIRS = (
    _each("stone_stairs_down_{}", "i ii iii")
    + " escape_hatch_down "
    + _each("stone_stairs_up_{}", "i ii iii")
    + " escape_hatch_up"
)
_BRANCHES = (
    "orcish_mines lair slime_pits vaults crypt hall_of_blades zot temple snake_pit elven_halls"
    " tomb swamp shoals"
)
_GODS = (
    "zin kikubaaqudgha yredelemnul xom vehumet okawaru makhleb sif_muna trog nemelex_xobeh"
    " elyvilon lugonu beogh jiyva fedhas cheibriados"
)
_OLD = f"""
    unseen closed_door detected_secret_door secret_door wax_wall green_crystal_wall {_WALLS}
    open_sea trees orcish_idol granite_statue lava deep_water shallow_water water_stuck floor
    floor_special exit_hell enter_hell open_door trap_mechanical trap_magical trap_natural
    undiscovered_trap enter_shop enter_labyrinth {_STAIRS}
    {_each("enter_{}", "dis gehenna cocytus tartarus abyss")} exit_abyss stone_arch
    enter_pandemonium exit_pandemonium transit_pandemonium
    {_each("enter_{0} return_from_{0}", _BRANCHES + " hive")} enter_portal_vault exit_portal_vault
    {_each("altar_{}", _GODS + " shining_one feawn chronos")}
    {_each("fountain_{0} dry_fountain_{0}", "blue sparkling blood")} permadry_fountain
    abandoned_shop silver_statue orange_crystal_statue statue_reserved_1 statue_reserved_2 trap_iii
    builder_special_wall builder_special_floor
    {_each("enter_reserved_{0} return_reserved_{0}", "2 3 4")}
"""
_MODERN = f"""
    unseen {_each("{0}_door {0}_clear_door", "closed runed sealed")}
    tree mangrove demonic_tree petrified_tree crystal_wall slimy_wall {_WALLS} iron_grate open_sea
    endless_lava endless_salt orcish_idol granite_statue metal_statue zot_statue malign_gateway
    lava deep_water shallow_water toxic_bog mud mould_patch floor expired_portal
    {_each("{0}_door {0}_clear_door", "open broken")}
    {_each("trap_{}", "mechanical net pressure_plate dispersal teleport teleport_permanent")}
    {_each("trap_{}", "tyrant archmage harlequin devourer alarm zot web")} shaft web
    enter_shop abandoned_shop stone_arch {_STAIRS} exit_dungeon abyssal_stair transit_pandemonium
    exit_through_abyss
    {_each("enter_{0} exit_{0}", _BRANCHES + " spider_nest depths hell dis gehenna cocytus")}
    {_each("enter_{0} exit_{0}", "tartarus " + _PORTALS)}
    {_each("altar_{}", _GODS + " the_shining_one ashenzari dithmenos gozag qazlal ru pakellas")}
    {_each("altar_{}", "uskayaw hepliaklqana wu_jian ignis ecumenical")} unknown_altar
    {_each("fountain_{}", "blue sparkling blood eyes")} dry_fountain decorative_floor runelight
    {_each("cache_of_{}", "baked_goods fruit meat")} transporter transporter_landing
    sealed_stair_up sealed_stair_down binding_sigil spike_launcher purified_mutation_catalyst
    trap_dispersal_inactive
"""


def builtin_features(era_name: str) -> dict[str, Feature]:
    names = _OLD.split()
    if era_name == "modern":
        names = [*_MODERN.split(), "orb dais", "frigid wall", "passage of golubria"]
    return {name: infer_feature(name) for name in names}
