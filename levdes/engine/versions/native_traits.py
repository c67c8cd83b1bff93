"""How strictly the natives check their arguments, from release to release."""

from dataclasses import dataclass
from functools import cache

from levdes.engine.versions.releases import Changes, Release, as_of


@dataclass(frozen=True, slots=True)
class NativeTraits:
    milestones_have_origins: bool = False
    clouds_are_nobodys: bool = False
    """A cloud's kill category can only be `other`."""
    natives_are_listed: bool = False
    """Whether levdes has a whole list of them, even for an install."""
    checks_skills: bool = False
    """Before this, a skill that the game does not know was taken for Fighting."""


_CHANGES: Changes = {
    11: {"milestones_have_origins": True},
    22: {"natives_are_listed": True, "clouds_are_nobodys": True},
    30: {"checks_skills": True},
}


@cache
def native_traits(release: Release) -> NativeTraits:
    """Where the release is not known, the most lenient that it could be."""
    return as_of(release.oldest, NativeTraits(), _CHANGES)
