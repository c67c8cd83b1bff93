"""The part of the 80x70 grid that the builder uses. The upper levels of the hells are smaller."""

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.state.level import HEIGHT, WIDTH


def builder_size(game: Game, place: Place) -> tuple[int, int]:
    """What `dgn.builder_bounds` answers."""
    branch = game.branches[place.branch]
    small = (
        game.builder_traits.small_hells and branch.parent == "Hell" and place.depth < branch.levels
    )
    return (WIDTH // 2, HEIGHT // 2) if small else (WIDTH, HEIGHT)


def vault_bounds(game: Game, place: Place) -> tuple[int, int, int, int]:
    """The left, top, right and bottom cells that any map but a level's first may cover."""
    width, height = builder_size(game, place)
    # The game counts both ends in, so a small level takes a map that is one cell larger.
    right, bottom = min((WIDTH + width) // 2, WIDTH - 1), min((HEIGHT + height) // 2, HEIGHT - 1)
    return (WIDTH - width) // 2, (HEIGHT - height) // 2, right, bottom
