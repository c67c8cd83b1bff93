"""Mistakes that dgn_comp lets through, and that can be seen without rolling a game."""

from collections.abc import Callable, Sequence
from math import prod

from levdes.core.errors import did_you_mean
from levdes.dungeon.compiler import LEVEL_SETTINGS, refuse_anchor
from levdes.dungeon.grammar import ALIGNMENTS, NAME_BYTES
from levdes.dungeon.model import TO_THE_END, Area, BranchLink, Description, Dungeon, SpecialLevel
from levdes.dungeon.nethack_build import CEILING
from levdes.dungeon.resolve import sizes
from levdes.dungeon.rules import FindingList
from levdes.dungeon.statements import Statement
from levdes.dungeon.tokens import NUMBER, encode
from levdes.dungeon.wording import count, listed

_FILE_STEM_BYTES = 14
_MOST_VARIANTS = 255
_REQUIRED_DUNGEONS = ("The Gnomish Mines", "Sokoban", "The Quest", "Vlad's Tower")


def check_mistakes(description: Description, notes: FindingList) -> None:
    for check in _CHECKS:
        check(description, notes)


def _tables_overrun(description: Description, notes: FindingList) -> None:
    build = description.build
    if len(description.dungeons) == build.max_dungeons:
        message = f"the game stops unless it has fewer dungeons than {build.limit('max_dungeons')}"
        notes.add("dgn-limit", description.dungeons[-1].statement.at, message)
    for parts, field in (
        (description.levels, "max_levels"),
        (description.branches, "max_branches"),
    ):
        if len(parts) == getattr(build, field) + 1:
            message = f"this is one past the limit of {build.limit(field)}"
            message += ": dgn_comp damages its output without a word, and the game stops"
            notes.add("dgn-limit", parts[-1].statement.at, message)


def _unreachable_dungeons(description: Description, notes: FindingList) -> None:
    reached: set[str] = set()
    for dungeon in description.dungeons:
        if dungeon.number and dungeon.statement.whole and dungeon.name not in reached:
            message = f"the game stops: no branch above leads to {dungeon}"
            fix = f"add BRANCH: {dungeon} @ (base, rand) to an earlier dungeon"
            notes.add("dgn-unreachable", dungeon.statement.fields["name"], message, fix)
        reached.update(branch.name for branch in dungeon.branches)


def _unused_branches(description: Description, notes: FindingList) -> None:
    numbers = {dungeon.name: dungeon.number for dungeon in description.dungeons}
    unreached = numbers.keys() - {branch.name for branch in description.branches}
    candidates = sorted(unreached)[:CEILING]
    first: dict[str, BranchLink] = {}
    for dungeon in description.dungeons:
        for branch in dungeon.branches:
            if not branch.statement.whole or notes.has_enough_of("dgn-unused-branch"):
                continue
            at, earlier = branch.statement.fields["name"], first.setdefault(branch.name, branch)
            if branch.name not in numbers:
                message = f'this branch leads nowhere: no dungeon is named "{branch.name}"'
                notes.add("dgn-unused-branch", at, message + did_you_mean(branch.name, candidates))
            elif numbers[branch.name] == dungeon.number:
                notes.add("dgn-unused-branch", at, "this branch leads to its own dungeon")
            elif earlier is not branch and not description.build.branch_entries:
                message = f"line {earlier.statement.at.line} already has {branch}"
                notes.add("dgn-unused-branch", at, f"{message}, and the game uses only that")


def _duplicates(description: Description, notes: FindingList) -> None:
    first: dict[str, Dungeon] = {}
    for dungeon in description.dungeons:
        if (twin := first.setdefault(dungeon.name, dungeon)) is not dungeon and dungeon.name:
            message = f"line {twin.statement.at.line} already defines {dungeon}"
            notes.add("dgn-duplicate-dungeon", dungeon.statement.fields["name"], message)
        _duplicate_bones(dungeon.levels, notes)
    _duplicate_bones(description.dungeons, notes)


