"""Tiny checkouts with monsters, bands and populations: laid out as Crawl's, but all our own."""

from levdes.engine.game.finder import find_game
from levdes.engine.runtime.lua_library import HERE
from tests.engine.game.checkouts import MODERN, checkout
from tests.engine.rolling import roller_of


def _yaml(name, xp, *more, glyph="r", hd=2, hp=100):
    lines = [f'name: "{name}"', f'glyph: {{char: "{glyph}", colour: brown}}', f"exp: {xp}"]
    lines += [f"hd: {hd}", f"hp_10x: {hp}", "attacks:", " - {type: bite, damage: 4}", *more]
    return {f"dat/mons/{name.replace(' ', '-')}.yaml": "\n".join(lines) + "\n"}


_KEPT = ("../docs/changelog.txt", "tag-version.h", "mapdef.h", "mapdef.cc")
# A checkout's own library is what gives a map's Lua its functions. Ours can stand in for it.
_LIBRARY = {
    f"dat/builtin/{path.name}": path.read_text() for path in (HERE / "builtin").glob("*.lua")
}

LISTED = {
    **{name: MODERN[name] for name in _KEPT},
    **_LIBRARY,
    "dat/dlua/dungeon.lua": 'require("builtin/init.lua") -- uses crawl.setfenv\n',
    **_yaml("orc", 3),
    **_yaml("vole", 2, "speed: 14"),
    **_yaml("stoat", 20, "speed: 12", "uses: weapons_armour", glyph="s"),
    **_yaml("stoat queen", 100, "species: stoat", glyph="Q"),
    **_yaml("badger", 200, glyph="B"),
    **_yaml("wyrm", 4000, glyph="D"),
    **_yaml("pike", 30, "habitat: water", glyph=";"),
    **_yaml("thistle", 10, "flags: [no_exp_gain, stationary, no_threat]", glyph="P"),
    **_yaml("zombie", 9, "holiness: [undead]", glyph="Z"),
    **_yaml("player ghost", 50, "exp_is_mult: true", glyph="W"),
    **_yaml("Warden", 500, "flags: [unique, name_the]", glyph="@"),
    "branch-data.h": """
        const Branch branches[NUM_BRANCHES] = {
        { BRANCH_DUNGEON, NUM_BRANCHES, 0, 0, 9, 0, brflag::none, NUM_FEATURES, NUM_FEATURES,
          "Dungeon", "the Dungeon", "D", nullptr, LIGHTGREY, BROWN },
        { BRANCH_ABYSS, BRANCH_DUNGEON, 2, 4, 3, 6, brflag::none, NUM_FEATURES, NUM_FEATURES,
          "Abyss", "the Abyss", "Abyss", nullptr, GREEN, RED },
        { BRANCH_BAZAAR, NUM_BRANCHES, -1, -1, 1, 4, brflag::no_x_level_travel, NUM_FEATURES,
          NUM_FEATURES, "Attic", "an attic", "Attic", nullptr, BLACK, BLACK },
        };
    """,
    "mon-pick-data.h": """
        #define POND \\
          { 1, 3, 10, FLAT, MONS_PIKE }, /* it needs water */ \\
          { 1, 3, 10, FLAT, MONS_NO_MONSTER }
        static const vector<pop_entry> population[] = {
        { { 1, 4, 30, FLAT, MONS_VOLE }, { 2, 6, 10, FLAT, MONS_STOAT }, // the commonest
          { 6, 12, 10, RISE, MONS_BADGER } },
        #if TAG_MAJOR_VERSION > 34
        { { 1, 1, 1, FLAT, MONS_WYRM } },
        #endif
        { POND },
        { },
        };
    """,
    "mon-pick.cc": """
        int branch_ood_cap(branch_type where)
        { switch (where) { case BRANCH_DUNGEON: return 12; default: return brdepth[where]; } }
        int branch_zombie_cap(branch_type where) { return branch_ood_cap(where); }
        const vector<pop_entry>& zombie_population(branch_type where) { return population[where]; }
    """,
    "dungeon.cc": """
        is_one_of('0', '8', '9', '$', '%', '*', '|'); map.has_tag("arrival");
        if (type == RANDOM_SUPER_OOD || type == RANDOM_MODERATE_OOD)
            mspec.place.depth += type == RANDOM_SUPER_OOD ? starting_depth : 1;
    """,
    "mon-util.cc": "int exp_value(const monster &m) { return _mons_exp(m.type); }",
    "mon-place.cc": """
        static void _apply_ood(level_id &place)
        { if (place.depth > 4 && one_chance_in(10)) place.depth += 2; }
        monster_type pick_local_zombifiable_monster(level_id place, monster_type cs)
        { place.depth += 1; zombie_picker picker; }
        static const band_conditions deep =
            { 2, 3, []() { return !player_in_branch(BRANCH_ABYSS); }};
        static const map<monster_type, band_set> bands_by_leader = {
            { MONS_STOAT_QUEEN, { {}, {{ BAND_COURT, {3, 4}, true }}}},
            { MONS_STOAT, { deep, {{ BAND_STOATS, {1, 3} }}}},
        };
        static band_type _choose_band(monster_type mon_type)
        {
            switch (mon_type) {
            case MONS_BADGER: band = BAND_PESTS; band_size = you.depth; break;
            case MONS_WYRM: for (auto &egg : eggs) hatch(egg); break;
            default: ;
            }
        }
        static const map<band_type, vector<member_possibilities>> band_membership = {
            { BAND_STOATS, {{{MONS_STOAT, 1}}}},
            { BAND_COURT, {{{MONS_BADGER, 1}}, {{MONS_STOAT, 3}, {MONS_VOLE, 1}}}},
        };
        static monster_type _band_member(band_type band, int which)
        { switch (band) { case BAND_PESTS: return which == 1 ? MONS_STOAT : MONS_VOLE; } }
    """,
}

