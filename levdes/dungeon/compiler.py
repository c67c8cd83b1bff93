"""Statements to a description, with every objection that dgn_comp 3.6.6 raises, and no other."""

from collections import defaultdict

from levdes.core.errors import did_you_mean
from levdes.dungeon.grammar import ALIGNMENTS, NAME_BYTES, TRAITS, usage
from levdes.dungeon.model import TO_THE_END, BranchLink, Description, Dungeon, SpecialLevel
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.rules import FindingList
from levdes.dungeon.statements import Statement
from levdes.dungeon.tokens import encode, wrap

_ALLOWED_FLAGS = {
    "DESCRIPTION": TRAITS.keys() - {"town"},
    "ALIGNMENT": ALIGNMENTS.keys(),
    "LEVELDESC": {*TRAITS, "unaligned", "noalign"},
    "LEVALIGN": ALIGNMENTS.keys(),
}
LEVEL_SETTINGS = ("LEVELDESC", "LEVALIGN")


def assemble(statements: list[Statement], build: Build, refusals: FindingList) -> Description:
    assembler = _Assembler(Description(refusals.file, build, statements), refusals)
    for statement in statements:
        _check_fields(statement, build, refusals)
        if statement.whole and "base" in statement.fields:
            _check_range(statement, build, refusals)
        assembler.add(statement)
    _check_counts(assembler.description, refusals)
    return assembler.description


def _check_fields(statement: Statement, build: Build, refusals: FindingList) -> None:
    fields, keyword = statement.fields, statement.keyword
    if (size := len(encode(statement.string("name")))) > NAME_BYTES:
        message = f"this name takes {size} bytes, and dgn_comp has room for {NAME_BYTES}"
        refusals.add("dgn-long-name", fields["name"], message)
    if (bones := statement.string("bones", "none")) != "none" and len(encode(bones)) != 1:
        message = f'a bones marker is one ASCII character or "none", not "{bones[:40]}"'
        refusals.add("dgn-bad-bones", fields["bones"], message)
    own = () if "ALIGN" in keyword else build.own_traits
    if "flag" in fields and statement.word("flag") not in {*_ALLOWED_FLAGS[keyword], *own}:
        message = f"{keyword} does not take '{statement.word('flag')}'"
        refusals.add("dgn-bad-flag", fields["flag"], message, f"the form is {usage(keyword)}")
    if "entry" in fields and (keyword == "ENTRY") == build.branch_entries:
        message, fix = (
            ("this variant has no ENTRY", "put the level at the end of the branch")
            if build.branch_entries
            else ("only SLASH'EM's dgn_comp takes an entry level here", "use ENTRY in the dungeon")
        )
        refusals.add("dgn-entry-form", fields["entry"], message, fix)


def _check_range(statement: Statement, build: Build, refusals: FindingList) -> None:
    base, rand = statement.number("base"), statement.number("rand")
    limit = build.limit("max_depth")
    if abs(base) > build.max_depth:
        message = f"a base of {base} is past the limit of {limit}"
        refusals.add("dgn-limit", statement.fields["base"], message)
    elif "@" not in statement.fields:
        return
    elif rand < TO_THE_END:
        message = f"a range of {rand} means nothing: the least is -1, for 'down to the last level'"
        refusals.add("dgn-bad-range", statement.fields["rand"], message)
    elif base >= 0 and wrap(base + rand, 32) > build.max_depth:
        message = f"base and range add up to {base + rand}, past the limit of {limit}"
        refusals.add("dgn-limit", statement.fields["rand"], message)
    elif base < 0 and wrap(build.max_depth + 1 + base + rand, 32) > build.max_depth:
        message = f"with a base of {base}, dgn_comp allows a range of at most {-base - 1}"
        fix = "a range of -1 reaches down to the last level"
        refusals.add("dgn-bad-range", statement.fields["rand"], message, fix)


def _check_counts(description: Description, refusals: FindingList) -> None:
    build = description.build
    if description.statements and not description.dungeons:
        refusals.add("dgn-no-dungeon", description.statements[0].at, "the file has no DUNGEON")
    # dgn_comp notices one too many levels or branches only when there is yet another.
    for parts, plural, field, slack in (
        (description.dungeons, "dungeons", "max_dungeons", 0),
        (description.levels, "special levels", "max_levels", 1),
        (description.branches, "branches", "max_branches", 1),
    ):
        most = getattr(build, field)
        if len(parts) > most + slack:
            message = f"the file has {len(parts)} {plural}, past the limit of {build.limit(field)}"
            refusals.add("dgn-limit", parts[most].statement.at, message)


def refuse_anchor(anchor: SpecialLevel, chain: Statement, notes: FindingList) -> None:
    message = f"nothing may chain from {anchor}: it has a chance of {anchor.chance}%"
    notes.add("dgn-chain-from-chance", chain.fields["anchor"], message)