def _duplicate_bones(areas: Sequence[Area], notes: FindingList) -> None:
    first: dict[str, Area] = {}
    for area in areas:
        if area.bones and (twin := first.setdefault(area.bones, area)) is not area:
            message = f'{area} has the bones marker "{area.bones}"'
            message += f", and so has {twin} on line {twin.statement.at.line}"
            notes.add("dgn-duplicate-bones", area.statement.fields["bones"], message)


def _stray_statements(description: Description, notes: FindingList) -> None:
    in_dungeon = after_level = False
    last_level = ""
    for statement in description.statements:
        keyword = statement.keyword
        if keyword == "DUNGEON":
            in_dungeon, after_level = True, False
        elif keyword.endswith("LEVEL"):
            after_level, last_level = True, statement.string("name")
            if not in_dungeon:
                notes.add("dgn-no-dungeon", statement.at, f"{keyword} comes before any DUNGEON")
        elif keyword in LEVEL_SETTINGS and not after_level:
            effect = f'goes to "{last_level}", in an earlier one' if last_level else "is lost"
            message = f"{keyword} has no level above it in this dungeon, so it {effect}"
            fix = f"a dungeon takes {'ALIGNMENT' if keyword == 'LEVALIGN' else 'DESCRIPTION'}"
            notes.add("dgn-stray-setting", statement.at, message, fix)
        elif not in_dungeon and not keyword.endswith("BRANCH") and keyword not in LEVEL_SETTINGS:
            message = f"{keyword} comes before any DUNGEON, so it is lost"
            notes.add("dgn-stray-setting", statement.at, message)


def _clashing_settings(description: Description, notes: FindingList) -> None:
    for area in (*description.dungeons, *description.levels):
        earlier: dict[str, Statement] = {}
        for setting in area.settings:
            keyword, flag = setting.keyword, setting.word("flag")
            if keyword not in ("ENTRY", "PROTOFILE") and not ALIGNMENTS.get(flag):
                continue
            first = earlier.setdefault(keyword, setting)
            if flag != first.word("flag"):
                message = (
                    f"line {first.at.line} made {area} {first.word('flag')}; the two get mixed"
                )
                notes.add("dgn-stray-setting", setting.at, message)
            elif not flag and first is not setting:
                message = f"this replaces the {keyword} on line {first.at.line}"
                notes.add("dgn-stray-setting", setting.at, message)


def _misread_tokens(description: Description, notes: FindingList) -> None:
    for statement in description.statements:
        for token in statement.fields.values():
            if token.kind == "number":
                written = NUMBER.fullmatch(token.text)
                if not written or written[2] != str(abs(token.number)):
                    message = f"dgn_comp reads '{token.text[:40]}' as {token.number}"
                    notes.add("dgn-odd-value", token, message)
            elif token.kind == "string" and "\n" in token.text:
                message = "this name runs on into the next line; is a quote missing?"
                notes.add("dgn-odd-value", token, message)
            elif token.text == '""':
                effect = "the range is absolute" if "+" in statement.fields else "it names nothing"
                if token is not statement.fields.get("bones"):
                    notes.add("dgn-odd-value", token, f"this name is empty, so {effect}")


def _long_file_stems(description: Description, notes: FindingList) -> None:
    for statement in description.statements:
        names_file = statement.keyword.endswith("LEVEL") or statement.keyword == "PROTOFILE"
        size = len(encode(statement.string("name")))
        if names_file and _FILE_STEM_BYTES < size <= NAME_BYTES:
            message = f"this name takes {size} bytes, and the game has room for {_FILE_STEM_BYTES}"
            notes.add("dgn-long-name", statement.fields["name"], message)


def _dungeon_numbers(description: Description, notes: FindingList) -> None:
    build = description.build
    for dungeon in description.dungeons:
        if not dungeon.statement.whole:
            continue
        fields, deepest = dungeon.statement.fields, dungeon.base + dungeon.rand - 1
        if dungeon.base < 1:
            notes.add("dgn-bad-range", fields["base"], "a dungeon needs at least one level")
        if dungeon.rand < 0:
            notes.add("dgn-bad-range", fields["rand"], "a dungeon's range cannot be negative")
        elif dungeon.base <= build.max_depth < deepest:
            message = f"{dungeon} may roll {deepest} levels, which the game cuts to"
            notes.add("dgn-odd-value", fields["rand"], f"{message} {build.limit('max_depth')}")
        fewest = min(sizes(dungeon, build))
        if (entry := dungeon.setting("ENTRY")) and abs(dungeon.entry) > fewest:
            message = f"{dungeon} may have only {count(fewest, 'level')}; the entry then moves"
            notes.add("dgn-odd-value", entry.fields["entry"], f"{message} to the nearest")


