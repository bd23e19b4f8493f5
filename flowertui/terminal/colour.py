"""These functions mix colours, written `#rrggbb`, and fit them to what a terminal can show."""

import colorsys
from enum import IntEnum
from functools import lru_cache

_Rgb = tuple[int, int, int]
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of red, green and blue among the 256 colours
# The angle on the colour wheel at which each hue ends.
_HUES = {"red": 20, "yellow": 75, "green": 160, "cyan": 200, "blue": 255, "magenta": 345}
READABLE = 4.5  # the contrast ratio that WCAG asks of text


class Depth(IntEnum):
    """A depth is the number of colours that a terminal can show."""

    NONE = 0
    BASIC = 16
    INDEXED = 256
    FULL = 1 << 24


def contrast(one: str, other: str) -> float:
    """Return the WCAG contrast ratio of two colours, from 1 to 21."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=512)
def legible(colour: str, background: str, depth: Depth, ratio: float = READABLE) -> str:
    """Return `colour` at `depth`, moved towards black or white until it has enough contrast."""
    is_lighter = _luminance(colour) > _luminance(background)
    near, far = ("#ffffff", "#000000") if is_lighter else ("#000000", "#ffffff")
    pole = near if contrast(near, background) >= ratio else far
    for step in range(21):
        if contrast(shown := reduce(mix(colour, pole, step / 20), depth), background) >= ratio:
            break
    return shown


def mix(colour: str, other: str, share: float) -> str:
    """Return the colour that lies `share` of the way from `colour` to `other`."""
    pairs = zip(_rgb(colour), _rgb(other), strict=True)
    return _hex(*(round(part + (goal - part) * share) for part, goal in pairs))


def reduce(colour: str, depth: Depth) -> str:
    """Return the nearest of the 256 colours at that depth, and `colour` itself at any other."""
    return _nearest_indexed(colour)[1] if depth is Depth.INDEXED else colour


def index_of(colour: str) -> int | None:
    """Return the colour's number if it is one of the 256. A number takes fewer bytes to send."""
    index, exact = _nearest_indexed(colour)
    return index if exact == colour else None


def nearest_basic(colour: str) -> str:
    """Return the name of the terminal's bright colour that is nearest in hue."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*_rgb(colour))
    name = next((name for name, end in _HUES.items() if hue * 360 < end), "red")
    return "bright_" + ("white" if saturation < 0.2 else name)


@lru_cache(maxsize=512)
def _nearest_indexed(colour: str) -> tuple[int, str]:
    rgb = _rgb(colour)
    r, g, b = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in rgb)
    step = min(23, max(0, round((sum(rgb) / 3 - 8) / 10)))
    choices = {
        16 + 36 * r + 6 * g + b: (_CUBE[r], _CUBE[g], _CUBE[b]),
        232 + step: (8 + 10 * step,) * 3,
    }
    index = min(
        choices, key=lambda n: sum(abs(x - y) for x, y in zip(choices[n], rgb, strict=True))
    )
    return index, _hex(*choices[index])


def _rgb(colour: str) -> _Rgb:
    r, g, b = bytes.fromhex(colour[1:])
    return r, g, b


def _hex(*parts: int) -> str:
    return "#" + bytes(parts).hex()


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in _rgb(colour))
    r, g, b = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)
