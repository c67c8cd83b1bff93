from levdes.core.dice import Dice
from levdes.preview.cell_odds import cell_odds_of
from levdes.preview.request import ChosenMap
from levdes.service.document import Document
from levdes.service.workspace import Workspace

BY_PLAYER_AND_GAME = """\
NAME:   choosy
: if you.race() == "Felid" then
MONS:   hydra
: else
MONS:   rat
: end
: if dgn.persist.my_tier == "easy" then
KMONS:  2 = goblin
: elseif dgn.persist.my_tier == "hard" then
KMONS:  2 = ogre
: else
KMONS:  2 = yak
: end
SUBST:  ? = .W
MAP
.1?2.
ENDMAP
"""


def test_the_means_are_of_the_player_and_game_that_the_preview_rolls():
    subject = ChosenMap(Document(BY_PLAYER_AND_GAME, game="none"), "choosy", "D:4")
    roller, place = subject.open(Workspace())
    rolled = {monster.spec.label for monster in roller.roll("choosy", Dice(1), place).monsters}
    survey = cell_odds_of(Workspace(), subject)
    assert {name: survey.share(n) for name, n in survey.monsters.items()} == dict.fromkeys(
        rolled, 1
    )
