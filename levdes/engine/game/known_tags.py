"""The tags that a game acts on or selects maps by."""

from collections.abc import Iterable


class Tags:
    """A word that ends with `_` stands for all the tags that start so, and the reverse."""

    def __init__(self, words: Iterable[str]) -> None:
        known = frozenset(words)
        self._starts = tuple(word for word in known if word.endswith("_"))
        self._ends = tuple(word for word in known if word.startswith("_"))
        self.names = known.difference(self._starts, self._ends)

    def __contains__(self, tag: str) -> bool:
        return tag in self.names or tag.startswith(self._starts) or tag.endswith(self._ends)
