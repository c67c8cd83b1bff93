"""The actions for a dungeon description. They share their ids and keys with those for vaults."""

from dataclasses import replace

from levdes.settings.action import ActionGroup
from levdes.settings.actions import ACTIONS, EVERYWHERE, PANES, SOURCE, TYPING
from levdes.settings.editor_actions import VAULTS_ONLY


def _section(title: str, **words: tuple[str, str]) -> ActionGroup:
    actions = (replace(ACTIONS[name], title=t, help=h) for name, (t, h) in words.items())
    return ActionGroup(title, tuple(actions))


def _for_any_text(section: ActionGroup) -> ActionGroup:
    return replace(section, actions=tuple(a for a in section.actions if a.id not in VAULTS_ONLY))


DUNGEONS = _section(
    "Either pane, in a dungeon description",
    next_view=("View", "Show one game's tree, or the odds over many."),
    next_problem=("Next problem", "Go to the next problem, and show a game that has it."),
)

PICTURE = _section(
    "In the picture",
    cell_down=("Row below", "Move down; the source follows."),
    cell_up=("Row above", "Move up."),
    cell_left=("Scroll left", "Scroll left."),
    cell_right=("Scroll right", "Scroll right, to the ends of long rows."),
    cell_page_up=("Page up", "Move a pane's height up."),
    cell_page_down=("Page down", "Move a pane's height down."),
    edit_cell=("Edit row", "Go to this row's statement."),
    earlier_seed=("Earlier seed", "Take one from the seed."),
    later_seed=("Later seed", "Add one to the seed."),
    set_seed=("Seed", "Type a seed, such as one that check printed."),
    copy_roll=("Copy picture", "Copy the picture as text, over SSH too."),
    plain_preview=("Back", "Go back to the source."),
)

SECTIONS = (EVERYWHERE, PANES, DUNGEONS, _for_any_text(SOURCE), _for_any_text(TYPING), PICTURE)