_ROW = """{{ MONS_{0}, 'r', BROWN, "{1}", {2}, MR_NO_FLAGS, {3}, MONS_{0}, MONS_{0}, MH_NATURAL, 10,
    {{ {{AT_BITE, AF_PLAIN, {4}}}, AT_NO_ATK }}, {5}, {6}, 1, 1, {7}, true, S_SILENT, I_ANIMAL,
    HT_LAND, {8}, DEFAULT_ENERGY, MONUSE_NOTHING, SIZE_SMALL, MON_SHAPE_MISC }},\n"""

BY_FORMULA = {
    **{name: text for name, text in LISTED.items() if not name.startswith("dat/mons/")},
    "mon-data.h": "#define M_HARMLESS (M_NO_EXP_GAIN | M_NO_THREAT)\n"
    + _ROW.format("VOLE", "vole", "M_NO_FLAGS", 10, 4, 2, 90, "MST_NO_SPELLS", 10)
    + _ROW.format("STOAT", "stoat", "M_NO_FLAGS", 20, 40, 5, 240, "MST_STOAT", 15)
    + _ROW.format("BADGER", "badger", "M_NO_FLAGS", 10, 4, 20, 840, "MST_NO_SPELLS", 8)
    + _ROW.format("THISTLE", "thistle", "M_HARMLESS", 10, 0, 9, 500, "MST_NO_SPELLS", 0)
    + _ROW.format("ZOMBIE", "zombie", "M_NO_FLAGS", 10, 4, 1, 70, "MST_NO_SPELLS", 5),
    "mon-spell.h": "{ MST_STOAT, { { SPELL_NAP, 10, MON_SPELL_NATURAL } } },",
    "spl-data.h": MODERN["spl-data.h"],
    "mon-util.cc": """
        int exper_value(const monster &m)
        { x = (16 + maxhp) * hd * hd / 10; switch (s) { case SPELL_NAP: diff += 10; break; } }
        int derived_undead_avg_hp(monster_type m) { table = { { MONS_ZOMBIE, 80 } }; }
    """,
}


def bestiary_checkout(top, files=LISTED, **maps):
    """Gives its source folder. Each keyword is a file of maps."""
    return checkout(top, files | {f"dat/des/{name}.des": text for name, text in maps.items()})


def des(name, headers="", rows="@1.", depth="D:2"):
    lines = [f"NAME: {name}", *[f"DEPTH: {depth}"] * bool(depth), *headers.splitlines()]
    return "\n".join([*lines, "MAP", *rows.split("/"), "ENDMAP", ""])


PEERS = "".join(des(f"peer_{n}", "MONS: stoat", "@" + "1" * n + "%") for n in range(12))
"""Minivaults of D:2, with 0 to 220 XP and one item each."""


def roller_in(source, text):
    return roller_of(text, game=find_game(None, game=str(source)))
