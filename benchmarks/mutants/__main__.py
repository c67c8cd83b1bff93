"""Do levdes and a built game agree on which broken vaults are errors?

    python -m benchmarks.mutants SOURCE [--count 1000] [--seed S] [--keep FOLDER]

SOURCE is crawl-ref/source in a checkout where the console game has been built. Exits with 1 if
fewer than 99% of the verdicts agree.
"""

import argparse
import json
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.mutants.built_game import BuiltGame
from benchmarks.mutants.making import Mutant, Mutator

_NEEDED = 0.99
_RULES_OF_ERRORS = "syntax,lua-error,bad-name,no-possible-exit,not-placeable,temple-altars"


def our_errors(mutants: Sequence[Mutant], folder: Path, source: Path, jobs: int) -> dict[str, dict]:
    """The first error that `levdes check` finds in each mutant's file."""
    for mutant in mutants:
        # A folder each, or levdes would take one mutant for a subvault of another.
        (folder / mutant.name).mkdir(parents=True)
        (folder / mutant.name / f"{mutant.name}.des").write_text(mutant.text, encoding="utf-8")
    flags = f"--format json --rolls 10 --jobs {jobs} --select {_RULES_OF_ERRORS}".split()
    command = [sys.executable, "-m", "levdes", "check", folder, "--game", source, *flags]
    findings = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["findings"]
    return {Path(f["file"]).stem: f for f in reversed(findings) if f["severity"] == "error"}


def their_errors(
    game: BuiltGame, mutants: Sequence[Mutant], ours: dict[str, dict]
) -> dict[str, str]:
    places = {name: finding["place"] for name, finding in ours.items() if finding["place"]}
    errors = game.errors({mutant.name: mutant.text for mutant in mutants}, places)
    # Some sound maps fail when rolled without the builder around them. Only loading judges those.
    doubted = [m for m in mutants if m.name not in ours and "on rolling" in errors.get(m.name, "")]
    sound = {f"{m.name}_sound": m.sound_text.replace(m.name, f"{m.name}_sound") for m in doubted}
    for name in game.errors(sound, {}):
        print(f"{name.removesuffix('_sound')}: the sound map cannot be rolled alone either")
        del errors[name.removesuffix("_sound")]
    return errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("source", type=lambda text: Path(text).resolve())
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", default=secrets.token_hex(3), help="by default, a fresh one")
    parser.add_argument("--jobs", type=int, default=1, help="processes for levdes")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the mutants")
    args = parser.parse_args()
    if not (args.source / "crawl").is_file():
        parser.error(f"{args.source} has no built game, a program named crawl")
    mutants = list(Mutator(args.source / "dat" / "des", args.seed).mutants(args.count))
    with tempfile.TemporaryDirectory() as scratch:
        ours = our_errors(mutants, args.keep or Path(scratch, "mutants"), args.source, args.jobs)
        theirs = their_errors(BuiltGame(args.source, Path(scratch, "game")), mutants, ours)
    apart = [mutant for mutant in mutants if (mutant.name in ours) != (mutant.name in theirs)]
    for mutant in apart:
        said = theirs.get(mutant.name)
        verdict = (
            f"only the game, {said}" if said else f"only levdes: {ours[mutant.name]['message']}"
        )
        print(f"{mutant.name} of {mutant.original}, {mutant.slip}\n    {verdict}")
    agreed = len(mutants) - len(apart)
    print(f"seed {args.seed}: {agreed} of {len(mutants)} agree; the game faults {len(theirs)}")
    return int(agreed < _NEEDED * len(mutants))


if __name__ == "__main__":
    sys.exit(main())
