"""A map beside the game's other maps of its sort and place."""

import zlib
from collections import Counter
from collections.abc import Sequence

from levdes.engine.contents.outlines import MapOutline
from levdes.engine.contents.profiles import Profile, unpacked
from levdes.engine.contents.sorts import PIECE, sort_of
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.monster_odds import mean_xp
from levdes.engine.roll.summary import Summary
from levdes.engine.threat.figures import Peer, Peers


def peers_of(
    summary: Summary, place: Place, game: Game, index: ContentsIndex, most: int | None = None
) -> Peers:
    """`most` takes a sample, which is the same every time."""
    sort = sort_of(summary, game)
    others = [o for o in index.maps if sort and o.sort == sort and o.name != summary.name]
    title = f"{sort or 'map'}s of {place}"
    if sort == PIECE:
        tag = _shared_tag(summary, others, game)
        title = f"{sort}s tagged {tag}" if tag else f"{sort}s with its tags"
        others = [outline for outline in others if tag in outline.tags]
    else:
        others = [outline for outline in others if str(place) in outline.places]
    chosen = sorted(others, key=lambda outline: zlib.crc32(outline.name.encode()))[:most]
    pairs = zip(chosen, index.profiles(chosen), strict=True)
    found = [peer for outline, profile in pairs if (peer := _peer(outline, profile, place, game))]
    return Peers(title, found, len(others) - len(chosen) + len(found))


def _shared_tag(summary: Summary, others: Sequence[MapOutline], game: Game) -> str:
    """The tag that a parent picks it by, going by how many other subvaults have it."""
    flags = ("allow_", "no_", "uniq", "luniq", "unrand", "transparent", "minivault", "extra")
    own = {tag for tag in summary.tags if not tag.startswith(flags)}
    asked = own & {tag for outline in others for tag in outline.subvault_tags}
    counts = Counter(tag for outline in others for tag in outline.tags if tag in (asked or own))
    return min(counts, key=lambda tag: (tag in game.tags, -counts[tag], tag), default="")


def _peer(outline: MapOutline, profile: Profile, place: Place, game: Game) -> Peer | None:
    variants = [variant for variant in profile if str(place) in variant.places] or profile
    if not variants or not (variant := variants[0]).rolls:
        return None
    xp = sum(mean * mean_xp(unpacked(s), place, game) for s, (_, mean) in variant.monsters.items())
    return Peer(outline.name, outline.file, outline.line, xp, variant.loot, variant.good_loot)
