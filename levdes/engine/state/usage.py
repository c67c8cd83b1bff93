"""Which maps a game has used up."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from levdes.engine.roll.summary import Summary


@dataclass(slots=True)
class Used:
    """Names and `uniq_` tags that may not come again in this game, branch or level."""

    game: set[str] = field(default_factory=set)
    branches: dict[str, set[str]] = field(default_factory=dict)
    level: set[str] = field(default_factory=set)
    branch: str = ""
    pan_levels: int = 0
    """How many have been begun. The more, the likelier that a lord has the next."""
    in_abyss: bool = False
    set_aside: set[str] = field(default_factory=set)
    """The Abyss has a `game` of its own. This is whichever of the two is not in force."""

    def allows(self, summary: Summary) -> bool:
        for spent in (self.game, self.level, self.branches.get(self.branch)):
            if spent and (_named(summary.name) in spent or not spent.isdisjoint(summary.tags)):
                return False
        return True

    def add(self, name: str, tags: Iterable[str]) -> None:
        tags = set(tags)
        if "allow_dup" not in tags:
            self.game.add(_named(name))
        if "luniq" in tags:
            self.level.add(_named(name))
        for tag in tags:
            if tag.startswith("uniq_"):
                self.game.add(tag)
            elif tag.startswith("luniq_"):
                self.level.add(tag)
            elif tag.startswith("buniq_"):
                self.branches.setdefault(self.branch, set()).add(tag)

    def start_level(self, branch: str, abyss_apart: bool = False) -> None:
        self.branch, self.level = branch, set()
        self.pan_levels += branch == "Pan"
        if self.in_abyss != (abyss_apart and branch == "Abyss"):
            self.game, self.set_aside, self.in_abyss = self.set_aside, self.game, not self.in_abyss

    def copy(self) -> "Used":
        branches = {branch: set(tags) for branch, tags in self.branches.items()}
        game, level, aside = set(self.game), set(self.level), set(self.set_aside)
        return replace(self, game=game, branches=branches, level=level, set_aside=aside)


def _named(name: str) -> str:
    """Keeps a name apart from a tag that is spelt the same."""
    return f"NAME: {name}"
