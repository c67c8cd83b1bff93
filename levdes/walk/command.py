"""A key of walk mode, and what it does."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from levdes.walk.console import Topic
from levdes.walk.state import Walk


class Command(NamedTuple):
    keys: str
    """Split by spaces."""
    run: Callable[[Walk], object]
    help: str


def find(commands: Iterable[Command], key: str) -> Command | None:
    return next((command for command in commands if key in command.keys.split()), None)


def showing(topic: Topic) -> Callable[[Walk], None]:
    def show(walk: Walk) -> None:
        walk.console.topic = topic

    return show
