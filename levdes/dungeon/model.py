"""A dungeon description: dungeons, their special levels and their branches.

Values are those that the game would load. Each part keeps its statement, for positions.
"""

from dataclasses import dataclass, field

from levdes.dungeon.grammar import ALIGNMENTS, FLAGS
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.statements import Statement
from levdes.dungeon.tokens import wrap

TO_THE_END = -1


class Part:
    """What dungeons, levels and branches have in common. Parts compare by identity."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.name = statement.string("name")
        self.base = statement.number("base")
        self.rand = wrap(statement.number("rand"), 16)

    def __str__(self) -> str:
        return f'"{self.name}"'


class Area(Part):
    """A dungeon or a level: it may be left out of a game, and has bones files and flags."""

    def __init__(self, statement: Statement, percent: int) -> None:
        super().__init__(statement)
        self.percent = max(0, min(percent, 100))
        bones = statement.string("bones", "none")
        self.bones = "" if bones == "none" else bones
        self.settings: list[Statement] = []

    @property
    def flags(self) -> int:
        words = {setting.word("flag") for setting in self.settings}
        return sum(FLAGS.get(word, 0) for word in words)

    @property
    def traits(self) -> list[str]:
        words = dict.fromkeys(setting.word("flag") for setting in self.settings)
        return [word for word in words if word and word not in ALIGNMENTS]

    @property
    def alignment(self) -> str | None:
        flags = self.flags
        return "+".join(name for name, bit in ALIGNMENTS.items() if flags & bit) or None

    def setting(self, keyword: str) -> Statement | None:
        """The last of its kind, which is the one that counts."""
        return next((each for each in reversed(self.settings) if each.keyword == keyword), None)


class SpecialLevel(Area):
    def __init__(self, statement: Statement, number: int) -> None:
        self.chance = statement.number("chance", 100)
        super().__init__(statement, self.chance)
        self.number = number
        self.variants = statement.number("variants")
        self.anchor: SpecialLevel | None = None


class BranchLink(Part):
    def __init__(self, statement: Statement) -> None:
        super().__init__(statement)
        self.connection = statement.word("connection", "stair")
        self.direction = statement.word("direction", "down")
        self.entry = statement.number("entry")
        self.anchor: SpecialLevel | None = None

    @property
    def sign(self) -> str:
        """As on NetHack's own map."""
        return "^" if self.connection == "portal" else "<" if self.direction == "up" else ">"

    def __str__(self) -> str:
        return f"the branch to {super().__str__()}"


def is_sound(part: SpecialLevel | BranchLink) -> bool:
    """Whether the text says enough to place it."""
    return part.statement.whole and (part.anchor is not None or not part.statement.string("anchor"))


class Dungeon(Area):
    def __init__(self, statement: Statement, number: int) -> None:
        self.chance = statement.number("chance")
        super().__init__(statement, self.chance or 100)
        self.number = number
        self.levels: list[SpecialLevel] = []
        self.branches: list[BranchLink] = []

    @property
    def entry(self) -> int:
        setting = self.setting("ENTRY")
        return setting.number("entry") if setting else 0

    @property
    def protofile(self) -> str | None:
        setting = self.setting("PROTOFILE")
        return setting.string("name") if setting else None


@dataclass(slots=True)
class Description:
    file: str
    build: Build
    statements: list[Statement]
    dungeons: list[Dungeon] = field(default_factory=list)
    levels: list[SpecialLevel] = field(default_factory=list)
    """In the file's order, which is how chains refer to them; also those above any dungeon."""
    branches: list[BranchLink] = field(default_factory=list)
