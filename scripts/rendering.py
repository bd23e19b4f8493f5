"""Draws a terminal's screen as an image.

Blocks and box lines are drawn as shapes, as good terminals draw them, because a font's glyphs do
not fill their cells exactly and would leave seams. Their Unicode names say what shape they have.
"""

import unicodedata
from functools import cache

import pyte
from PIL import Image, ImageColor, ImageDraw, ImageFont

CELL_WIDTH_PIXELS = 12
CELL_HEIGHT_PIXELS = 24
FONT_PIXELS = 20
BASELINE_PIXELS = 19
UNDERLINE_PIXELS = 22
OVERSAMPLING = 4  # curves and diagonals are drawn larger and shrunk, which smooths them

_NAMES = "black red green brown blue magenta cyan white".split()  # noqa: SIM905
_XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5".split()  # noqa: SIM905
_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff".split()  # noqa: SIM905
_COLOURS = dict(zip(_NAMES, _XTERM, strict=True))
_COLOURS |= {f"bright{name}": code for name, code in zip(_NAMES, _BRIGHT, strict=True)}
_COLOURS["bfightmagenta"] = _COLOURS["brightmagenta"]  # pyte's spelling, for the background

_EIGHTHS = {
    "ONE EIGHTH": 1,
    "ONE QUARTER": 2,
    "THREE EIGHTHS": 3,
    "HALF": 4,
    "FIVE EIGHTHS": 5,
    "THREE QUARTERS": 6,
    "SEVEN EIGHTHS": 7,
}
_QUADRANTS = {
    "UPPER LEFT": (0, 0, 4, 4),
    "UPPER RIGHT": (4, 0, 8, 4),
    "LOWER LEFT": (0, 4, 4, 8),
    "LOWER RIGHT": (4, 4, 8, 8),
}
_OPACITIES = {"█": 255, "▓": 191, "▒": 128, "░": 64}
_ARMS = {
    "UP": ["UP"],
    "DOWN": ["DOWN"],
    "LEFT": ["LEFT"],
    "RIGHT": ["RIGHT"],
    "VERTICAL": ["UP", "DOWN"],
    "HORIZONTAL": ["LEFT", "RIGHT"],
}
_LINE_PIXELS = {"LIGHT": 2, "SINGLE": 2, "HEAVY": 4, "DOUBLE": 6}
_DASHES = {"DOUBLE DASH": 2, "TRIPLE DASH": 3, "QUADRUPLE DASH": 4}
_CELL = (CELL_WIDTH_PIXELS, CELL_HEIGHT_PIXELS)
_SGR_DIM, _SGR_BLINK, _SGR_NORMAL_WEIGHT, _SGR_STEADY = 2, 5, 22, 25
_SGR_COLOURS = (38, 48)


class DimmingScreen(pyte.Screen):
    """This screen keeps dim text, which pyte drops, in the `blink` flag. The game never blinks."""

    def select_graphic_rendition(self, *attrs):
        codes = []
        rest = list(attrs)
        while rest:
            code = rest.pop(0)
            codes.append(_SGR_BLINK if code == _SGR_DIM else code)
            if code == _SGR_NORMAL_WEIGHT:
                codes.append(_SGR_STEADY)
            elif code in _SGR_COLOURS:
                length = 2 if rest[:1] == [5] else 4  # "5;index" or "2;red;green;blue"
                codes += rest[:length]
                del rest[:length]
        super().select_graphic_rendition(*codes)


