"""Tiny game folders, written the way Crawl's source is but with our own contents."""

MODERN = {
    "dat/dlua/dungeon.lua": "-- uses crawl.setfenv\n",
    "dat/des/b.des": 'TAGS: x\n: dgn.map_by_tag("pond_edge")\n',
    "dat/des/a/c.des": '{{ colour.add_colour("sunset", glow) }}\n',
    "../docs/changelog.txt": "Stone Soup 0.33 (soon)\n",
    "tag-version.h": "#define TAG_MAJOR_VERSION 34\n",
    "mapdef.h": "depth_ranges place;",
    "util/levcomp.ypp": "depth_chance",
    "util/levcomp.lpp": "NAME:  { }\n^MOOD: { }\n",
    "mapdef.cc": """
        subst_spec spec(key, fixed);
        void map_def::run_hook() {}
        string keyed_mapspec::set_mask(const string &s) {
            static string flags[] = {"vault", "UNUSED", "no_picnic", ""};
            map_mask |= map_flags::parse(flags, s);
        }
        ok = is_weapon_brand_ok(type, ego, false);
        const char *weapon_brands[] = { "soggy",
        #if TAG_MAJOR_VERSION > 34
            "future",
        #else
            "bygone",
        #endif
            nullptr };
    """,
    "dungeon.cc": """
        return (glyph == 'x') ? DNGN_HEDGE : (glyph == 'q') ? DNGN_ENTER_ATTIC : DNGN_FLOOR;
        // (glyph == 'c') ? DNGN_HEDGE :
        case 'h': return DNGN_HEDGE;
        if (map.has_tag("arrival") || map.has_tag_prefix("cellar_")) {}
    """,
    "feature-data.h": """
        #define GATE(id, name, colour) \\
            { DNGN_##id, "a gate", "enter_" #name, DCHAR_ARCH, NONE, colour, FFT_NONE, MF_PORTAL }
        enum { FFT_NONE, FFT_SOLID, FFT_OPAQUE };
        static feature_def feat_defs[] = {
        { DNGN_FLOOR, "floor", "floor", DCHAR_FLOOR, NONE, LIGHTGREY, FFT_NONE, MF_FLOOR },
        { DNGN_HEDGE, "a hedge, trimmed", "hedge", DCHAR_WALL, NONE, ETC_FIRE, // "comment"
          FFT_SOLID, MF_WALL },
        GATE(ENTER_ATTIC, attic, MAGENTA),
        };
    """,
    "branch-data.h": """
        const Branch branches[NUM_BRANCHES] = {
        { BRANCH_DUNGEON, NUM_BRANCHES, 0, 0, 9, 0, brflag::none, NUM_FEATURES, NUM_FEATURES,
          "Dungeon", "the Dungeon", "D", nullptr, LIGHTGREY, BROWN },
        { BRANCH_ABYSS, BRANCH_DUNGEON, 2, 4, 3, 6, brflag::islanded, NUM_FEATURES, NUM_FEATURES,
          "Abyss", "the Abyss", "Abyss", nullptr, GREEN, RED },
        { BRANCH_BAZAAR, NUM_BRANCHES, -1, -1, 1, 4, brflag::no_x_level_travel, DNGN_ENTER_ATTIC,
          NUM_FEATURES, "Attic", "an attic", "Attic", nullptr, BLACK, BLACK },
        };
    """,
    "dat/mons/newt.yaml": 'name: "pond newt"\nglyph: {char: "l", colour: lightgray}\n'
    "flags: [flies,\n  unique]\nhabitat: water\nuses: weapons_armour\n",
    "dat/mons/reed.yaml": 'name: reed plant\nglyph: {char: "\u2663", colour: green}\n'
    "flags:  # not flies\n- stationary\n- no_threat\n",
    "dat/mons/troll.yaml": "name: troll\nsize: giant\nspecies: pond_newt\nhas_corpse: true\n",
    "item-prop-enum.h": """
        enum brand_type { SPWPN_NONE = -1, SPWPN_NORMAL, SPWPN_SOGGY, SPWPN_BYGONE };
        enum weapon_type { WPN_RAKE };
    """,
    "makeitem.cc": """
        bool is_weapon_brand_ok(int type, int brand, bool strict)
        { return type != WPN_RAKE || brand == SPWPN_SOGGY; }
    """,
    "rltiles/dc-player.txt": "%include dc-mon.txt\n",
    "rltiles/dc-mon.txt": "%include dc-player.txt\nnewt MONS_NEWT\n",
    "mon-util.cc": "if (ht == HT_LAND && st >= SIZE_GIANT) wade();",
    "item-prop.cc": """
        #define HIDE(id, name) { ARM_ ## id, name " hide", 1 }
        static const armour_def Armour_prop[] = { HIDE(YAK, "yak"), { ARM_BOOTS, "boots", 1 } };
        static const weapon_def Weapon_prop[] = { { WPN_RAKE, "rake", { 1, 2 } } };
    """,
    "item-name.cc": """
        const char *potion_type_name(int type) {
            switch (type) { case POT_TEA: return "tea"; default: return "bugginess"; }
        }
    """,
    "l-dgn.cc": 'const struct luaL_Reg dgn_build_dlib[] = { { "dig", f }, { nullptr, nullptr } };',
    "colour.cc": 'add(ETC_FIRE, "fire", shades);',
    "spl-data.h": '{ SPELL_NAP, "Power Nap", 1 },',
    "rltiles/dc-wall.txt": "%sdir walls\nhedge_0 WALL_HEDGE # green\n%repeat WALL_HEDGE WALL_BOX\n",
}

