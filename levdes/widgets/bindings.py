"""Turns the list of actions into Textual's bindings."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType

from levdes.settings.action import Action

NO_KEY = "unbound"
"""Textual can remap only what has a key, so an action with none gets one that is never sent."""


def bindings(
    actions: Iterable[Action], *, priority: bool = False, through: str = ""
) -> list[BindingType]:
    """For a widget's BINDINGS. With `priority` the keys win over those of the focused widget.

    `through` names one action that takes them all, with the id as its argument.
    """
    return [
        Binding(
            action.keys or f"{NO_KEY}-{action.id}",
            f"{through}('{action.id}')" if through else action.id,
            action.title,
            id=action.id,
            priority=priority,
        )
        for action in actions
    ]
