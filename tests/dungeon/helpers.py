"""Short ways to read, check and roll a description given as text."""

from levdes.dungeon.checks import check
from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.reader import read_as_meant
from levdes.dungeon.resolve import resolve
from tests.needs import ROOT, SHARED

EXAMPLE = ROOT / "examples" / "dungeon.def"
CORPUS = SHARED / "corpus" / "nethack"
CORPUS_FILES = ["nethack-3.4.3.def", "nethack-3.6.7.def", "slashem.def", "unnethack.def"]
MAIN = 'DUNGEON: "Main" "M" (10, 0)\n'


def describe(text, **build):
    return read_as_meant(text, "test.def", Build(**build)).description


def findings_of(text, **build):
    found = check(read_as_meant(text, "test.def", Build(**build)))
    return [finding for finding in found if finding.severity != "hint"]


def roll(text, seed="1", **build):
    return resolve(describe(text, **build), DungeonSeed.parse(seed))
