"""Small vaults that several tests walk."""

from tests.walk.walker import corridor, room

PORTAL_PAIR = """
NAME: grotto_entry
DEPTH: D:3
ORIENT: float
MARKER: O = lua:one_way_stair { desc = "A mossy gap", dst = "grotto", dstname = "Grotto", \\
                                floor = "stone_arch" }
KFEAT: O = enter_portal_vault
MAP
xxxxx
@..Ox
xxxxx
ENDMAP

NAME: grotto_inside
TAGS: grotto allow_dup
ORIENT: encompass
KFEAT: < = exit_portal_vault
MAP
xxxxxxx
xA...<x
xxxxxxx
ENDMAP
"""

TRANSPORTERS = room(
    """
    xxxxxxxxx
    x{SPxQ$Rx
    xxxxxxxxx
    """,
    """
    MARKER: P = lua:transp_loc("in")
    MARKER: Q = lua:transp_dest_loc("in")
    MARKER: R = lua:transp_loc("out")
    MARKER: S = lua:transp_dest_loc("out")
    """,
)

OPEN_THE_WALL = """
{{
function callback.open_the_wall(data, triggerable, triggerer, marker, ev)
  for _, spot in ipairs(dgn.find_marker_positions_by_prop("hidden_way", 1)) do
    dgn.terrain_changed(spot.x, spot.y, "floor", false, false)
  end
  crawl.mpr("A slab <w>grinds</w> aside.")
end
}}
"""


def triggered(kind, cells, headers="", target=""):
    """A corridor whose wall `z` opens on an event at `T`."""
    target = target and f', target = "{target}"'
    return OPEN_THE_WALL + corridor(
        cells,
        ': local trigger = TriggerableFunction:new { func = "callback.open_the_wall" }\n'
        f': trigger:add_triggerer(DgnTriggerer:new {{ type = "{kind}"{target} }})\n'
        ': lua_marker("T", trigger)\n'
        "MARKER: z = lua:props_marker { hidden_way = 1 }\n"
        f"KFEAT: z = stone_wall\n{headers}",
    )


PLATE = triggered("pressure_plate", "{T.z$", "KFEAT: T = pressure plate trap")
