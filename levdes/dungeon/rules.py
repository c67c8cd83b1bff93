"""The rules for dungeon descriptions, each with the help page that `--explain` shows."""

from collections import Counter
from textwrap import dedent
from typing import NamedTuple

from levdes.core.findings import Family, Finding, Severity
from levdes.dungeon.tokens import Token

_MOST_OF_A_RULE = 100


class DungeonRule(NamedTuple):
    name: str
    family: Family
    severity: Severity
    help: str
    """A one-line summary, a blank line, then the reason and the remedy."""


def _rule(name: str, family: Family, severity: Severity, text: str) -> tuple[str, DungeonRule]:
    summary, _, rest = text.partition("\n")
    return name, DungeonRule(name, family, severity, f"{summary}\n\n{dedent(rest).strip()}")


RULES = dict([
    _rule("dgn-syntax", "syntax", "error", """The text is not a statement that dgn_comp knows.
        Statements are in capitals and words such as `portal` in lower case. Names are in double
        quotes, and a chance is a bare number: `40`, not `40%`."""),
    _rule("dgn-comment", "syntax", "error", """A comment is where dgn_comp takes none.
        Its `#` must be in the first column, and its line must end with a newline."""),
    _rule("dgn-manual-only", "syntax", "error", """Only the manual page allows this form.
        The page's RNDCHAINLEVEL is really spelt RNDCHLEVEL, and the CHAINLEVEL of its example
        lacks a bones marker. levdes draws both as meant.

            CHAINLEVEL: "crypt" "chapel" + (1, 2)           refused
            CHAINLEVEL: "crypt" "none" "chapel" + (1, 2)    accepted"""),
    _rule("dgn-stray-byte", "syntax", "error", """A byte makes dgn_comp stop reading.
        Outside names and comments, it takes NUL and anything beyond ASCII for the end of the
        file. Between statements it says nothing, and compiles only what came before. The usual
        causes are a byte order mark, a curly quote and a no-break space."""),
    _rule("dgn-entry-form", "syntax", "error", """The entry level is in another variant's form.
        NetHack has an ENTRY statement in the dungeon; SLASH'EM has a number at the end of the
        branch instead. levdes takes SLASH'EM's form if include/dgn_file.h has it."""),
    _rule("dgn-no-dungeon", "syntax", "error", """A level or branch has no DUNGEON above it.
        dgn_comp refuses a branch or a chained level there. It takes a plain level, but then
        writes it in place of the next one, and so on, so that the file's last level is lost."""),
    _rule("dgn-limit", "logic", "error", """The file is past one of the build's limits.
        NetHack has tables for 16 dungeons (of which the game loads 15), 32 levels in each, 50
        special levels and 32 branches. levdes reads a variant's limits from its include/ folder;
        `levdes dungeon` also has --max-dungeons, --max-depth, --max-levels and --max-branches."""),
    _rule("dgn-long-name", "bad-name", "error", """A name does not fit.
        A dungeon's name has room for 23 bytes. So have the others in dgn_comp, but the game
        copies the names of levels and PROTOFILEs into room for 14. Neither checks: Debian's
        builds abort, and others overwrite what comes next."""),
    _rule("dgn-bad-bones", "bad-name", "error", """A bones marker is not one character or "none".
        The marker becomes one letter in the names of bones files."""),
    _rule("dgn-bad-flag", "bad-name", "error", """The word does not go with this statement.
        ALIGNMENT and LEVALIGN take alignments; DESCRIPTION and LEVELDESC take hellish, mazelike
        and roguelike. Only a level can be a town."""),
    _rule("dgn-bad-range", "logic", "error", """The numbers in (base, rand) make no range.
        A range covers base to base+rand-1, or only base if rand is 0, or base to the last level
        if rand is -1. A negative base counts from the bottom, and dgn_comp then wants base+rand
        below 0. A dungeon's size needs a base of 1 or more and a rand of 0 or more."""),
    _rule("dgn-unknown-level", "bad-name", "error", """A chain starts from an unknown level.
        The level must be defined above the chain, in the same dungeon."""),
    _rule("dgn-chain-from-first", "logic", "error", """A level chains from its dungeon's first.
        dgn_comp overlooks the first special level of a dungeon when it resolves a CHAINLEVEL, and
        says that it cannot locate it. Define any other level first. Branches are not affected."""),
    _rule("dgn-chain-from-chance", "logic", "error", """A chain starts from a level with a chance.
        In a game without that level there is nothing to count from. dgn_comp refuses such a
        level but misses most such branches, and the game then stops at start-up."""),
    _rule("dgn-duplicate-level", "bad-name", "error", """A chained level repeats a level's name.
        Plain levels may share a name, but dgn_comp refuses a chained level whose name is used
        anywhere above it."""),
    _rule("dgn-backward-branch", "logic", "error", """A branch leads to an earlier dungeon.
        The game builds dungeons in the file's order, each from a branch that it has already
        read. Move the dungeon below its branch."""),
    _rule("dgn-too-few-branches", "logic", "error", """dgn_comp misreads a sound branch.
        When it has seen fewer branches than dungeons, it tests the chance of the file's first
        level by mistake. Some dungeon above has no branch that leads to it: add that."""),
    _rule("dgn-unreachable", "disconnected", "error", """No branch leads to a dungeon.
        Every dungeon but the first needs a branch in a dungeon above it. dgn_comp does not
        notice; the game stops at start-up."""),
    _rule("dgn-branch-from-chance", "logic", "error", """A branch leaves a dungeon with a chance.
        In a game without that dungeon, the one beyond it has no way in, and the game stops at
        start-up."""),
    _rule("dgn-out-of-range", "never-placed", "error", """A range starts outside its dungeon.
        The game trims a range that ends too deep, but stops at start-up if it starts above the
        first level or below the last. Often that needs a short dungeon, or a chain from a level
        that fell deep. `levdes dungeon FILE --seed SEED` shows such a game."""),
    _rule("dgn-no-room", "never-placed", "error", """A dungeon's special levels cannot all fit.
        Each needs a level to itself. The game tries every arrangement, and stops at start-up if
        none works. Often that needs a short dungeon, or several levels with a chance at once.
        `levdes dungeon FILE --seed SEED` shows such a game."""),
    _rule("dgn-long-search", "logic", "warning", """levdes gave up arranging a dungeon's levels.
        So many chains compete for room that it found neither an arrangement nor proof that there
        is none. The game's own search takes no short cuts, and may seem to hang."""),
    _rule("dgn-shifted-chain", "logic", "warning", """A chain follows a dungeon with a chance.
        Chains are compiled as positions in the list of all special levels. When the game leaves
        a dungeon out, that list closes up, and later chains count from the wrong level or from
        none. levdes draws them as meant. Move the dungeon below the last chain."""),
    _rule("dgn-duplicate-bones", "bad-name", "warning", """A bones marker is used twice.
        Dungeons need different markers, as do the levels of one dungeon. Otherwise they share
        bones files, and one level's bones can be offered for another. dgn_comp does not check."""),
    _rule("dgn-duplicate-dungeon", "bad-name", "warning", """Two dungeons have one name.
        The game hangs both from the first branch of that name, and finds only the first when it
        looks one up."""),
    _rule("dgn-unused-branch", "unused-definition", "warning", """The game ignores a branch.
        No dungeon further down has its name, or an earlier branch already leads there: a dungeon
        has one way in."""),
    _rule("dgn-stray-setting", "logic", "warning", """A setting misses what it was meant for.
        LEVALIGN and LEVELDESC go to the last level above them, even in another dungeon. The
        other settings need a DUNGEON above them. A second ENTRY or PROTOFILE replaces the first,
        and two alignments mix into none that the game knows."""),
    _rule("dgn-odd-value", "logic", "warning", """A value does not mean what it seems to.
        For instance, a dungeon with a chance of 0 is in every game, an ENTRY beyond the dungeon
        is moved to its end, and `1-3` is read as 1. The message says what the game does."""),
    _rule("dgn-required-dungeon", "style", "hint", """NetHack's own code needs a missing dungeon.
        NetHack 3.4 to 3.6 look up The Gnomish Mines, Sokoban, The Quest and Vlad's Tower by name,
        and stop at start-up without them. This is no fault in a variant that dropped the
        look-up from init_dungeons."""),
])  # fmt: skip


class FindingList:
    """The findings about one file. A rule speaks once about a position, and not without end."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._findings: dict[tuple[int, int, str], Finding] = {}
        self._counts = Counter[str]()

    def add(
        self,
        rule: str,
        at: Token,
        message: str,
        fix: str | None = None,
        *,
        rate: float | None = None,
        seed: str | None = None,
    ) -> None:
        _, family, severity, _ = RULES[rule]
        finding = Finding(
            file=self.file,
            line=at.line,
            column=at.column,
            rule=rule,
            family=family,
            severity=severity,
            message=message,
            fix=fix,
            rate=rate,
            seed=seed,
        )
        self.keep(finding)

    def keep(self, finding: Finding) -> None:
        key = (finding.line, finding.column, finding.rule)
        if key not in self._findings and not self.has_enough_of(finding.rule):
            self._findings[key] = finding
            self._counts[finding.rule] += 1

    def has_enough_of(self, rule: str) -> bool:
        return self._counts[rule] >= _MOST_OF_A_RULE

    @property
    def findings(self) -> list[Finding]:
        return [self._findings[key] for key in sorted(self._findings)]
