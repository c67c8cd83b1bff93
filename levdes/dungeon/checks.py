"""Every finding about a dungeon description."""

from pathlib import Path

from levdes.core.findings import Finding
from levdes.dungeon.mistakes import check_mistakes
from levdes.dungeon.nethack_build import build_beside
from levdes.dungeon.preprocess import read_path, text_of
from levdes.dungeon.reader import Reading, read_as_meant
from levdes.dungeon.rules import FindingList
from levdes.dungeon.startup import check_startup
from levdes.dungeon.tokens import START


def check_path(path: Path) -> list[Finding]:
    text = text_of(read_path(path), str(path))
    return check(read_as_meant(text, str(path), build_beside(path)))


def check(reading: Reading) -> list[Finding]:
    notes = FindingList(reading.description.file)
    if not reading.description.dungeons and len(reading.errors) != 1:
        message = "the file has no DUNGEON, so it is not a dungeon description"
        notes.add("dgn-no-dungeon", START, message)
        return notes.findings
    for error in reading.errors:
        notes.keep(error)
    # First, since where both see a fault this one has its odds and a seed.
    check_startup(reading.description, notes)
    check_mistakes(reading.description, notes)
    return notes.findings
