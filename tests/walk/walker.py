"""Drives a walk by its keys, with no screen and no worker."""

from textwrap import dedent

from levdes.core.dice import Seed
from levdes.engine.game.finder import find_game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import parse
from levdes.preview.walk.host import view_of
from levdes.walk.preferences import Stand, WalkOptions
from levdes.walk.session import Session
from tests.engine.rolling import loaded

_NAMED = ("enter", "escape", "tab", "up", "down", "left", "right", "home", "end", "backspace")


def room(rows, headers="", name="room"):
    """A whole-level map. The @ starts on its `{`."""
    top = f"NAME: {name}\nORIENT: encompass\nPLACE: D:2\nTAGS: no_rotate no_hmirror no_vmirror"
    return f"{top}\n{dedent(headers)}\nMAP\n{dedent(rows).strip()}\nENDMAP\n"


def corridor(cells, headers=""):
    wall = "x" * (len(cells) + 2)
    return room(f"{wall}\nx{cells}x\n{wall}", headers)


def keys_of(parts):
    """Named keys stay whole, and any other text is typed."""
    whole = (*_NAMED, "pageup", "pagedown", "f11")
    return [
        key
        for part in parts
        for key in ([part] if part in whole or part.startswith(("ctrl+", "shift+")) else part)
    ]


def flat(notes):
    return "\n".join("".join(text for text, _ in note) for note in notes)


class Walker:
    def __init__(
        self, text, name=None, *, seed="1", place=None, game="none", era=None, stand=None, **options
    ):
        file = parse(text, "test.des")
        self.roller = Roller(file, loaded(find_game(None, file.text, game=game, era=era)))
        self.name = name or file.maps[0].name
        place = self.roller.game.place(place) if place else self.roller.places(self.name)[0]
        stand = stand or Stand(WalkOptions(**options))
        self.session = Session(self.roller, self.name, Seed.parse(seed), place, stand)
        self.walk = self.session.walk

    def press(self, *parts):
        for key in keys_of(parts):
            self.session.press(key)
        return self

    @property
    def vault(self):
        level = self.walk.level
        return level.vault(level.focus) or level.vaults[0]

    @property
    def at(self):
        """The @'s cell, in the map as written."""
        return self.vault.to_roll(self.walk.position)

    def feature(self, cell=None):
        return self.walk.level.feature_at(*self.vault.to_level(cell or self.at))

    def look(self, cell):
        return self.view.picture.at(self.vault.to_level(cell))

    @property
    def view(self):
        return view_of(self.session)

    @property
    def log(self):
        return "\n".join(line.text for line in self.walk.console.log)

    @property
    def last(self):
        return self.walk.console.log[-1].text

    @property
    def panel(self):
        return " ".join(flat(self.view.panel).split())

    @property
    def place(self):
        return str(self.walk.level.place)
