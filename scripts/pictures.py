"""Regenerates docs/pictures from the installed game, played in a pseudo-terminal.

    python -m scripts.pictures

It needs the `dev` extra and the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import FLOWERTUI, Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
CELL_W, CELL_H, FONT_SIZE = 12, 23, 20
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
    "won": ((120, 40), "", "--deal easy-1", [("h\r" * 120, "You won")]),
}


def photograph(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{w}.ttf", FONT_SIZE) for w in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * CELL_W, screen.lines * CELL_H))
    draw = ImageDraw.Draw(image)
    cells = [
        (x * CELL_W, y * CELL_H, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        draw.rectangle((x, y, x + CELL_W, y + CELL_H), _colours(cell)[1])
    for x, y, cell in cells:
        fore = _colours(cell)[0]
        draw.text((x, y), cell.data, fore, fonts[cell.bold])
        if cell.underscore:
            draw.line((x, y + CELL_H - 2, x + CELL_W, y + CELL_H - 2), fore)
    return image


def _colours(cell):
    pair = (cell.fg.replace("default", "white"), cell.bg.replace("default", "black"))
    return [f"#{_COLOURS.get(name, name)}" for name in pair][:: -1 if cell.reverse else 1]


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
                picture = photograph(game.screen).quantize(255, Image.Quantize.FASTOCTREE)
                picture.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
