from pathlib import Path
from textwrap import dedent

from levdes.core.dice import Dice, Seed
from levdes.engine.checks.checker import check_map
from levdes.engine.checks.settings import Settings
from levdes.engine.game.finder import no_game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import parse
from tests.engine.rolling import loaded

FIXTURES = Path(__file__).parent / "fixtures"
QUICK = Settings(thorough=False)


def roller_of(text, era="modern"):
    return Roller(parse(dedent(text), "test.des"), loaded(no_game(era)))


def vault(headers, rows="x@x/x.x/xxx", depth="D:2-5", name="test"):
    lines = [f"NAME: {name}", f"DEPTH: {depth}", *dedent(headers).strip().splitlines()]
    return "\n".join([*lines, "MAP", *rows.split("/"), "ENDMAP", ""])


def check(text, settings=QUICK):
    return check_map(roller_of(text), "test", settings)


def only(report):
    assert len(report.findings) == 1, report.findings
    return report.findings[0]


def replay(text, finding):
    roller = roller_of(text)
    return roller.roll(
        finding.map, Dice(Seed.parse(finding.seed)), roller.game.place(finding.place)
    )
