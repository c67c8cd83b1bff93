"""A map's threat in words, for `stats` and for the app's panel."""

from collections.abc import Iterator
from itertools import groupby

from levdes.engine.roll.threat_tally import Distribution
from levdes.engine.threat.figures import Measure, Peer, Threat
from levdes.report.text.place_ranges import ranges_of
from levdes.report.words import rate_in_words

Line = list[tuple[str, str]]
"""Pieces of text with their theme roles."""

_BAR = 14
_MOST_KINDS, _NEAREST = 15, 3
_TIER_ROLES = {"9": "hint", "8": "warning", "beyond": "error"}
_MEASURES: dict[Measure, str] = {"xp": "XP", "loot": "loot", "good_loot": "good loot"}


def threat_in_plain_text(threat: Threat) -> list[str]:
    nearest = [[(f"  {p.name}: {peer_words(p)}", "")] for p in threat.nearest_peers[:_NEAREST]]
    peers = [[], *peer_lines(threat), *[[("Nearest:", "")]] * bool(nearest), *nearest]
    lines = [*summary_lines(threat), *(peers if threat.peers else ()), *detail_lines(threat)]
    return ["".join(text for text, _ in line) for line in lines]


def summary_lines(threat: Threat) -> Iterator[Line]:
    tally = threat.tally
    if xp := threat.xp:
        yield _figure("XP", xp, 0, "at least " * bool(threat.left_out))
    yield _figure("Monsters", Distribution.of(tally.crowd), 1)
    if worst := threat.worst:
        yield [
            ("Worst     ", "heading"),
            (f"{worst.monster.label}, {worst.monster.xp:,} XP ", "text"),
            _tier(threat.tiers[worst.monster], "(tier {}) "),
            (f"in {rate_in_words(worst.rate)}, such as seed {worst.seed}", "text"),
        ]
    yield _figure("Loot", Distribution.of(tally.pieces), 1)
    for totals in (tally.classes, tally.qualities) if tally.classes else ():
        means = (f"{_mean(total / tally.rolls)} {name}" for name, total in totals.most_common())
        yield [(f"          {', '.join(means)}", "muted")]
    if threat.left_out:
        yield [
            ("Not in the XP, with no fixed or known value: ", "warning"),
            (", ".join(threat.left_out), "text"),
        ]
    if threat.lacking:
        yield [(threat.lacking, "muted")]


def peer_lines(threat: Threat) -> Iterator[Line]:
    if not (peers := threat.peers):
        return
    if not peers.maps:
        yield [(f"The game has no other {peers.title} to compare with.", "muted")]
        return
    of_peers = f"the {len(peers.maps):,} {peers.title}"
    for measure, value in threat.own_figures.items():
        share, median = peers.share_below(measure, value), peers.percentile(measure, 0.5)
        words = f"More {_MEASURES[measure]} than {int(share * 100)}% of {of_peers}"
        if not value:
            same = peers.share_below(measure, 1e-9)
            words = f"No {_MEASURES[measure]}, like {int(same * 100)}% of {of_peers}"
        yield [(words, "text"), (f" (median {_mean(median)})", "muted")]
        of_peers = "them"


def peer_words(peer: Peer) -> str:
    return f"{peer.xp:,.0f} XP, {peer.loot:.1f} loot" if peer.xp else f"{peer.loot:.1f} loot"


def detail_lines(threat: Threat) -> Iterator[Line]:
    for lines in (list(_place_lines(threat)), list(_kind_lines(threat))):
        yield from [[], *lines] if lines else ()


def _place_lines(threat: Threat) -> Iterator[Line]:
    """The solid part of a bar reaches the mean, and the dots the top of the range."""
    if not threat.places:
        return
    top = max(max(line.xp.high, line.xp.mean) for line in threat.places) or 1
    yield [(f"{'Place':<12}{'XP':>7} {'':<{_BAR}} {'9 in 10':<15}Monsters  Loot  Tier", "heading")]
    for _, alike in groupby(threat.places, lambda line: (line.place.partition(":")[0], line[2:])):
        line, *others = alike
        places = [each.place for each in (line, *others)]
        mean, high = (round(_BAR * value / top) for value in (line.xp.mean, line.xp.high))
        span = f"{line.xp.low:,}-{line.xp.high:,}" if line.xp.low != line.xp.high else ""
        yield [
            (f"{ranges_of(places):<12}", "key" if threat.place in places else "text"),
            (f"{line.xp.mean:>7,.0f} ", "text"),
            (("#" * mean).ljust(high, ".").ljust(_BAR), "success"),
            (f" {span:<15}{line.crowd.mean:>8.1f}{line.loot.mean:>6.1f}  ", "text"),
            _tier(line.tier),
        ]


def _kind_lines(threat: Threat) -> Iterator[Line]:
    """The monsters that bring most of the XP."""
    tally = threat.tally
    if not tally.drawn or threat.lacking:
        return
    ranked = sorted(tally.drawn.items(), key=lambda e: (-(e[0].xp or 0) * e[1], -e[1], e[0].label))
    yield [(f"{'A roll':>8}{'XP each':>9}  {'Tier':<9}Monster", "heading")]
    for drawn, total in ranked[:_MOST_KINDS]:
        xp = "varies" if drawn.xp is None else f"{drawn.xp:,}"
        figures = f"{total / tally.rolls:8.2f}{xp:>9}  "
        tier, role = _tier(threat.tiers[drawn])
        yield [(figures, "text"), (tier.ljust(9), role), (drawn.label, "text")]
    if rest := ranked[_MOST_KINDS:]:
        mean = sum(total for _, total in rest) / tally.rolls
        yield [(f"{mean:8.2f}{'':20}of {len(rest)} other kinds", "muted")]


def _mean(value: float) -> str:
    return (
        f"{value:,.0f}"
        if value >= 100 or value == int(value)
        else f"{value:.2g}"
        if value < 1
        else f"{value:.1f}"
    )


def _figure(title: str, spread: Distribution, decimals: int, prefix: str = "") -> Line:
    usual = (
        f"from {spread.low:,} to {spread.high:,}"
        if spread.low != spread.high
        else f"{spread.low:,}"
    )
    same = spread.low == spread.high == spread.mean
    return [
        (f"{title:<10}", "heading"),
        (f"{prefix}{spread.mean:,.{0 if same else decimals}f}", "text"),
        ("" if same else f"   {usual} in 9 rolls of 10", "muted"),
    ]


def _tier(tier: str | None, form: str = "{}") -> tuple[str, str]:
    return form.format(tier) if tier else "", _TIER_ROLES.get(tier or "", "muted")
