"""A laid-out level as plain data, for the cache: all that decides where one more map can go."""

from typing import Any

from levdes.core.origin import NOWHERE
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import Marker, Monster
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.specs.monsters import random_monster
from levdes.engine.state.level import Level

_AS_THEY_ARE = ("palette", "properties", "masks", "transporters", "layout", "heights")


def pack_ground(level: Level) -> dict[str, Any]:
    """Of monsters and items it has only the cells, and of the level's vaults only their mask."""
    return {name: getattr(level, name) for name in _AS_THEY_ARE} | {
        "ground": bytes(level.ground),
        "features": [(cell, spec.trap, spec.mimic) for cell, spec in level.features.items()],
        "monsters": list(level.monsters),
        "items": list(level.items),
        "markers": {at: [dict(m.properties) for m in own] for at, own in level.markers.items()},
    }


def unpack_ground(stored: dict[str, Any], place: Place) -> Level:
    anyone = random_monster("0")
    return Level(
        place,
        ground=bytearray(stored["ground"]),
        features={at: FeatureSpec("", trap=t, mimic=m) for at, t, m in stored["features"]},
        monsters={(x, y): Monster(x, y, anyone, NOWHERE) for x, y in stored["monsters"]},
        items=dict.fromkeys(stored["items"], ()),
        markers={
            (x, y): tuple(Marker(x, y, "", NOWHERE, each, False, None) for each in own)
            for (x, y), own in stored["markers"].items()
        },
        **{name: stored[name] for name in _AS_THEY_ARE},
    )
