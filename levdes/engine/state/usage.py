"""Which maps a game has used up."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from levdes.engine.roll.summary import Summary


@dataclass(slots=True)
class Used:
    """Names and `uniq_` tags that may not come again in this game, branch or level."""

    game: set[str] = field(default_factory=set)
    branches: dict[str, set[str]] = field(default_factory=dict)
    level: set[str] = field(default_factory=set)
    branch: str = ""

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

    def start_level(self, branch: str) -> None:
        self.branch, self.level = branch, set()

    def copy(self) -> "Used":
        branches = {branch: set(tags) for branch, tags in self.branches.items()}
        return Used(set(self.game), branches, set(self.level), self.branch)


def _named(name: str) -> str:
    """Keeps a name apart from a tag that is spelt the same."""
    return f"NAME: {name}"
