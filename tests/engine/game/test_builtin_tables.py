import pytest

from levdes.core.errors import InputError
from levdes.engine.game.finder import no_game
from levdes.engine.game.model.colours import COLOURS, ELEMENTS, plain_colour
from levdes.engine.game.model.places import Place
from levdes.engine.versions.era import PRESETS


@pytest.mark.parametrize("era", PRESETS)
def test_the_tables_of_an_era_agree_with_each_other(era):
    game = no_game(era)
    named = {*game.era.glyphs.values(), *game.era.trees.values()}
    for branch in game.branches.values():
        if not branch.removed:
            named |= {branch.entry_feature, branch.exit_feature} - {None}
        if branch.parent:
            assert max(branch.entry_depths) <= game.branches[branch.parent].levels
    assert named <= set(game.features)
    assert {feature.colour for feature in game.features.values()} <= set(COLOURS)
    assert {"subst", "kfeat"} <= game.natives["dgn"]


@pytest.mark.parametrize(
    ("era", "glyph", "branch", "feature"),
    [
        ("0.5", "t", "D", "floor"),
        ("0.6", "t", "Swamp", "trees"),
        ("modern", "t", "D", "tree"),
        ("modern", "t", "Swamp", "mangrove"),
        ("0.6", "=", "D", "secret_door"),
        ("modern", "=", "D", "runed_clear_door"),
        ("modern", "a", "D", "floor"),
    ],
)
def test_glyphs(era, glyph, branch, feature):
    assert PRESETS[era].terrain_of(glyph, branch) == feature


@pytest.mark.parametrize(
    ("name", "solid", "opaque", "walkable"),
    [
        ("rock_wall", True, True, False),
        ("clear_stone_wall", True, False, False),
        ("closed_door", True, True, True),
        ("runed_clear_door", True, False, True),
        ("sealed_door", True, True, False),
        ("open_door", False, False, True),
        ("iron_grate", True, False, False),
        ("granite_statue", True, False, False),
        ("deep_water", False, False, False),
        ("never heard of it", False, False, True),
    ],
)
def test_features(name, solid, opaque, walkable):
    feature = no_game().feature(name)
    assert (feature.solid, feature.opaque, feature.walkable) == (solid, opaque, walkable)


def test_places():
    game = no_game()
    assert [str(game.place(text)) for text in ("d:7", "lair", "Elf:$")] == [
        "D:7",
        "Lair:1",
        "Elf:3",
    ]
    assert game.absolute_depth(Place("D", 1)) == 1
    assert game.absolute_depth(Place("Lair", 2)) == 12


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Liar:2", "did you mean 'Lair'"), ("D:0", "levels 1 to 15"), ("Temple:x", "only level 1")],
)
def test_bad_places(text, advice):
    with pytest.raises(InputError, match=advice):
        no_game().place(text)


def test_with_no_game_no_list_is_full():
    game = no_game()
    assert game.names("monster").coverage == game.names("item").coverage == "none"
    assert {game.names(kind).coverage for kind in ("feature", "god", "colour")} == {"partial"}
    assert "the shining one" in game.names("god").names


@pytest.mark.parametrize(
    ("name", "glyph"),
    [("orc knight", "o"), ("ice dragon", "D"), ("orc zombie", "Z"), ("Sigmund", "@")],
)
def test_a_monster_is_drawn_by_its_family(name, glyph):
    assert no_game().monster(name) is None
    assert no_game().monster_look(name).glyph == glyph


def test_every_colour_has_a_plain_shade():
    assert {plain_colour(name) for name in (*ELEMENTS, "darkgray", "plaid")} <= set(COLOURS)
    assert plain_colour("fire") == "red"
