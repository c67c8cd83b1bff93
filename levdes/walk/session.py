"""A walk as a machine that takes one key at a time."""

from dataclasses import replace

from levdes.core.dice import Seed
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.walk.arriving import arrive
from levdes.walk.beginning import entrance, first_floor
from levdes.walk.commands import play_key
from levdes.walk.console import Console
from levdes.walk.dialogue import Dialogue
from levdes.walk.doors import door_left, is_shut
from levdes.walk.preferences import Stand
from levdes.walk.state import Walk


class Session:
    """The same start and the same keys always give the same walk."""

    def __init__(
        self, roller: Roller, name: str, seed: Seed, place: Place, stand: Stand | None = None
    ) -> None:
        """Raises InputError if the map cannot be walked at all."""
        stand = stand or Stand()
        ctx, floor = first_floor(roller, name, seed, place, stand)
        self._dialogue = Dialogue()
        console = Console(self._dialogue.receive)
        self.walk = Walk(roller, ctx, console, floor, seed, replace(stand.options), stand.keys)
        self._dialogue.start(lambda: self._script(name, stand))

    def press(self, key: str) -> None:
        self._dialogue.send(key)

    def close(self) -> None:
        self._dialogue.close()

    def stand(self) -> Stand:
        walk, level = self.walk, self.walk.level
        vaults = (level.vault(level.focus), level.vault_at(walk.position))
        cells = {vault.name: vault.to_roll(walk.position) for vault in vaults if vault}
        return Stand(replace(walk.options), cells, walk.ctx.state.player, walk.keys)

    def _script(self, name: str, stand: Stand) -> None:
        walk = self.walk
        vault = walk.level.vault(name)
        before = vault.to_level(stand.cells[name]) if vault and name in stand.cells else None
        if before and is_shut(walk.feature(before)) and walk.feature(before).walkable:
            walk.level.set_feature(before, door_left(walk.feature(before), "open"))
        kept = before if before and walk.can_stand(before) else None
        arrive(walk, walk.floor, kept or entrance(walk.level, walk.game))
        if before and not kept:
            walk.say("Where you stood has no footing now, so you are back at the entrance.")
        while True:
            play_key(walk, walk.console.key())
