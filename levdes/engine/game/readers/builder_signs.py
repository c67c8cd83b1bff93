"""Which of the builder's newer rules a checkout has. Trunk gains them between releases."""

import re

from levdes.engine.game.readers.source_files import SourceFiles

_SIGNS = {
    "small_hells": ("dungeon.cc", r"\bdgn_builder_x\("),
    "fills_pockets": ("dungeon.cc", r"_fill_small_disconnected_zones"),
    "spreads_slime_stairs": ("dungeon.cc", r"_adjust_slime_stairs"),
    "temple_needs_entry_map": ("dungeon.cc", r'"temple_entry_dummy"'),
    "hatches_are_not_enough": ("dungeon.cc", r"without non-hatch stairs\.\""),
    "traps_part_zones": ("dungeon.cc", r"feat == DNGN_TRAP_TELEPORT_PERMANENT"),
    "fixes_stairs_first": ("dungeon.cc", r"needed_stairs == 0 \|\| preserve_vault_stairs"),
    "marks_closets": ("dungeon.cc", r"_count_tele_closets"),
    "one_zone_in_elf": ("dungeon.cc", r"\(BRANCH_ELF\) && you\.depth == 2"),
    "altars_by_branch": ("maps.cc", r'"buniq_altar_"'),
    "late_extras": ("mapdef.cc", r'"extra_post_overflow"'),
    "temple_by_size": ("ng-init.cc", r'"temple_rare"'),
}


def read_builder_signs(files: SourceFiles) -> dict[str, bool]:
    """None at all if the builder is not one that we would recognise."""
    texts = {path: files.text(path) for path, _ in _SIGNS.values()}
    if "_dgn_verify_connectivity" not in texts["dungeon.cc"]:
        return {}
    return {name: bool(re.search(sign, texts[path])) for name, (path, sign) in _SIGNS.items()}
