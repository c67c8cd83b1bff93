"""What the editor can do. No default is Alt with a letter: terminals and Textual garble those."""

from levdes.settings.action import Action

SOURCE = (
    Action("save", "ctrl+s", "Save", "Write the file."),
    Action("save_as", "f12", "Save as", "Write the text under another name."),
    Action("save_plain", "", "Save as plain UTF-8", "Save in the form that the game can read."),
    Action("open_file", "", "Open", "Open another vault file, or start one."),
    Action("undo", "ctrl+z", "Undo", "Take back the last change."),
    Action("redo", "ctrl+y", "Redo", "Make the change again."),
    Action("copy", "ctrl+c", "Copy", "Copy the selection, line or block, over SSH too."),
    Action("cut", "ctrl+x", "Cut", "Copy it and take it out."),
    Action("paste", "ctrl+v", "Paste", "Put in what was last copied here."),
    Action("select_all", "ctrl+a", "Select all", "Select the whole text, or the whole drawing."),
    Action("find", "ctrl+f", "Find", "Look for text as you type it."),
    Action("find_next", "f3", "Find next", "Go to the next match."),
    Action("replace", "ctrl+backslash", "Replace", "Replace matches, one by one or all at once."),
    Action("go_to_line", "ctrl+g", "Go to line", "Go to a line, or to line:column."),
    Action("new_map", "ctrl+n", "New map", "Add a map from a template."),
    Action("draw", "ctrl+d", "Draw", "Draw on this map's glyphs, or go back to the text."),
    Action("reference", "f2", "Syntax", "Search the syntax reference."),
    Action("own_editor", "ctrl+e", "Own editor", "Edit at this line in $VISUAL or $EDITOR."),
)

TYPING = (
    Action("complete", "tab", "Complete", "Take the first suggestion, then the next."),
    Action("complete_back", "shift+tab", "Complete backwards", "Take the suggestion before."),
    Action("completions", "ctrl+@", "Completions", "Search all that could be typed here."),
    Action("toggle_comment", "ctrl+underscore", "Comment", "Comment lines out, or back in."),
)

DRAWING = (
    Action("next_tool", "tab", "Next tool", "Choose the next drawing tool."),
    Action("previous_tool", "shift+tab", "Previous tool", "Choose the drawing tool before."),
    Action("use_pen", "", "Pen", "Type over the map."),
    Action("use_line", "", "Line", "Stretch a line, then type its glyph."),
    Action("use_box", "", "Box", "Stretch a hollow rectangle, then type its glyph."),
    Action("use_block", "", "Block", "Stretch a solid rectangle, then type its glyph."),
    Action("use_fill", "", "Flood fill", "Type a glyph for the area under the cursor."),
    Action("corner", "enter", "Corner", "Pin a shape's corner. With the pen, start the next row."),
    Action("mirror", "ctrl+k", "Mirror", "Repeat each stroke left-right, top-bottom or both."),
    Action("insert_row", "alt+down", "Insert row", "Double this row."),
    Action("delete_row", "alt+up", "Delete row", "Take this row out."),
    Action("insert_column", "alt+right", "Insert column", "Double this column."),
    Action("delete_column", "alt+left", "Delete column", "Take this column out."),
    Action("stop_drawing", "escape", "Stop drawing", "Drop the shape; then go back to the text."),
)

ON_A_SELECTION = {"copy", "cut", "paste", "select_all"}
VAULTS_ONLY = {
    "open_file",
    "new_map",
    "draw",
    "reference",
    "complete",
    "complete_back",
    "completions",
}
