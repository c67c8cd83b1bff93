"""In the worker: finds the file, maps and place that a command line names."""

import argparse

from levdes.core.errors import InputError, did_you_mean
from levdes.core.findings import Finding
from levdes.core.printable import printable
from levdes.engine.game.finder import config_fault
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.service.workspace import roller_of


def open_vaults(args: argparse.Namespace) -> tuple[Roller, Place | None]:
    roller = roller_of(args.source, args.path, args.game, args.era)
    if not roller.file.maps:
        cause = next(iter(roller.file.findings), None)
        if cause:
            raise InputError(located(cause) + (f". {cause.fix}" if cause.fix else ""))
        raise InputError(f"{args.path} has no maps; a map starts with a NAME: line")
    return roller, roller.game.place(args.place) if args.place else None


def known_map(roller: Roller, name: str) -> str:
    if not roller.file.find(name):
        names = [source.name for source in roller.file.maps]
        advice = did_you_mean(name, names) or f"; its first is '{names[0]}'"
        raise InputError(f"{roller.file.path} has no map named '{name}'{advice}")
    return name


def located(finding: Finding) -> str:
    return printable(f"{finding.file}:{finding.line}: {finding.message}")


def caveats(roller: Roller, names: list[str]) -> list[str]:
    """What the game would refuse in the text of these maps, although levdes can roll them."""
    faults = [
        f"note: {located(finding)}"
        for finding in roller.file.findings
        if finding.severity == "error" and (finding.map is None or finding.map in names)
    ]
    fault = config_fault()
    return [f"note: config.toml: {printable(fault)}", *faults] if fault else faults


def approximation(roller: Roller, lacking: list[str]) -> str:
    advice = "" if roller.game.dat else "; --game DIR may supply it"
    return printable(f"approximate: levdes lacks {', '.join(lacking)}{advice}")
