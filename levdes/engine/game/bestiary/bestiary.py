"""A checkout's monsters, by the names that maps use: what each is worth, and which are drawn."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from levdes.engine.game.bestiary.bands import Bands
from levdes.engine.game.bestiary.experience import Alterations, Experience, MonsterStats
from levdes.engine.game.bestiary.populations import Level, Populations, mixed
from levdes.engine.game.bestiary.routines import Unread
from levdes.engine.game.model.places import Branch, Place

UNDEAD = ("zombie", "skeleton", "draugr", "simulacrum", "spectral thing")
GLYPHS = ("0", "9", "8")

_USUAL = Alterations()
_ORBS = "MONS_ORB_OF_APPROPRIATENESS"
_DEMONS = {
    "random demon": "RANDOM_DEMON",
    **{f"random {t} demon": f"RANDOM_DEMON_{t.upper()}" for t in ("lesser", "common", "greater")},
}
_COLOURS, _JOBS = "random_draconian_monster_species", "random_draconian_job"
_DRACONIANS = {
    "random draconian": (_COLOURS, _JOBS),
    "random base draconian": (_COLOURS,),
    "random nonbase draconian": (_JOBS,),
}


class MonsterForm(NamedTuple):
    kind: str
    base: str = ""
    """What an undead was made from."""


NOBODY = MonsterForm("")
"""Some lists leave a share of their draws empty."""


class Bestiary:
    """The methods that give odds raise Unread where the game's way could not be read."""

    def __init__(self, table: Mapping[str, Any], branches: Mapping[str, Branch]) -> None:
        self._stats = {member: MonsterStats(*row) for member, row in table["stats"].items()}
        # Of two monsters with one name, the plainer has the shorter name in the C++.
        by_length = sorted(self._stats, key=len, reverse=True)
        self._members = {self._stats[member].name.lower(): member for member in by_length}
        self._experience = Experience(*table["experience"])
        self._populations = Populations(table, branches)
        self._bands = Bands(self._populations, *table["bands"])
        self._jobs: dict[str, str] = table["draconian_jobs"]
        self._to_be_raised = {"natural", *["corpse"] * table["undead_need_corpses"]}
        self._forms = cache(self._forms_of)

    @property
    def knows_xp(self) -> bool:
        return bool(self._experience.rule)

    def stats(self, name: str) -> MonsterStats | None:
        return self._stats.get(self._members.get(name.lower(), ""))

    def xp(self, form: MonsterForm, altered: Alterations = _USUAL) -> int | None:
        """At mean hit points. None for a ghost, a shapeshifter and the like."""
        if form == NOBODY:
            return 0
        kind, living = self.stats(form.kind), None
        if form.kind in UNDEAD and not (living := self.stats(form.base)):
            return None
        return self._experience.of(kind, living, altered) if kind else None

    def by_glyph(self, glyph: str, place: Place) -> dict[MonsterForm, float]:
        """What `0`, `9` or `8` draws. Empty where the branch has no monsters of its own."""
        level = self._populations.level(place)
        return self._resolved(self._populations.by_glyph(glyph, level), level)

    def listed_at(self, glyph: str, place: Place) -> dict[MonsterForm, float]:
        """As `by_glyph`, but without the small chance that a `0` is drawn from deeper down."""
        level = self._populations.level(place)
        depth = min(self._populations.depths(glyph, level))
        return self._resolved(self._populations.listed(level[0], depth), level)

    def by_name(self, name: str, base: str, place: Place) -> dict[MonsterForm, float]:
        """What a spec's name and base stand for: one kind, a family, or an undead of any base."""
        level = self._populations.level(place)
        if name in UNDEAD and base and base != "random monster":
            bases = self.by_name(base, "", place).items()
            return mixed((odds, {MonsterForm(name, form.kind): 1}) for form, odds in bases)
        return self._resolved(self._family(name, base, level), level)

    def bands(self, leader: str, place: Place) -> dict[tuple[str, int], float]:
        """Each band that a monster may lead here, with its number of followers."""
        level = self._populations.level(place)
        return self._bands.led_by(self._members.get(leader.lower(), ""), level)

    def follower(self, band: str, number: int, place: Place) -> dict[MonsterForm, float]:
        level = self._populations.level(place)
        return self._resolved(self._bands.follower(band, number, level), level)

    def _family(self, name: str, base: str, level: Level) -> Mapping[str, float]:
        call = self._populations.call
        if name in _DEMONS:
            return call("summon_any_demon", level, _DEMONS[name], False)
        if name == "random orb":
            return {_ORBS: 1}
        if name == "random draconian" and (colour := self._members.get(base)):
            jobs = {self._jobs[colour]: 1.0} if colour in self._jobs else call(_JOBS, level)
            return mixed([(0.5, {colour: 1.0}), (0.5, jobs)])
        if ways := _DRACONIANS.get(name):
            return mixed((1 / len(ways), call(way, level)) for way in ways)
        return {self._members.get(name.lower(), ""): 1}

    def _resolved(self, members: Mapping[str, float], level: Level) -> dict[MonsterForm, float]:
        return mixed((odds, self._forms(member, level)) for member, odds in members.items())

    def _forms_of(self, member: str, level: Level) -> dict[MonsterForm, float]:
        if member == _ORBS:
            return self._resolved(self._populations.call("random orb", level), level)
        if member == "MONS_NO_MONSTER":
            return {NOBODY: 1}
        if member not in self._stats:
            raise Unread
        kind = self._stats[member].name
        if kind not in UNDEAD:
            return {MonsterForm(kind): 1}
        raisable, quick = partial(self._can_become, kind), partial(self._keeps_up_as, kind)
        bases = self._populations.undead_bases(member, level, raisable, quick).items()
        return mixed((odds, {MonsterForm(kind, self._stats[base].name): 1}) for base, odds in bases)

    def _species(self, member: str) -> MonsterStats | None:
        return self.stats(self._stats[member].species) if member in self._stats else None

    def _can_become(self, undead: str, member: str) -> bool:
        if not (species := self._species(member)):
            return False
        flags = self._stats[member].flags | species.flags
        barred = {"unique", "unfinished", "no_gen_derived", "insubstantial"}
        barred.add("no_skeleton" if undead in ("skeleton", "draugr") else "no_zombie")
        fit = self._to_be_raised <= species.flags and species.damage > 0
        return fit and flags.isdisjoint(barred)

    def _keeps_up_as(self, undead: str, member: str) -> bool:
        """In the Dungeon the game raises nothing that a player could just walk away from."""
        species = self._species(member)
        unslowed = undead in ("spectral thing", "draugr") and "draugr" in self._members
        return species is not None and species.speed >= (10 if unslowed else 12)
