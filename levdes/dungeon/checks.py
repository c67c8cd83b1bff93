"""Every finding about a dungeon description."""

from pathlib import Path

from levdes.dungeon.build import build_beside
from levdes.dungeon.mistakes import check_mistakes
from levdes.dungeon.reader import Reading, read_as_meant
from levdes.dungeon.rules import Notes
from levdes.dungeon.source import decode_as_meant, read_path
from levdes.dungeon.startup import check_startup
from levdes.findings import Finding


def check_path(path: Path) -> list[Finding]:
    text = decode_as_meant(read_path(path), str(path))
    return check(read_as_meant(text, str(path), build_beside(path)))


def check(reading: Reading) -> list[Finding]:
    notes = Notes(reading.description.file)
    for error in reading.errors:
        notes.keep(error)
    check_mistakes(reading.description, notes)
    check_startup(reading.description, notes)
    return notes.findings