def render(screen):
    """Draw a pyte screen as an image."""
    size = (screen.columns * CELL_WIDTH_PIXELS, screen.lines * CELL_HEIGHT_PIXELS)
    image = Image.new("RGB", size)
    draw = ImageDraw.Draw(image)
    cells = [
        (x * CELL_WIDTH_PIXELS, y * CELL_HEIGHT_PIXELS, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    # A glyph may overhang its cell, so every background goes down first.
    for x, y, cell in cells:
        image.paste(_colours(cell)[1], (x, y, x + CELL_WIDTH_PIXELS, y + CELL_HEIGHT_PIXELS))
    for x, y, cell in cells:
        ink = _colours(cell)[0]
        if shape := _shape(cell.data):
            image.paste(ink, (x, y), shape)
        elif cell.data.strip():
            draw.text((x, y + BASELINE_PIXELS), cell.data, ink, _font(cell.bold), anchor="ls")
        if cell.underscore:
            row = y + UNDERLINE_PIXELS
            image.paste(ink, (x, row, x + CELL_WIDTH_PIXELS, row + 1))
    return image


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_PIXELS)


@cache
def _colours(cell):
    """The cell's foreground and background, as it is seen."""
    names = [cell.fg.replace("default", "white"), cell.bg.replace("default", "black")]
    if cell.reverse:
        names.reverse()
    ink, paper = (ImageColor.getrgb(f"#{_COLOURS.get(name, name)}") for name in names)
    if cell.blink:
        ink = tuple((2 * one + other) // 3 for one, other in zip(ink, paper, strict=True))
    return ink, paper


@cache
def _shape(character):
    """The mask of a block or a box line, or None for what the font draws."""
    if len(character) != 1 or not "\u2500" <= character <= "\u259f":
        return None
    if character in _OPACITIES:
        return Image.new("L", _CELL, _OPACITIES[character])
    name = unicodedata.name(character)
    if "DIAGONAL" in name:
        return _diagonal(name)
    if "ARC" in name:
        return _arc(name)
    if name.startswith("BOX DRAWINGS"):
        return _lines(name)
    return _block(name)


def _block(name):
    if name.startswith("QUADRANT"):
        boxes = [box for corner, box in _QUADRANTS.items() if corner in name]
    else:
        side, _, share = name.removesuffix(" BLOCK").partition(" ")
        eighths = _EIGHTHS[share]
        box_by_side = {
            "UPPER": (0, 0, 8, eighths),
            "LOWER": (0, 8 - eighths, 8, 8),
            "LEFT": (0, 0, eighths, 8),
            "RIGHT": (8 - eighths, 0, 8, 8),
        }
        boxes = [box_by_side[side]]
    mask = Image.new("L", _CELL)
    for box in boxes:
        edges = zip(box, _CELL * 2, strict=True)
        mask.paste(255, tuple(round(edge * pixels / 8) for edge, pixels in edges))
    return mask


def _lines(name):
    """Straight lines from the middle of the cell to its edges."""
    dashes = 0
    for words, count in _DASHES.items():
        if words in name:
            name, dashes = name.replace(words, ""), count
    arms = {}
    for clause in name.split(" AND "):
        words = clause.split()
        # The second half of "LIGHT DOWN AND RIGHT" has the first half's weight.
        weight = next(word for word in words + name.split() if word in _LINE_PIXELS)
        arms |= {arm: _LINE_PIXELS[weight] for word in words for arm in _ARMS.get(word, [])}
    mask = Image.new("L", _CELL)
    for arm, pixels in arms.items():
        mask.paste(255, _arm_box(arm, pixels))
    for arm, pixels in arms.items():
        if pixels == _LINE_PIXELS["DOUBLE"]:  # a wide line with a light one cut out of it
            mask.paste(0, _arm_box(arm, _LINE_PIXELS["LIGHT"]))
    width, height = _CELL
    for dash in range(1, dashes + 1):
        x, y = dash * width // dashes, dash * height // dashes
        mask.paste(0, (0, y - 3, width, y) if "UP" in arms else (x - 2, 0, x, height))
    return mask


def _arm_box(arm, pixels):
    width, height = _CELL
    left, top = (width - pixels) // 2, (height - pixels) // 2
    right, bottom = left + pixels, top + pixels
    return {
        "UP": (left, 0, right, bottom),
        "DOWN": (left, top, right, height),
        "LEFT": (0, top, right, bottom),
        "RIGHT": (left, top, width, bottom),
    }[arm]


def _arc(name):
    """A rounded corner, cut from a rounded rectangle that lies mostly outside the cell."""
    width, height = (OVERSAMPLING * pixels for pixels in _CELL)
    line = OVERSAMPLING * _LINE_PIXELS["LIGHT"]
    left, top = (width - line) // 2, (height - line) // 2
    mask = Image.new("L", (width, height))
    outline = (left, top, 3 * width, 3 * height)
    ImageDraw.Draw(mask).rounded_rectangle(outline, width - left, outline=255, width=line)
    if "LEFT" in name:
        mask = mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if "UP" in name:
        mask = mask.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return mask.reduce(OVERSAMPLING)


def _diagonal(name):
    width, height = (OVERSAMPLING * pixels for pixels in _CELL)
    line = OVERSAMPLING * _LINE_PIXELS["LIGHT"]
    mask = Image.new("L", (width, height))
    if "UPPER LEFT" not in name:
        ImageDraw.Draw(mask).line((width, 0, 0, height), 255, line)
    if "UPPER RIGHT" not in name:
        ImageDraw.Draw(mask).line((0, 0, width, height), 255, line)
    return mask.reduce(OVERSAMPLING)
