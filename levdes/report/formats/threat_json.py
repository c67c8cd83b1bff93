"""The keys that a map's threat adds to the JSON of `stats`."""

from collections.abc import Mapping

from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.threat_tally import Distribution, ThreatTally
from levdes.engine.threat.figures import Peers, Threat


def threat_as_json(threat: Threat) -> dict[str, object]:
    tally, worst = threat.tally, threat.worst
    return {
        "xp": threat.xp._asdict() if threat.xp else None,
        "xp_leaves_out": threat.left_out,
        "monster_count": Distribution.of(tally.crowd)._asdict(),
        "kinds": _means(tally.kinds, tally),
        "tiers": {d.label: tier for d, tier in sorted(threat.tiers.items(), key=_by_xp) if tier},
        "worst": worst
        and {
            "kind": worst.monster.kind,
            "xp": worst.monster.xp,
            "rate": worst.rate,
            "seed": worst.seed,
        },
        "monster_specs": _means(tally.monster_specs, tally),
        "equipment": _means(tally.equipment, tally),
        "item_specs": _means(tally.item_specs, tally),
        "loot": _means(tally.classes, tally),
        "loot_quality": _means(tally.qualities, tally),
        "peers": threat.peers and _peers(threat, threat.peers),
        "places": [
            {
                "place": line.place,
                "rolls": line.rolls,
                "xp": line.xp._asdict(),
                "monster_count": line.crowd._asdict(),
                "loot_count": line.loot._asdict(),
                "tier": line.tier,
            }
            for line in threat.places
        ],
    }


def _peers(threat: Threat, peers: Peers) -> dict[str, object]:
    own = threat.own_figures
    return {
        "title": peers.title,
        "count": len(peers.maps),
        "below": {measure: peers.share_below(measure, value) for measure, value in own.items()},
        "nearest": [peer._asdict() for peer in threat.nearest_peers[:5]],
    }


def _by_xp(entry: tuple[Drawn, object]) -> tuple[int, str]:
    return entry[0].xp or 0, entry[0].label


def _means(totals: Mapping[str, float], tally: ThreatTally) -> dict[str, float]:
    ranked = sorted(totals.items(), key=lambda entry: (-entry[1], entry[0]))
    return {name: total / tally.rolls for name, total in ranked}
