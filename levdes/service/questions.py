"""What a map asks about the game that it is in."""

from typing import TYPE_CHECKING

from levdes.service.document import Document
from levdes.service.workspace import Workspace

if TYPE_CHECKING:
    from levdes.engine.roll.questions import Question


def questions_of_map(
    workspace: Workspace, document: Document, name: str, place: str
) -> list["Question"]:
    roller = workspace.open(document)
    return roller.questions(name, roller.game.place(place))