class _Assembler:
    def __init__(self, description: Description, refusals: FindingList) -> None:
        self.description = description
        self._refusals = refusals
        self._dungeon: Dungeon | None = None
        self._earlier_dungeons: dict[str, Dungeon] = {}
        self._all_levels: dict[str, SpecialLevel] = {}
        self._levels_here: defaultdict[str, list[SpecialLevel]] = defaultdict(list)

    def add(self, statement: Statement) -> None:
        if statement.keyword == "DUNGEON":
            self._add_dungeon(statement)
        elif statement.keyword.endswith("LEVEL"):
            self._add_level(statement)
        elif statement.keyword.endswith("BRANCH"):
            self._add_branch(statement)
        elif statement.keyword in LEVEL_SETTINGS:
            if self.description.levels:
                self.description.levels[-1].settings.append(statement)
        elif self._dungeon:
            self._dungeon.settings.append(statement)

    def _add_dungeon(self, statement: Statement) -> None:
        if self._dungeon:
            self._earlier_dungeons.setdefault(self._dungeon.name, self._dungeon)
        self._dungeon = Dungeon(statement, len(self.description.dungeons))
        self.description.dungeons.append(self._dungeon)
        self._levels_here.clear()

    def _add_level(self, statement: Statement) -> None:
        level = SpecialLevel(statement, len(self.description.levels))
        if "anchor" in statement.fields and self._inside_dungeon(statement):
            self._chain_level(level)
        self.description.levels.append(level)
        self._all_levels.setdefault(level.name, level)
        self._levels_here[level.name].append(level)
        if self._dungeon:
            self._dungeon.levels.append(level)

    def _chain_level(self, level: SpecialLevel) -> None:
        fields = level.statement.fields
        if twin := self._all_levels.get(level.name):
            message = (
                f"a chained level needs a name of its own, and line {twin.statement.at.line} "
                f"has {level} too"
            )
            self._refusals.add("dgn-duplicate-level", fields["name"], message)
        anchors = self._anchors(level.statement)
        if not anchors or not self._dungeon:
            return
        # For a level, dgn_comp's search starts one place too late.
        found = [anchor for anchor in anchors[:2] if anchor is not self._dungeon.levels[0]]
        level.anchor = (found or anchors)[0]
        if not found:
            message = f"dgn_comp cannot chain a level from {level.anchor}, its dungeon's first"
            fix = "define another special level before it"
            self._refusals.add("dgn-chain-from-first", fields["anchor"], message, fix)
        self._check_anchor_chance(level)

    def _add_branch(self, statement: Statement) -> None:
        branch = BranchLink(statement)
        if not self._inside_dungeon(statement) or not self._dungeon:
            return
        branch.anchor = next(iter(self._anchors(statement)), None)
        self._dungeon.branches.append(branch)
        self.description.branches.append(branch)
        if "name" in statement.fields and (earlier := self._earlier_dungeons.get(branch.name)):
            message = f"{earlier} is defined above, on line {earlier.statement.at.line}"
            fix = "a branch leads to a dungeon further down the file"
            self._refusals.add("dgn-backward-branch", statement.fields["name"], message, fix)
        self._check_branch_numbered(self._dungeon.number, statement)

    def _check_branch_numbered(self, number: int, statement: Statement) -> None:
        """dgn_comp means to test the new branch's anchor, but indexes by the dungeon's number."""
        branches, levels = self.description.branches, self.description.levels
        if number < len(branches):
            self._check_anchor_chance(branches[number])
        elif not levels or levels[0].chance != 100:
            message = (
                "dgn_comp refuses this branch, saying that it chains from a probabilistic level: "
                "it misreads a file that has fewer branches than dungeons so far"
            )
            fix = "give each dungeon above its branch"
            self._refusals.add("dgn-too-few-branches", statement.at, message, fix)

    def _check_anchor_chance(self, part: SpecialLevel | BranchLink) -> None:
        if part.anchor and part.anchor.chance != 100:
            refuse_anchor(part.anchor, part.statement, self._refusals)

    def _anchors(self, statement: Statement) -> list[SpecialLevel]:
        name = statement.string("anchor")
        known = not name or name in self._levels_here
        if not known and not self._refusals.has_enough_of("dgn-unknown-level"):
            message = f'no level "{name[:40]}" is defined above in {self._dungeon}'
            message += did_you_mean(name, self._levels_here)
            self._refusals.add("dgn-unknown-level", statement.fields["anchor"], message)
        return self._levels_here.get(name, []) if name else []

    def _inside_dungeon(self, statement: Statement) -> bool:
        if not self._dungeon:
            message = f"{statement.keyword} comes before any DUNGEON"
            self._refusals.add("dgn-no-dungeon", statement.at, message)
        return self._dungeon is not None
