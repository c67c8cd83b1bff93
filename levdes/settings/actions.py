"""The one list of actions. Bindings, the key bar, the palette, the help and docs/keys.md use it."""

from levdes.settings import editor_actions
from levdes.settings.action import Action, ActionGroup
from levdes.settings.walk_actions import walk_sections

EVERYWHERE = ActionGroup(
    "Everywhere",
    (
        Action("help", "f1", "Help", "List every action with its keys."),
        Action("palette", "ctrl+p", "Palette", "Find an action by name and run it."),
        Action("choose_theme", "", "Theme", "Try another theme."),
        Action(
            "unicode_glyphs",
            "shift+f4",
            "Unicode",
            "Draw maps in Unicode glyphs, or in ASCII.",
            gives_way=True,
        ),
        Action("quit", "ctrl+q", "Quit", "Leave, asking first about unsaved text."),
    ),
)

PANES = ActionGroup(
    "Either pane",
    (
        Action("reroll", "ctrl+r", "Reroll", "Roll again with a new seed."),
        Action("other_pane", "f6", "Other pane", "Move between the source and the preview."),
        Action("zoom", "ctrl+l", "Full screen", "Give this pane the whole screen, or undo that."),
        Action("problems", "f7", "Problems", "Go to the list of problems, or back."),
    ),
    within=EVERYWHERE,
)

VAULTS = ActionGroup(
    "Either pane, in a vault file",
    (
        Action("walk", "ctrl+t", "Walk", "Walk the roll on show, and come back."),
        Action("maps", "ctrl+o", "Maps", "Find a map by name or tag."),
        Action("previous_map", "ctrl+pageup", "Previous map", "Go to the map above."),
        Action("next_map", "ctrl+pagedown", "Next map", "Go to the map below."),
        Action("next_view", "f4", "View", "Show the game view, the glyphs or a whole level."),
        Action("gallery", "f5", "Gallery", "See many rolls at once, and pick one."),
        Action(
            "compare",
            "shift+f5",
            "Compare",
            "Say what changed since the last save or commit.",
            gives_way=True,
        ),
        Action("heat_map", "f8", "Heat map", "Shade cells by walls, monsters, XP or loot."),
        Action("next_problem", "f9", "Problem", "Show the next problem and its roll."),
        Action(
            "quick_fix",
            "shift+f9",
            "Fix",
            "Mend or silence the problem on this line.",
            gives_way=True,
        ),
    ),
    within=PANES,
)

SOURCE = ActionGroup("Editing", editor_actions.SOURCE, within=VAULTS)
TYPING = ActionGroup("While typing", editor_actions.TYPING, within=SOURCE)
DRAWING = ActionGroup("While drawing", editor_actions.DRAWING, within=SOURCE)

PREVIEW = ActionGroup(
    "In the preview",
    (
        Action("cell_left", "left,h", "Cell to the left", "Move the cursor; the source follows."),
        Action("cell_down", "down,j", "Cell below", "Move the cursor down."),
        Action("cell_up", "up,k", "Cell above", "Move the cursor up."),
        Action("cell_right", "right,l", "Cell to the right", "Move the cursor right."),
        Action("cell_up_left", "y", "Cell up and left", "Move the cursor diagonally."),
        Action("cell_up_right", "u", "Cell up and right", "Move the cursor diagonally."),
        Action("cell_down_left", "b", "Cell down and left", "Move the cursor diagonally."),
        Action("cell_down_right", "n", "Cell down and right", "Move the cursor diagonally."),
        Action("cell_page_up", "pageup", "Page up", "Move the cursor a pane's height up."),
        Action("cell_page_down", "pagedown", "Page down", "Move the cursor a pane's height down."),
        Action("cell_row_start", "home", "Start of row", "Move the cursor to the left edge."),
        Action("cell_row_end", "end", "End of row", "Move the cursor to the right edge."),
        Action("next_thing", "tab", "Next thing", "Jump to the next monster, item or feature."),
        Action("edit_cell", "enter", "Edit cell", "Go to this cell's glyph in the source."),
        Action("why", "w", "Why", "List the steps that made this cell, and go to one's line."),
        Action("earlier_seed", "left_square_bracket", "Earlier seed", "Step back through rolls."),
        Action("later_seed", "right_square_bracket", "Later seed", "Step forward, or reroll."),
        Action("set_seed", "s", "Seed", "Type a seed, such as one that check printed."),
        Action("set_place", "p", "Place", "Choose the branch and depth to roll at."),
        Action("assume", "a", "Assume", "Answer what the map asks about its game.", gives_way=True),
        Action("earlier_step", "comma", "Earlier step", "Show the map one transform earlier."),
        Action("later_step", "full_stop", "Later step", "Show the map one transform later."),
        Action("turn", "o", "Orientation", "Show the next rotation or mirror image."),
        Action(
            "overview",
            "z",
            "Overview",
            "Show a big level shrunk, or a part at full size.",
            gives_way=True,
        ),
        Action("legend", "i", "Legend", "List this roll's glyphs, and the means over many rolls."),
        Action(
            "threat",
            "x",
            "XP",
            "Show XP, the worst monster and loot, beside like maps.",
            gives_way=True,
        ),
        Action(
            "random_glyphs",
            "0",
            "Random monsters",
            "Show them as 0, 9 and 8, or as drawn.",
            gives_way=True,
        ),
        Action("copy_roll", "c", "Copy roll", "Copy the picture as text, over SSH too."),
        Action(
            "save_png",
            "t",
            "Tiles",
            "Write the roll as a PNG file, in the game's tiles.",
            gives_way=True,
        ),
        Action(
            "plain_preview", "escape,q", "Back", "Go back to the plain roll, then to the source."
        ),
    ),
    within=SOURCE,
)

GALLERY = ActionGroup(
    "In the gallery",
    (
        Action("roll_left", "left,h", "Roll to the left", "Choose the roll to the left."),
        Action("roll_below", "down,j", "Roll below", "Choose the roll below."),
        Action("roll_above", "up,k", "Roll above", "Choose the roll above."),
        Action("roll_right", "right,l", "Roll to the right", "Choose the roll to the right."),
        Action("pick_roll", "enter", "Use this roll", "Go back to the panes with this seed."),
        Action("later_rolls", "space,pagedown,ctrl+r", "More", "Show the next seeds."),
        Action("earlier_rolls", "pageup", "Earlier", "Show the seeds before these."),
        Action("close_gallery", "escape,q,f5", "Back", "Go back, keeping the seed."),
    ),
    within=EVERYWHERE,
)

THREAT = ActionGroup(
    "In the threat panel",
    (
        Action(
            "show_worst", "w", "Worst", "Show a roll that has the worst monster.", gives_way=True
        ),
        Action(
            "go_to_peer", "enter", "Peers", "List the nearest peers, and go to one.", gives_way=True
        ),
        Action("threat_down", "j", "Down", "Scroll down.", gives_way=True),
        Action("threat_up", "k", "Up", "Scroll up.", gives_way=True),
        Action("close_threat", "escape,q,x", "Back", "Close the panel.", gives_way=True),
    ),
    within=EVERYWHERE,
)

WALK = walk_sections(within=EVERYWHERE)

SECTIONS = (EVERYWHERE, PANES, VAULTS, SOURCE, TYPING, DRAWING, PREVIEW, GALLERY, THREAT, *WALK)

ACTIONS = {action.id: action for section in SECTIONS for action in section.actions}
