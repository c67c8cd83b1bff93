from pathlib import Path

from levdes.core.overlay import FileOverlay
from levdes.engine.checks.settings import Settings
from levdes.service.diff import diff_here
from levdes.service.diff_request import DiffRequest
from levdes.service.revisions import Revisions
from levdes.service.workspace import Workspace

WORKSPACE = Workspace()
NO_RULES = Settings(rolls=1, select=frozenset(["no-subvault"]))


def diff(old, new, settings=NO_RULES, game="none", folder=Path("/nowhere")):
    """Each version is a text, or texts by file name."""
    sides = [{"a.des": side} if isinstance(side, str) else side for side in (old, new)]
    paths = {folder.resolve() / name: name for side in sides for name in side}
    overlays = [
        FileOverlay({p: side[n].encode() if n in side else None for p, n in paths.items()})
        for side in sides
    ]
    changed = tuple(p for p, name in paths.items() if sides[0].get(name) != sides[1].get(name))
    revisions = Revisions(changed, *overlays, "old", "new")
    return diff_here(WORKSPACE, DiffRequest(revisions, settings, game))


def said(result):
    return [f"{c.what}: {c.message} {c.where}" for m in result.maps for c in m.comparison.changes]


def statuses(result):
    return {each.name: each.status for each in result.maps}
