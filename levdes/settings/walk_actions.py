"""The keys of walk mode as actions, so that config.toml can change them like any other."""

from collections.abc import Iterable

from levdes.settings.action import Action, ActionGroup
from levdes.settings.key_names import key_that_types
from levdes.walk import keys


def _actions(bindings: Iterable[keys.Binding]) -> tuple[Action, ...]:
    def names(binding: keys.Binding) -> str:
        return ",".join(key_that_types(k) if len(k) == 1 else k for k in binding.keys.split())

    return tuple(Action(b.action, names(b), b.title, f"{b.help}.", b.gives_way) for b in bindings)


def walk_sections(within: ActionGroup) -> tuple[ActionGroup, ...]:
    shared = tuple(binding.action for binding in keys.SHARED)
    moving = ActionGroup(
        "Moving the @ or the cursor of a walk", _actions(keys.MOVING), within, shared
    )
    return (
        moving,
        ActionGroup("Walking", _actions(keys.WALKING), moving),
        ActionGroup("With the cursor of a walk", _actions(keys.LOOKING), moving),
    )
