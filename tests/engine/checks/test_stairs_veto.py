from types import SimpleNamespace

from levdes.engine.checks.facts.vetoes import Vetoed
from levdes.engine.checks.rules import stairs_veto
from levdes.engine.level.open_ground import OwnVeto


def message_for(kind):
    geometry = SimpleNamespace(vetoes=[Vetoed(OwnVeto(kind, "the altar is wet", 0), "")])
    (fault,) = stairs_veto.find(geometry)
    return fault.message


def test_a_veto_that_the_rule_has_no_words_for_keeps_its_own():
    assert message_for("other") == "the game will veto the level: the altar is wet"


def test_a_zone_veto_outside_the_vault_blames_its_stairs():
    assert "the vault holds the level's stairs" in message_for("no-stairs")
