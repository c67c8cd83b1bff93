"""Something that a user can do, by a key or from the palette."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Action:
    """`id` is its name in config.toml, and the widget's method is `action_<id>`."""

    id: str
    keys: str
    """The default keys by Textual's names, split by commas. Empty for the palette alone."""
    title: str
    help: str
    gives_way: bool = False
    """Whether a user's config.toml may take its keys. Every action added after a release must
    allow that, since a file written for that release may use those keys for something else."""


@dataclass(frozen=True, slots=True)
class ActionGroup:
    """Actions whose keys work in the same part of the screen: one table of the help."""

    title: str
    actions: tuple[Action, ...]
    within: "ActionGroup | None" = None
    """The section whose keys work there too, and so cannot be used again."""
    borrowed: tuple[str, ...] = ()
    """The single actions from elsewhere that do so as well."""
