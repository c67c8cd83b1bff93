"""Which releases each era covers. A release is its minor number: 28 is 0.28."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Traits = TypeVar("Traits", bound="DataclassInstance")
Changes = Mapping[int, Mapping[str, object]]
"""New values of traits, by the release that brought them."""


class Release(NamedTuple):
    number: int
    """The one whose level builder and rules of play are followed."""
    oldest: int
    newest: int
    """Those that a file may have been written for. A game that states its version has just one."""


class _Span(NamedTuple):
    releases: range
    unstated: Release
    """For when no game says. It reaches past the era's own releases, because the old manuals
    describe snapshots between releases, and a file alone does not always show its era."""


_ERAS = {
    "0.5": _Span(range(6), Release(5, oldest=4, newest=6)),
    "0.6": _Span(range(6, 11), Release(6, oldest=5, newest=10)),
    "modern": _Span(range(11, 1000), Release(28, oldest=7, newest=999)),
}


def release_of(era: str, version: tuple[int, int] | None) -> Release:
    """The game's own, unless there is no game folder or another era was asked for."""
    releases, unstated = _ERAS[era]
    # A fork that numbers its releases in its own way says nothing about Crawl's.
    if not version or version[0]:
        return unstated
    minor = version[1]
    number = minor if minor in releases else unstated.number
    if unstated.oldest <= minor <= unstated.newest:
        return Release(number, minor, minor)
    return unstated._replace(number=number)


def as_of(release: int, first: Traits, changes: Changes) -> Traits:
    """The first traits, with every change up to a release."""
    for since, values in changes.items():
        if since <= release:
            first = replace(first, **values)
    return first
