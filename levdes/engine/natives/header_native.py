"""What the natives behind headers have in common: specs, source lines and steps."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from levdes.core.origin import NOWHERE, Origin
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.draft import Draft
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.specs.transform_specs import parse_keyed

T = TypeVar("T")

_SHAPING = ("subst", "nsubst", "shuffle", "clear", "subvault")
_OF_ONE_SPEC = ("kfeat", "kmons", "kitem", "kmask", "marker")
_NEVER_EMPTY = (*_OF_ONE_SPEC, "nsubst", "clear")

Action = Callable[[RollContext, Draft, str, Origin], bytes]
"""Carries out one argument of a header, and gives the key that it applied to."""


def header_native(name: str, *, deferrable: bool = True) -> Callable[[Action], Action]:
    """Declares a native that takes specs. A bad spec is reported, and the map goes on."""

    def declare(action: Action) -> Action:
        native(f"dgn.{name}")(header_function(name, action, deferrable))
        return action

    return declare


def header_function(name: str, action: Action, deferrable: bool) -> Callable[..., None]:
    never_empty = name in _NEVER_EMPTY

    def apply(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> None:
        ctx.dice.line = origin.line
        try:
            key = action(ctx, draft, text, origin)
        except SpecError as error:
            ctx.refuse(error, text)
            return
        if ctx.detail.steps:
            draft.record(name, from_bytes(text), key, origin)

    def call(ctx: RollContext, draft: Draft, *texts: str) -> None:
        if not texts:
            raise LuaError(f"{name} needs an argument")
        if not ctx.detail.legend and name not in _SHAPING:
            return
        if len(texts) == 1 and not (
            ctx.detail.steps or ctx.dice.watched or draft.deferred is not None
        ):
            # The same as below, less all that only a record of the roll needs.
            try:
                if never_empty or texts[0].strip():
                    action(ctx, draft, texts[0], NOWHERE)
            except SpecError as error:
                ctx.refuse(error, texts[0])
            return
        waiting = draft.deferred if deferrable else None
        needs_line = ctx.detail.steps or ctx.dice.watched or waiting is not None
        origin = ctx.origin() if needs_line else NOWHERE
        if name in _OF_ONE_SPEC:
            texts = texts[:1]
        for text in texts if never_empty else filter(str.strip, texts):
            if waiting is None:
                apply(ctx, draft, text, origin)
            else:
                later = partial(apply, ctx.with_header(origin), draft, text, origin)
                waiting.append((name, text, later))

    return call


def parse_value(ctx: RollContext, parser: Callable[[str, Game], Parsed[T]], text: str) -> T:
    """Parse what follows the key, with any error placed in the whole text."""
    keyed = parse_keyed(text)
    try:
        return ctx.parse(parser, keyed.value)
    except SpecError as error:
        raise SpecError(error.message, keyed.offset + error.offset, error.rule) from None
