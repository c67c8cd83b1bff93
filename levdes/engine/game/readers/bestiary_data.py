"""All that a Bestiary is made from, as plain data."""

from typing import Any

from levdes.engine.game.readers import population_data
from levdes.engine.game.readers.band_data import read_bands
from levdes.engine.game.readers.monster_stats import read_experience, read_monster_stats
from levdes.engine.game.readers.source_files import SourceFiles


def read_bestiary(files: SourceFiles) -> dict[str, Any]:
    """Empty where no monster's numbers can be read, as in the oldest games."""
    by_member = read_monster_stats(files)
    if not by_member:
        return {}
    placing, branches = files.code("mon-place.cc"), population_data.read_branch_members(files)
    return {
        "stats": {member: tuple(stats) for member, stats in by_member.items()},
        "experience": read_experience(files, by_member),
        "branches": branches,
        "lists": population_data.read_lists(files, list(branches)),
        "functions": population_data.read_functions(files, placing, set(by_member)),
        "draconian_jobs": population_data.read_draconian_jobs(files),
        "undead_need_corpses": "can_leave_corpse" in placing.function("zombie_picker::veto"),
        "bands": read_bands(placing),
    }
