"""Regenerates docs/pictures from the installed game, played in a pseudo-terminal.

    python -m scripts.pictures

It needs the `dev` extra and the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import tempfile
from pathlib import Path

from PIL import Image

from scripts.rendering import render
from tests.support.terminal import FLOWERTUI, Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"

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
