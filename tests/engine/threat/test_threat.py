from collections import Counter
from dataclasses import replace

import pytest
from pytest import approx

from levdes.core.dice import Dice, Seed
from levdes.engine.contents.sorts import sort_of
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.game.model.places import Place
from levdes.engine.maps.tally import tally
from levdes.engine.roll.threat_tally import Distribution
from levdes.engine.threat.assess import at_every_place, threat_of
from levdes.engine.threat.peers import peers_of
from levdes.engine.threat.tiers import tier_of
from levdes.report.formats.threat_json import threat_as_json
from levdes.report.text.threat_text import peer_lines, summary_lines
from tests.engine.contents.running import HERE
from tests.engine.game.bestiaries import PEERS, bestiary_checkout, des, roller_in
from tests.engine.rolling import roller_of

OTHERS = des("deep", "MONS: wyrm", depth="D:9") + des("big", "ORIENT: float\nMONS: wyrm")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return bestiary_checkout(tmp_path_factory.mktemp("game"), peers=PEERS + OTHERS)


def threat_in(roller, rolls=20):
    place = roller.places("test")[0]
    return threat_of(roller, "test", place, tally(roller, "test", Seed(1), place, rolls).threat)


def text_of(lines):
    return "\n".join("".join(text for text, _ in line) for line in lines)


def test_a_spread_leaves_out_a_twentieth_at_each_end():
    assert Distribution.of(Counter(range(100))) == (49.5, 5, 94)


def test_a_tier_is_the_first_glyph_that_draws_as_much_xp(source):
    game = roller_in(source, "").game
    assert [tier_of(xp, Place("D", 1), game) for xp in (2, 20, 21)] == ["ordinary", "9", "beyond"]
    assert tier_of(200, Place("D", 3), game) == "8"
    assert tier_of(200, Place("Attic", 1), game) is tier_of(None, Place("D", 3), game) is None


def test_all_that_a_change_could_alter_is_counted(source):
    headers = """
MONS: stoat queen band hp:10, stoat ; dagger ego:soggy | w:30 nothing, thistle, Warden
ITEM: q:5 potion of tea, any ring randart, q:99 gold, any weapon good_item"""
    shown = threat_as_json(threat_in(roller_in(source, des("test", headers, "1...234/defg|*%"))))
    assert shown["monster_specs"]["stoat queen band hp:10"] == shown["kinds"]["the Warden"] == 1
    assert shown["monster_count"] == {"mean": 6, "low": 6, "high": 6}
    assert shown["equipment"] == {"dagger (soggy)": 0.25}
    assert shown["loot"] == {"potion": 5, "any": 3, "gold": 1, "jewellery": 1, "weapon": 1}
    assert shown["loot_quality"] == {"ordinary": 7, "good": 2, "artefact": 1, "deeper": 1}


@pytest.mark.parametrize(
    ("headers", "kind", "rate"),
    [
        ("MONS: vole w:999 / wyrm w:1", "wyrm", 0.001),
        ("MONS: vole, wyrm\nSUBST: 1 = 1:999 2:1", "wyrm", 0.001),
        ('MONS: vole\n: if crawl.one_chance_in(500) then kmons("1 = wyrm") end', "wyrm", 0.002),
        ("MONS: vole w:999 / stoat queen band w:1", "badger", 0.001),
    ],
)
def test_the_worst_is_found_however_rare_and_its_seed_shows_it(source, headers, kind, rate):
    roller = roller_in(source, des("test", headers))
    worst = threat_in(roller).worst
    assert (worst.monster.kind, worst.rate) == (kind, approx(rate))
    assert kind in {m.kind for m in roller.roll("test", Dice(Seed.parse(worst.seed))).everyone}


def test_each_place_has_its_own_figures(source):
    roller = roller_in(source, des("test", "MONS: badger", "@10", depth="D:1, D:3, D:9"))
    lines = at_every_place(threat_in(roller), roller, "test", Seed(1)).places
    assert [(str(line.place), line.tier) for line in lines] == [
        ("D:1", "beyond"),
        ("D:3", "8"),
        ("D:9", "ordinary"),
    ]
    assert (lines[0].xp, lines[2].xp) == ((202, 202, 202), (400, 400, 400))


def test_what_has_no_fixed_value_is_named(source):
    threat = threat_in(roller_in(source, des("test", "MONS: player ghost, wyrm band", "@12")))
    assert threat.left_out == ["player ghost", "the band of wyrm"]
    assert "at least 4,000" in text_of(summary_lines(threat))


def test_with_no_checkout_the_rest_is_shown_and_the_lack_is_said():
    threat = threat_in(roller_of(des("test", "MONS: orc", "@10|")))
    shown = threat_as_json(threat)
    assert (shown["xp"], shown["kinds"], shown["loot"]) == (None, {"orc": 1}, {"any": 1})
    assert "With a checkout" in text_of(summary_lines(threat))


def test_peers_are_of_the_same_sort_and_place(source):
    roller = roller_in(source, des("test", "MONS: badger"))
    peers = peers_of(
        roller.summary("test"), Place("D", 2), roller.game, ContentsIndex(roller.game, HERE)
    )
    assert [peer.name for peer in peers.nearest("xp", 205)[:2]] == ["peer_10", "peer_11"]
    words = text_of(peer_lines(replace(threat_in(roller), peers=peers)))
    assert "More XP than 83% of the 12 minivaults of D:2" in words


@pytest.mark.parametrize(
    ("headers", "sort"),
    [
        ("TAGS: arrival", "arrival vault"),
        ("PLACE: Abyss:$\nORIENT: north", "branch end"),
        ("PLACE: Abyss:1\nORIENT: north", "vault"),
        ("DEPTH: Attic\nORIENT: encompass", "portal vault"),
        ("TAGS: abyss_entry", "entrance"),
        ("TAGS: my_room", "subvault"),
        ("TAGS: layout\nDEPTH: D", ""),
    ],
)
def test_sorts(source, headers, sort):
    roller = roller_in(source, des("test", headers, depth=""))
    assert sort_of(roller.summary("test"), roller.game) == sort
