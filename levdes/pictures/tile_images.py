"""Makes each tile's picture from the files of the user's checkout, as its lists prescribe."""

import colorsys
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from levdes.engine.tiles.tile_sheet import Blank, Combine, Load, Recipe, Recolouring, Rgba, Step

_LONGEST_SIDE = 256
_CLEAR: Rgba = (0, 0, 0, 0)
_BLACK: Rgba = (0, 0, 0, 255)
_BACKDROP: Rgba = (71, 108, 108, 255)
"""Old art has this colour where it means to be clear."""


class _Unreadable(Exception):
    pass


class TileImages:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: dict[Recipe, Image.Image | None] = {}
        self.problems: list[str] = []
        """The files that could not be read, each with the cause."""

    def image(self, recipe: Recipe) -> Image.Image | None:
        if recipe not in self._made:
            try:
                self._made[recipe] = self._make(recipe) if recipe else None
            except _Unreadable as problem:
                self._made[recipe] = None
                self.problems.append(str(problem))
        return self._made[recipe]

    def _make(self, recipe: Recipe) -> Image.Image:
        image = Image.new("RGBA", (1, 1))
        for step in recipe:
            image = self._apply(step, image)
        return image

    def _apply(self, step: Step, image: Image.Image) -> Image.Image:
        match step:
            case Load():
                return self._load(step.paths)
            case Blank():
                return Image.new("RGBA", step, _BLACK)
            case Recolouring():
                return _mapped(image, {c: recoloured(c, step) for c in _colours(image)})
            case Combine():
                return _combined(image, step.how, self._make(step.other).crop((0, 0, *image.size)))
            case "outline":
                return _outlined(image)
            case "mirror":
                return ImageOps.mirror(image)
        return _lying(image)

    def _load(self, paths: tuple[str, ...]) -> Image.Image:
        inside = [path for path in paths if not Path(path).anchor and ".." not in path]
        files = (self._folder / f"{path}{end}" for end in (".png", "") for path in inside)
        try:
            file = next(filter(Path.is_file, files), None)
            if not file:
                raise _Unreadable(f"rltiles/{paths[0]}.png is missing")
            with Image.open(file, formats=["PNG"]) as opened:
                if max(opened.size) > _LONGEST_SIDE:
                    raise _Unreadable(f"rltiles/{paths[0]}.png is over {_LONGEST_SIDE} pixels")
                image = opened.convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise _Unreadable(f"rltiles/{paths[0]}.png is no readable PNG file") from error
        return _mapped(image, {_BACKDROP: _CLEAR}) if _BACKDROP in _colours(image) else image


def recoloured(original: Rgba, change: Recolouring) -> Rgba:
    hue = _hue(original)
    *rgb, alpha = dict(change.palette).get(original, original)
    for new in (new for old, new in change.hues if old == hue):
        _, saturation, value = colorsys.rgb_to_hsv(*rgb)
        rgb = list(map(round, colorsys.hsv_to_rgb(new % 360 / 360, saturation, value)))
    if hue in change.greyed:
        rgb = [max(rgb)] * 3
    for points in (points for old, points in change.lightness if old == hue):
        shade, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in rgb))
        light = min(max(light + points / 100, 0), 1)
        rgb = [round(part * 255) for part in colorsys.hls_to_rgb(shade, light, saturation)]
    return rgb[0], rgb[1], rgb[2], min(alpha * (change.opacity or 255) // 255, 255)


def _hue(colour: Rgba) -> int:
    """In whole degrees. The lists match hues exactly, so it is rounded as the game rounds it:
    towards the hue of the strongest of red, green and blue."""
    rgb = colour[:3]
    spread, strongest = max(rgb) - min(rgb), rgb.index(max(rgb))
    if not spread:
        return 0
    lean = rgb[(strongest + 1) % 3] - rgb[(strongest + 2) % 3]
    return (120 * strongest + int(60 * lean / spread)) % 360


def _pixels(image: Image.Image) -> list[Rgba]:
    data = image.tobytes()
    return list(zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True))


def _colours(image: Image.Image) -> set[Rgba]:
    return set(_pixels(image))


def _mapped(image: Image.Image, colours: dict[Rgba, Rgba]) -> Image.Image:
    mapped = Image.new("RGBA", image.size)
    mapped.putdata([colours.get(pixel, pixel) for pixel in _pixels(image)])
    return mapped


def _combined(image: Image.Image, how: str, other: Image.Image) -> Image.Image:
    if how == "over":
        return Image.alpha_composite(image, other)
    if how == "under":
        return Image.alpha_composite(other, image)
    textured = Image.composite(other, image, _not_black(image))
    textured.putalpha(image.getchannel("A"))
    return textured


def _not_black(image: Image.Image) -> Image.Image:
    red, green, blue, _ = image.split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([0] + [255] * 255)


def _outlined(image: Image.Image) -> Image.Image:
    """A black line around whatever is neither clear nor black already."""
    body = ImageChops.darker(_not_black(image), image.getchannel("A").point([0] + [255] * 255))
    around = Image.new("L", image.size)
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        around.paste(255, shift, body)
    outlined = image.copy()
    outlined.paste(_BLACK, mask=ImageChops.subtract(around, body))
    return outlined


def _lying(image: Image.Image) -> Image.Image:
    """A corpse is its monster, flattened. The game also cuts it in two."""
    flat = Image.new("RGBA", image.size)
    flat.paste(image.resize((image.width, image.height // 2 or 1)), (0, image.height // 3))
    return flat
