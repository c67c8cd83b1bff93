"""Crawl's sixteen colours, and the elemental ones that flicker among them."""

COLOURS = (
    "black",
    "blue",
    "green",
    "cyan",
    "red",
    "magenta",
    "brown",
    "lightgrey",
    "darkgrey",
    "lightblue",
    "lightgreen",
    "lightcyan",
    "lightred",
    "lightmagenta",
    "yellow",
    "white",
)
SPELLINGS = {"lightgray": "lightgrey", "darkgray": "darkgrey"}

_ELEMENTS_BY_SHADE = {
    "blue": "water shimmer_blue waves kraken",
    "green": "tree slime crystal mangrove awoken_forest",
    "cyan": "iron steel mist vortex tornado",
    "red": "fire blood vehumet elemental wu_jian",
    "magenta": "magic mutagenic necro disjunction incarnadine orb_glow pakellas foul_flame",
    "brown": "earth rock decay orcish dwarven liquefied mountain",
    "lightgrey": "air floor stone smoke silver",
    "darkgrey": "dark death unholy dithmenos",
    "lightblue": "ice enchant heal",
    "lightgreen": "poison elven elven_brick",
    "lightcyan": "electricity flash",
    "lightred": "beogh gila",
    "lightmagenta": "warp jewel random disco glitter",
    "yellow": "holy gold candles",
    "white": "bone",
}
ELEMENTS = {name: shade for shade, names in _ELEMENTS_BY_SHADE.items() for name in names.split()}


def plain_colour(name: str, default: str = "lightgrey") -> str:
    """The one of the sixteen that a still picture shows for a colour of any kind."""
    if name in COLOURS:
        return name
    return SPELLINGS.get(name) or ELEMENTS.get(name, default)


def source_colour(constant: str, default: str) -> str:
    """The same for a colour as the game's source names it: `LIGHTRED`, `ETC_FIRE`."""
    colour = plain_colour(constant.lower().removeprefix("etc_").removeprefix("ec_"), default)
    return default if colour == "black" else colour  # black means that it is chosen in play
