"""A tiny checkout with tiles. Its code and lists are our own, and each picture is one colour."""

from PIL import Image

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import parse
from tests.engine.game.checkouts import MODERN, checkout
from tests.engine.rolling import loaded

GREY, GREEN, BROWN, BLUE = (90, 90, 90), (0, 120, 0), (120, 60, 0), (0, 0, 200)
RED, PINK, WHITE, GOLD = (200, 0, 0), (250, 150, 150), (255, 255, 255), (250, 200, 0)

_FEATURES = (
    "floor rock_wall stone_wall closed_door open_door granite_statue enter_shop trap_web lava"
)
_GATES = "left middle right up centre down".split()

FILES = {
    **{name: MODERN[name] for name in ("../docs/changelog.txt", "mapdef.cc", "dungeon.cc")},
    "dat/dlua/dungeon.lua": "",
    "feature-data.h": "static feature_def feat_defs[] = {\n"
    + "".join(
        f'{{ DNGN_{name.upper()}, "", "{name}", DCHAR_X, NONE, WHITE, 0, MF_X }},\n'
        for name in _FEATURES.split()
    )
    + "};",
    "branch-data.h": """
        const Branch branches[NUM_BRANCHES] = {
        { BRANCH_DUNGEON, NUM_BRANCHES, 0, 0, 9, 0, brflag::none, NUM_FEATURES, NUM_FEATURES,
          "Dungeon", "the Dungeon", "D", nullptr, LIGHTGREY, BROWN },
        { BRANCH_GARDEN, BRANCH_DUNGEON, 2, 4, 3, 6, brflag::none, NUM_FEATURES, NUM_FEATURES,
          "Garden", "the Garden", "Garden", nullptr, GREEN, RED },
        };
    """,
    "tileview.cc": """
        void tile_default_flv(branch_type br, tile_flavour &flv) {
            flv.floor = TILE_FLOOR_NORMAL; flv.wall = TILE_WALL_NORMAL;
            switch (br) { case BRANCH_GARDEN: flv.floor = TILE_FLOOR_LAWN; return; }
        }
        static void _get_dungeon_wall_tiles_by_depth(int depth, list& t) {
            if (depth == brdepth[BRANCH_DUNGEON]) t.emplace_back(TILE_WALL_DEEP, 5);
        }
    """,
    "tilepick.cc": """
        tileidx_t tileidx_feature_base(dungeon_feature_type feat) {
            switch (feat) {
            case DNGN_STONE_WALL: return TILE_WALL_STONE;
            case DNGN_GRANITE_STATUE: return TILE_GNOME;
            case DNGN_ENTER_SHOP: return TILE_STALL;
            default: return TILE_DNGN_ERROR;
            }
        }
        tileidx_t tileidx_shop(const shop_struct *shop) {
            return shop->type == SHOP_BOOK ? TILE_BOOKSTALL : TILE_DNGN_ERROR;
        }
        static tileidx_t _apply_branch_tile_overrides(tileidx_t orig, coord_def gc) {
            if (player_in_branch(BRANCH_GARDEN) && orig == TILE_MASONRY && !(gc.x % 2))
                orig = TILE_WALL_HEDGE;
            return orig;
        }
        static tileidx_t _mon_to_zombie_tile(const monster_info &mon) {
            table shapes = { { MON_SHAPE_SNAKE, {TILEP_MONS_DEAD_SNAKE} } };
        }
        static tileidx_t _zombie_tile_to_simulacrum(const tileidx_t z_tile) {
            switch (z_tile) { case TILEP_MONS_DEAD_SNAKE: return TILEP_MONS_ICE_SNAKE; }
        }
        static tileidx_t weapon(const item_def &item) {
            switch (item.sub_type) { case WPN_RAKE: return TILE_TOOL_RAKE; }
        }
    """,
    "item-prop.cc": 'static const weapon_def Weapon_prop[] = { { WPN_RAKE, "rake", 1 } };',
    "item-name.cc": """const char *potion_type_name(int type) {
        switch (type) { case POT_TEA: return "tea"; } }""",
    "art-data.txt": 'NAME: rake "Old Faithful"\nOBJ: OBJ_WEAPONS/WPN_RAKE\nTILE: faithful\n',
    "dat/mons/newt.yaml": 'name: newt\nglyph: {char: "l", colour: green}\nshape: snake\n'
    "has_corpse: true\n",
    "dat/mons/troll.yaml": 'name: troll\nglyph: {char: "T", colour: red}\ntile: tall\n',
    "dat/mons/imp.yaml": 'name: imp\nglyph: {char: "5", colour: red}\n',
    "rltiles/dc-floor.txt": """
        %sdir art
        %weight 3
        grey FLOOR_NORMAL
        %weight 1
        white
        green FLOOR_LAWN
        pink FLOOR_RUG
        %variation FLOOR_LAWN blue
        %hue 120 240
        %repeat FLOOR_LAWN FLOOR_LAWN_BLUE
    """,
    "rltiles/dc-wall.txt": """
        %sdir art
        brown WALL_NORMAL
        blue WALL_DEEP
        white WALL_STONE MASONRY
        %variation WALL_STONE red
        red WALL_STONE_RED
        green WALL_HEDGE
    """,
    "rltiles/dc-feat.txt": "%sdir art\nbrown DNGN_CLOSED_DOOR\n"
    + "".join(f"gate_{side} DNGN_GATE_{side.upper()}\n" for side in _GATES)
    + """
        brown DNGN_OPEN_DOOR
        red CURTAIN
        pink
        white DNGN_STONE_ARCH
        dot GNOME
        gold STALL
        blue BOOKSTALL
        white DNGN_TRAP_WEB
        red DNGN_TRAP_WEB_N
        blue DNGN_TRAP_WEB_E
    """,
    "rltiles/dc-main.txt": """
        %sdir art
        blue POTION_OFFSET
        dot POT_TEA
        gold TOOL_RAKE
        %enchant_variation TOOL_RAKE randart
        pink TOOL_RAKE_RANDART
        white UNSEEN_ITEM
        red UNSEEN_MONSTER
    """,
    "rltiles/dc-player.txt": """
        %sdir art
        green MONS_NEWT
        tall MONS_TALL
        grey MONS_DEAD_SNAKE
        white MONS_ICE_SNAKE
    """,
}


def tiled_checkout(top):
    """Writes it under `top`, and gives its source folder."""
    source = checkout(top, FILES)
    art = source / "rltiles" / "art"
    art.mkdir()
    colours = {"grey": GREY, "green": GREEN, "brown": BROWN, "blue": BLUE, "red": RED}
    colours |= {"pink": PINK, "white": WHITE, "gold": GOLD}
    colours |= {f"gate_{side}": (number, 1, 1) for number, side in enumerate(_GATES, 1)}
    for name, colour in colours.items():
        Image.new("RGB", (32, 32), colour).save(art / f"{name}.png")
    Image.new("RGB", (32, 48), RED).save(art / "tall.png")
    dot = Image.new("RGBA", (32, 32))
    dot.paste(GOLD, (12, 12, 20, 20))
    dot.save(art / "dot.png")
    return source


def game_at(source):
    return Game(None, folder_at(source))


def rolled(game, headers, rows, place="D:1"):
    text = f"NAME: tiled\nTAGS: no_exits\nDEPTH: D\n{headers}\nMAP\n{rows}\nENDMAP\n"
    roll = Roller(parse(text, "tiled.des"), loaded(game)).roll("tiled", Dice(1), game.place(place))
    assert not roll.error, roll.error
    return roll