def _chances(description: Description, notes: FindingList) -> None:
    areas: list[Dungeon | SpecialLevel] = [*description.dungeons, *description.levels]
    for area in areas:
        if (token := area.statement.fields.get("chance")) and not 0 < area.chance <= 100:
            message = f"with a chance of {area.chance}, {area} is in"
            notes.add("dgn-odd-value", token, f"{message} {'every' if area.percent else 'no'} game")
    for level in description.levels:
        token = level.statement.fields.get("variants")
        if token and not 0 < level.variants <= _MOST_VARIANTS:
            message = f"the game takes 1 to {_MOST_VARIANTS} variants, not {level.variants}"
            notes.add("dgn-odd-value", token, message)


def _chained_ranges(description: Description, notes: FindingList) -> None:
    """dgn_comp tests the range only of what is not chained."""
    build = description.build
    for statement in description.statements:
        if "+" in statement.fields and (token := statement.fields.get("rand")):
            if token.number < TO_THE_END:
                message = f"the game cannot place a range of {token.number}: the least is -1"
                notes.add("dgn-bad-range", token, message)
            elif token.number > build.max_depth:
                message = f"a range of {token.number} is past the limit of"
                fix = "a range of -1 reaches down to the last level"
                notes.add("dgn-odd-value", token, f"{message} {build.limit('max_depth')}", fix)


def _portal_directions(description: Description, notes: FindingList) -> None:
    for branch in description.branches:
        if branch.connection == "portal" and (token := branch.statement.fields.get("direction")):
            message = "a portal has no direction: it leads to the same depth"
            notes.add("dgn-odd-value", token, message)


def _branches_from_chances(description: Description, notes: FindingList) -> None:
    """The manual page forbids these even where no game would stop."""
    for dungeon in description.dungeons:
        for branch in dungeon.branches:
            if dungeon.percent < 100:
                message = f"no branch may leave {dungeon}: it has a chance of {dungeon.chance}%"
                notes.add("dgn-branch-from-chance", branch.statement.place_of("name"), message)
            if branch.anchor and branch.anchor.percent < 100:
                refuse_anchor(branch.anchor, branch.statement, notes)


def _shifted_chains(description: Description, notes: FindingList) -> None:
    optional: list[Dungeon] = []
    for dungeon in description.dungeons[:CEILING]:
        parts: list[SpecialLevel | BranchLink] = [*dungeon.levels, *dungeon.branches]
        for part in parts:
            if part.anchor and optional:
                missing = " or ".join(map(str, optional[:3]))
                message = f"in a game without {missing}, this chain misses {part.anchor}"
                rate = 1 - prod(each.percent / 100 for each in optional)
                at = part.statement.fields["anchor"]
                notes.add("dgn-shifted-chain", at, message, rate=round(rate, 9))
        if dungeon.percent < 100 and dungeon.levels:
            optional.append(dungeon)


def _required_dungeons(description: Description, notes: FindingList) -> None:
    certain = {dungeon.name for dungeon in description.dungeons if dungeon.percent == 100}
    missing = [f'"{name}"' for name in _REQUIRED_DUNGEONS if name not in certain]
    if missing and description.dungeons:
        message = f"NetHack's own code stops in a game without {listed(missing)}"
        notes.add("dgn-required-dungeon", description.dungeons[0].statement.at, message)


_CHECKS: tuple[Callable[[Description, FindingList], None], ...] = (
    _tables_overrun,
    _unreachable_dungeons,
    _unused_branches,
    _duplicates,
    _stray_statements,
    _clashing_settings,
    _misread_tokens,
    _long_file_stems,
    _dungeon_numbers,
    _chances,
    _chained_ranges,
    _portal_directions,
    _branches_from_chances,
    _shifted_chains,
    _required_dungeons,
)