OLD = {
    "dat/clua/dungeon.lua": "",
    "dat/mini.des": "",
    "version.h": '#define VER_NUM "0.5.1"',
    "mapdef.cc": "void parse_trap() {}",
    "dungeon.cc": "(vgrid == 'x') ? DNGN_ROCK_WALL : (vgrid == '=') ? DNGN_SECRET_DOOR : 0;",
    "enum.h": """enum dungeon_feature_type { DNGN_UNSEEN, DNGN_SECRET_DOOR, DNGN_ROCK_WALL,
        DNGN_PANE, DNGN_MINSEE = DNGN_PANE, DNGN_MINMOVE = 5, DNGN_FLOOR = 6 };""",
    "luadgn.cc": """const char *dngn_feature_names[] =
        { "unseen", "secret_door", "rock_wall", "pane", "", "", "floor" };""",
    "branch.cc": """Branch branches[] = {
        { BRANCH_MAIN, BRANCH_MAIN, 27, -1, 0, 0, NUM_FEATURES, NUM_FEATURES, "Dungeon", "", "D" },
        { BRANCH_LAIR, BRANCH_MAIN, 4, 8, 0, 0, NUM_FEATURES, NUM_FEATURES, "Lair", "", "Lair" } };
    """,
    "mon-data.h": """
        { MONS_COD, ';', ETC_ICE, "cod", M_NO_FLAGS, CE_NOCORPSE, HT_WATER, MONUSE_NOTHING },
        #define GENUS(id, name) { (id), ('?'), (RED), (name), M_CANT_SPAWN, HT_LAND },
        GENUS(MONS_FISH, "fish")
        { MONS_MOSS, 'P', GREEN, "moss", M_NO_EXP_GAIN | M_STATIONARY, HT_LAND },
    """,
}

INSTALL = {
    "dat/dlua/dungeon.lua": "function dgn.helper() dgn.brand_new() dgn.helper() end\n",
    "docs/changelog.txt": "Stone Soup 0.30.1\n",
    "dat/descript/monsters.txt": "%%%%\n__note\n\nx\n%%%%\n# Small\nPond Newt\n\nA newt.\n",
    "dat/descript/spells.txt": "%%%%\nPower Nap spell\n\nSleep.\n",
}

RUNNING = {
    "l-dgn.cc": 'const struct luaL_Reg dgn_dlib[] = { { "subst", f } };',
    "dat/dlua/dungeon.lua": """
        function dgn_map_meta_wrap(map) return { wrapped_instance = map } end
        function dgn_run_map(chunk)
          return crawl.setfenv(chunk, dgn_map_meta_wrap(g_dgn_curr_map))()
        end
    """,
    "dat/dlua/layout/pond.lua": "filling = 'w'\n",
}
"""Enough of a library for `POND` to run."""
POND = """\
NAME: pond
: dofile('dlua/layout/pond.lua')
: subst('? = ' .. filling)
MAP
?
ENDMAP
"""


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def checkout(top, files):
    """Writes a checkout under `top`, and gives its source folder."""
    source = top / "crawl-ref" / "source"
    source.mkdir(parents=True)
    return write(source, files)
