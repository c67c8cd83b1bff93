"""The `feat` natives, which say what sort of thing a feature is."""

from collections.abc import Callable
from typing import Any

from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import native, whole
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.natives.feature_numbers import feature_of
from levdes.engine.runtime.context import RollContext

Test = Callable[[Feature], bool]

_STAIRCASES = ("stair_up", "stair_down", "branch_entry", "branch_exit")
_HATCHES = ("hatch_up", "hatch_down")
_PORTALS = ("portal_entry", "portal_exit")
_WATERS = ("water", "deep_water")


def _kinds(*kinds: str) -> Test:
    return lambda feature: feature.kind in kinds


_TESTS: dict[str, Test] = {
    "is_wall": lambda f: f.name.endswith("_wall"),
    "is_rock": lambda f: f.name.endswith(("rock_wall", "stone_wall")) or f.kind == "statue",
    "is_permarock": lambda f: f.name.endswith("permarock_wall"),
    "is_solid": lambda f: f.solid,
    "is_opaque": lambda f: f.opaque,
    "has_solid_floor": lambda f: not f.solid and f.kind not in ("deep_water", "lava"),
    "is_door": lambda f: f.kind == "door" and f.name != "secret_door",
    "is_closed_door": lambda f: f.kind == "door" and f.solid and f.name != "secret_door",
    "is_secret_door": lambda f: f.name.endswith("secret_door"),
    "is_statue_or_idol": _kinds("statue"),
    "is_stone_stair": _kinds("stair_up", "stair_down"),
    "is_staircase": _kinds(*_STAIRCASES),
    "is_escape_hatch": _kinds(*_HATCHES),
    "is_stair": _kinds(*_STAIRCASES, *_HATCHES, *_PORTALS),
    "is_travelable_stair": _kinds(*_STAIRCASES, *_HATCHES),
    "is_branch_entrance": _kinds("branch_entry"),
    "is_branch_stairs": _kinds("branch_entry", "branch_exit"),
    "is_portal": _kinds(*_PORTALS),
    "is_sealable_portal": _kinds("portal_entry"),
    "is_gate": lambda f: f.kind in _PORTALS or (f.kind in _STAIRCASES and f.glyph == "\\"),
    "is_trap": _kinds("trap"),
    "is_water": _kinds(*_WATERS),
    "is_watery": lambda f: f.kind in _WATERS or f.name == "fountain_blue",
    "is_lava": _kinds("lava"),
    "is_altar": _kinds("altar"),
    "is_player_altar": lambda f: False,  # the walker worships no god
    "is_critical": _kinds(*_STAIRCASES, *_HATCHES, *_PORTALS, "altar", "shop"),
}


def _declare(name: str, test: Test) -> None:
    @native(name)
    def ask(ctx: RollContext, feature_or_x: Any, y: int | None) -> bool:
        if y is None and type(feature_or_x) not in (str, int, float):
            return bool(feature_or_x)  # the game hands back what it was given
        if y is None:
            return test(ctx.game.feature(feature_of(ctx, feature_or_x)))
        return test(ctx.game.feature(level_of(ctx).feature_at(*inner_cell(whole(feature_or_x), y))))


for _name, _test in _TESTS.items():
    _declare(f"feat.{_name}", _test)
_declare("dgn.is_wall", _TESTS["is_wall"])
