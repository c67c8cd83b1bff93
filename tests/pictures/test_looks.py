from collections import defaultdict

from levdes.core.origin import NOWHERE
from levdes.engine.game.finder import no_game
from levdes.engine.roll.result import Monster
from levdes.engine.specs.item_kinds import GLYPHS
from levdes.engine.specs.items import ItemSpec, random_item
from levdes.engine.specs.monsters import random_monster
from levdes.pictures.game_view import monster_look
from levdes.pictures.looks import feature_look, item_look
from levdes.preview import notes
from tests.preview.test_explaining import said, view_state_of

MIXED = """\
NAME:   mixed
ITEM:   stone
MARKER: P = lua:transp_loc("a")
MARKER: Q = lua:transp_dest_loc("a")
MAP
.twWTPQAd
ENDMAP
"""
FEATURES = """floor stone_wall closed_door tree granite_statue lava deep_water shallow_water
    stone_stairs_up_i escape_hatch_up stone_stairs_down_i escape_hatch_down enter_shop stone_arch
    enter_ossuary enter_lair altar_zin trap_alarm trap_zot fountain_blue dry_fountain transporter
    transporter_landing"""


def test_the_game_view_has_transporters_and_their_landings():
    view_state = view_state_of(MIXED)
    assert view_state.picture().lines == [".7~~-^,\\("]
    assert "".join(look.drawn(True) for look in view_state.picture().rows[0]) == ".♣≈~⌠©©∩("
    assert {"^ transporter", ", transporter landing"} < set(said(notes.legend(view_state)))
    assert notes.describe(view_state.roll, (6, 0)) == "transporter landing"


def test_no_two_kinds_of_thing_share_a_look():
    looks = {name: feature_look(no_game().feature(name)) for name in FEATURES.split()}
    looks |= {kind: item_look(ItemSpec("", kind, category=kind)) for kind in GLYPHS}
    looks |= {glyph: item_look(random_item(glyph)) for glyph in "*|"}
    looks["0"] = monster_look(Monster(0, 0, random_monster("0"), NOWHERE), no_game())
    for unicode in (False, True):
        sharing = defaultdict(list)
        for name, look in looks.items():
            sharing[look.drawn(unicode), look.colour].append(name)
        assert [names for names in sharing.values() if len(names) > 1] == []
