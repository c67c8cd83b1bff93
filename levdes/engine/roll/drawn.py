"""A monster as the game makes it, once every choice is settled."""

from typing import NamedTuple


class Drawn(NamedTuple):
    kind: str
    """Its type, or nothing if the draw placed no monster."""
    base: str
    """What an undead was made from."""
    xp: int | None
    """None if it has no fixed value, or the game's is not known."""
    article: str = ""
    """`the `, for the few whose type the game calls so."""

    @property
    def label(self) -> str:
        if self.base and self.kind == "spectral thing":
            return f"spectral {self.base}"
        return f"{self.base} {self.kind}".lstrip()
