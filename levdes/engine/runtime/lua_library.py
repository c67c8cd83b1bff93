"""Finds the Lua library: the game's own, or levdes's stand-in for it."""

from functools import lru_cache
from pathlib import Path, PurePosixPath

from levdes.engine.game.game import Game
from levdes.engine.lua.faults import LuaError

HERE = Path(__file__).parent
_BUILTIN = HERE / "builtin"
_BOOT_ORDER = ("util", "iter", "init", "dungeon", "luamark", "mapinit")


def boot_files(game: Game) -> list[str]:
    if not game.dat:
        return ["builtin/init.lua"]
    paths = (f"{game.era.library}/{name}.lua" for name in _BOOT_ORDER)
    return [path for path in paths if (game.dat / path).is_file()]


def library_files(game: Game) -> list[Path]:
    return sorted((game.dat / game.era.library if game.dat else _BUILTIN).rglob("*.lua"))


@lru_cache(maxsize=8)
def _resolved(folder: Path) -> Path:
    return folder.resolve()


def read_library(game: Game, name: str) -> str | None:
    """The code that `require` asks for. None if that takes a game folder, and there is none."""
    parts = PurePosixPath(name.replace("\\", "/"))
    if parts.is_absolute() or ".." in parts.parts or ":" in name or parts.suffix != ".lua":
        raise LuaError(f"Lua may load only .lua files inside the game's dat folder, not '{name}'")
    if not game.dat:
        own = _BUILTIN / parts.name
        return own.read_text("latin-1") if own.is_file() else None
    try:
        path = (game.dat / parts).resolve()
        # The library's folder may itself be a link, but no file may lead out of it.
        roots = _resolved(game.dat), _resolved(game.dat / game.era.library)
        if not any(path.is_relative_to(root) for root in roots):
            raise LuaError(f"'{name}' leads outside the game's dat folder")
        return game.library.read(path).decode("latin-1").replace("\r\n", "\n")
    except (OSError, ValueError, RuntimeError):
        raise LuaError(f"the game has no Lua file '{name}'") from None
