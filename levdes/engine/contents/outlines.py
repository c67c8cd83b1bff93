"""What is known of a map without rolling it."""

from collections.abc import Sequence
from typing import NamedTuple


class MapOutline(NamedTuple):
    name: str
    file: str
    line: int
    tags: Sequence[str]
    subvault_tags: Sequence[str]
    sort: str
    places: Sequence[str]
    """Only for the sorts whose peers go by place."""
