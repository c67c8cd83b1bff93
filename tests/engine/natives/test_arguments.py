"""Whatever a native is given, it answers or raises a Lua error. Anything else is our own fault."""

import os
import random
import traceback
from contextlib import suppress

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import no_game
from levdes.engine.level.builder import preview_level
from levdes.engine.lua.binding import CLASSES, NATIVES, Table
from levdes.engine.lua.chunks import Chunk
from levdes.engine.lua.faults import Halt
from levdes.engine.natives.table import NativeTable
from levdes.engine.runtime.phases import run_function
from levdes.engine.runtime.roll_map import build
from tests.engine.rolling import roller_of, vault

CALLS = int(os.environ.get("LEVDES_FUZZ_CALLS", "2"))
"""For each native, in each setting. Raise it after a change to the natives."""

# No huge count is among them: a native that it keeps busy is the worker's to stop.
NUMBERS = ["0", "1", "2", "-1", "5", "40", "79", "80", "-90", "0.5", "300", "1e300", "0/0", "1/0"]
WORDS = ["''", "'x'", "'.'", "'floor'", "'orc'", "'D'", "'test'", "'9'", r"'\0'", r"'\255\195'"]
OBJECTS = {
    "map": "wrapped_instance",
    "mapgrd": "mapgrd",
    "column": "mapgrd[1]",
    "level_id": "dgn.level_id()",
    "marker": "dgn.marker_at_pos(3, 3)",
    "monster": "dgn.create_monster(4, 4, 'orc')",
    "item": "dgn.items_at(5, 5)[1]",
}
OTHERS = ["nil", "true", "false", "{}", "{1, 'x'}", "{{}}", "print", "function () return 1 end"]
ANYTHING = [*NUMBERS, *WORDS, *OTHERS, *(f"try({code!r})" for code in OBJECTS.values())]
OPTIONS = (
    "x y x1 y1 x2 y2 width height radius thickness fill floor wall find replace onto smear boxy"
    " oblique iterations percent count min max size room_count passable door number wanted check"
    " ngb_min ngb_max connchance cellnum top outside inside veto keep start_x start_y depth"
).split()
SETUP = """
    function try(code) return select(2, pcall(function () return eval[code]() end)) end
    pcall(dgn.register_lua_marker, 3, 3, { a = 1 })
    pcall(dgn.create_item, 5, 5, 'dagger')
"""


def argument(parameter, chance):
    """Most often of the right type, so that the call gets past the first check."""
    kind = parameter.kind
    if chance.random() < 0.1:
        return chance.choice(ANYTHING)
    if CLASSES.get(kind) in OBJECTS:
        return f"try({OBJECTS[CLASSES[kind]]!r})"
    if kind in (int, float):
        return chance.choice(NUMBERS)
    if kind is str:
        return chance.choice(WORDS)
    if kind is Table or chance.random() < 0.3:
        fields = (f"{name} = {chance.choice(ANYTHING)}" for name in chance.sample(OPTIONS, 6))
        return f"{{{', '.join(fields)}}}"
    return chance.choice(chance.choice([NUMBERS, WORDS, ANYTHING]))


def call_of(native, chance):
    fixed, rest = native.parameters
    parameters = fixed + [rest] * chance.randrange(7) if rest else fixed
    arguments = [argument(parameter, chance) for parameter in parameters]
    arguments = arguments[: chance.choice([None, None, None, -1])]
    kind, _, member = native.name.partition(":")
    if not member:
        module, _, name = kind.partition(".")
        return f"{module}['{name}']({', '.join(arguments)})"
    owner, rest = f"try({OBJECTS.get(kind, 'mapgrd')!r})", [*arguments[1:], "nil", "nil"]
    if member == "[]=":
        return f"{owner}[{rest[0]}] = {rest[1]}"
    if member == "[]" or member[0] == ":":
        return f"return {owner}[{rest[0] if member == '[]' else repr(member[1:])}]"
    return f"{owner}:{member}({', '.join(arguments[1:])})"


@pytest.mark.parametrize(("era", "placed"), [("modern", False), ("modern", True), ("0.5", True)])
def test_no_argument_makes_a_native_fail_in_python(era, placed):
    table = NativeTable(no_game(era))
    table.load_all()
    roller = roller_of(vault("ORIENT: float\nDEPTH: D:2\n: local _", "x@xx", "x..x", "xxxx"), era)
    place, faults = roller.game.place("D:2"), {}
    level = preview_level(roller, "test", Seed(1), place) if placed else None
    makers = ", ".join(f"[{code!r}] = function () return {code} end" for code in OBJECTS.values())
    for native in map(table.find, NATIVES):
        chance = random.Random(native.name)
        for _ in range(CALLS):
            call = call_of(native, chance)
            try:
                run(roller, level, f"eval = {{{makers}}} {SETUP} pcall(function () {call} end)")
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                where = f"{os.path.basename(frame.filename)}:{frame.lineno}"
                faults.setdefault((where, type(error)), f"{where} {error!r}: {call}")
    assert not faults, "\n".join(faults.values())


def run(roller, level, code):
    ctx = roller.new_game(Dice(1))
    ctx.state.level = level and level.copy()
    build(ctx, "test")
    ctx.drafts.append(ctx.state.built["test"])
    with suppress(Halt):  # a veto, or one of our limits
        run_function(ctx, ctx.drafts[0], ctx.lua.compile(Chunk("", 1, code)))
