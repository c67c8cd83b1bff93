"""The long texts of walk mode: help, a cell in full, the verdict, the log, the builder's report."""

from collections.abc import Iterable, Iterator

from levdes.engine.state.level import BOARD
from levdes.engine.state.visit import located
from levdes.preview.notes import Note
from levdes.preview.walk.cells import cell_notes
from levdes.preview.walk.panel import need_in_words
from levdes.preview.walk.view import Page
from levdes.walk import wizard
from levdes.walk.console import Topic
from levdes.walk.descriptions import terrain_name
from levdes.walk.keys import LOOKING, MOVING, RUNS, SHARED, STEPS, WALKING, Binding, Keys
from levdes.walk.reachability import REACHED, Verdict
from levdes.walk.state import Walk

_LATEST_MESSAGES = 200

_Table = tuple[str, list[tuple[str, str]]]
"""A title, and keys with what they do."""


def page(topic: Topic, walk: Walk, verdict: Verdict) -> Page:
    match topic:
        case "keys":
            return Page("Walk mode", _help(*_key_tables(walk.keys), _wizard_table()))
        case "wizard":
            return Page("Wizard commands", _help(_wizard_table()))
        case "cell":
            cell = walk.console.cursor or walk.position
            return Page("This cell", list(cell_notes(walk, verdict, cell)))
        case "verdict":
            return Page(f"From the @, {walk.options.gait}", list(_goals(walk, verdict)))
        case "log":
            lines = list(walk.console.log)[: -_LATEST_MESSAGES - 1 : -1]
            return Page("Messages, the latest first", [[line] for line in lines])
        case "level":
            return Page(walk.floor.title, list(_building(walk)))


def _key_tables(keys: Keys) -> list[_Table]:
    def rows(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
        return [(" ".join(keys.of(each.action)), each.help) for each in bindings]

    if keys.changed.keys().isdisjoint((*STEPS, *RUNS)):
        moving = [
            ("hjklyubn", "Step; so do the arrows and the numpad"),
            ("HJKLYUBN", "Run, or move the cursor seven cells; so does shift with an arrow"),
        ]
    else:
        moving = rows(MOVING)
    return [
        ("Walking", [*moving, *rows(WALKING), *rows(SHARED)]),
        ("With the cursor", rows(LOOKING)),
    ]


def _wizard_table() -> _Table:
    return "Wizard commands", [(each.label, each.help) for each in wizard.COMMANDS]


def _help(*tables: _Table) -> list[Note]:
    lines: list[Note] = []
    for title, rows in tables:
        lines.append([(title, "heading")])
        lines += [[(f" {keys:<10} ", "key"), (help, "text")] for keys, help in rows]
        lines.append([])
    return lines[:-1]


def _goals(walk: Walk, verdict: Verdict) -> Iterator[Note]:
    level = walk.level
    if not verdict.goals:
        yield [("This level has no stairs, portals, altars, shops or loot.", "text")]
    for title, cells in verdict.goals.items():
        yield [(title, "heading")]
        for cell in sorted(BOARD.cells(cells), key=lambda c: verdict.need_at(c) == REACHED):
            need, vault = verdict.need_at(cell), level.vault_at(cell)
            loot = [item.spec.label for item in level.items[cell]] if title == "loot" else []
            x, y = vault.to_roll(cell) if vault else cell
            yield [
                (f" {need_in_words(need):<17}", "success" if need == REACHED else "warning"),
                (", ".join(loot) or terrain_name(walk, cell), "text"),
                (f"  {x},{y} of {vault.name if vault else 'the level'}", "muted"),
            ]


def _building(walk: Walk) -> Iterator[Note]:
    level = walk.level
    yield [("Layout: ", "heading"), (level.layout or "none", "text")]
    for vault in level.vaults:
        spot = f"  {vault.role}, at {vault.left},{vault.top}, {vault.orientation}"
        yield [(vault.name, "heading"), (spot, "text")]
    if level.veto:
        yield [("The game would veto this level: ", "warning"), (level.veto, "text")]
    yield from ([("A try was thrown away: ", "muted"), (veto, "text")] for veto in level.vetoes)
    yield from ([(note, "text")] for note in level.notes)
    for problem in level.problems:
        yield [(located(problem), problem.severity)]
    if level.approximate:
        yield [("Approximate: ", "warning"), (", ".join(level.approximate), "text")]
