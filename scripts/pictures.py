"""Regenerates docs/pictures from the installed game, played in a pseudo-terminal.

    python -m scripts.pictures

It needs the `dev` extra and the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import FLOWERTUI, Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
CELL_WIDTH_PIXELS = 12
CELL_HEIGHT_PIXELS = 23
FONT_PIXELS = 20
_NAMES = "black red green brown blue magenta cyan white".split()  # noqa: SIM905
_XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5".split()  # noqa: SIM905
_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff".split()  # noqa: SIM905
_COLOURS = dict(zip(_NAMES, _XTERM, strict=True))
_COLOURS |= {f"bright{name}": code for name, code in zip(_NAMES, _BRIGHT, strict=True)}
_COLOURS["bfightmagenta"] = _COLOURS["brightmagenta"]  # pyte's spelling, for the background

# name: size, config.toml, arguments, and (keys, what to wait for) in turn
SCENES = {
    "hint": ((80, 24), "", "--deal 2 --rules original", [("1f3f", "Moves 2"), ("h", "Hint")]),
    "large": (
        (150, 46),
        "",
        "--deal 11",
        [("h\r" * 9, "Moves 9"), ("vh", r"(?s)winnable.*Hint")],
    ),
    "floral": (
        (120, 40),
        'faces = "floral"\ntable = "light"\nlaughing_flowers = false\nflower = "lavender"',
        "--deal 617 --layout 77",
        [("h\r" * 6, "Moves 6")],
    ),
    "won": ((120, 40), "", "--deal easy-1", [("h\r" * 120, "par 67")]),
}


def render(screen):
    """Draw a pyte screen as an image."""
    fonts = [ImageFont.truetype(f"DejaVuSansMono{w}.ttf", FONT_PIXELS) for w in ("", "-Bold")]
    size = (screen.columns * CELL_WIDTH_PIXELS, screen.lines * CELL_HEIGHT_PIXELS)
    image = Image.new("RGB", size)
    draw = ImageDraw.Draw(image)
    cells = [
        (x * CELL_WIDTH_PIXELS, y * CELL_HEIGHT_PIXELS, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        draw.rectangle((x, y, x + CELL_WIDTH_PIXELS, y + CELL_HEIGHT_PIXELS), _colours(cell)[1])
    for x, y, cell in cells:
        fore = _colours(cell)[0]
        draw.text((x, y), cell.data, fore, fonts[cell.bold])
        if cell.underscore:
            baseline = y + CELL_HEIGHT_PIXELS - 2
            draw.line((x, baseline, x + CELL_WIDTH_PIXELS, baseline), fore)
    return image


def _colours(cell):
    """The cell's foreground and background, as it is seen."""
    names = [cell.fg.replace("default", "white"), cell.bg.replace("default", "black")]
    if cell.reverse:
        names.reverse()
    return [f"#{_COLOURS.get(name, name)}" for name in names]


def main():
    for name, (size, config, arguments, script) in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            Path(home, "config.toml").write_text(config)
            command = [*FLOWERTUI, *arguments.split(), "--no-animation"]
            with Terminal(command, home, size, COLORTERM="truecolor") as game:
                game.expect("Moves 0")
                for keys, pattern in script:
                    game.send(keys)
                    game.expect(pattern)
                game.drain(0.5)
                picture = render(game.screen).quantize(255, Image.Quantize.FASTOCTREE)
                picture.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
