"""Regenerates docs/pictures from the installed game, played in a pseudo-terminal.

    python -m scripts.pictures [NAME ...]

With no names it makes every picture, and the animation, which is called `opening`. It needs the
`dev` extra and the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import argparse
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from scripts import opening
from scripts.rendering import render
from scripts.studio import studio

__all__ = ["render"]

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
ANIMATION = "opening"


class Scene(NamedTuple):
    """A scene is a game that has followed some hints, and then taken `keys`."""

    size: tuple[int, int]
    arguments: str
    hints: int
    keys: str = ""
    ready: str = ""  # a pattern that the screen matches when the picture can be taken
    config: str = ""


SCENES = {
    "hint": Scene((80, 24), "--deal 2 --rules original", 2, "h", "Hint"),
    "phone": Scene((46, 19), "--deal 11", 12, "h", "Hint"),
    "large": Scene((160, 50), "--deal 11", 9, "vh", r"(?s)winnable.*Hint"),
    "floral": Scene(
        (120, 40),
        "--deal 617 --layout 87",
        6,
        config='faces = "floral"\ntable = "light"\nlaughing_flowers = false\nflower = "lavender"',
    ),
}


def photograph(scene):
    with studio(scene.arguments, scene.size, scene.config) as game:
        for count in range(1, scene.hints + 1):
            game.send("h\r")
            game.expect(rf"Moves {count}\b")
        game.send(scene.keys)
        return game.picture(scene.ready)


def main():
    names = [*SCENES, ANIMATION]
    parser = argparse.ArgumentParser(description="Draw the README's pictures again.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"from {', '.join(names)}")
    chosen = parser.parse_args().names or names
    if unknown := [name for name in chosen if name not in names]:
        parser.error(f"no picture is called {unknown[0]}; choose from {', '.join(names)}")
    for name in chosen:
        if name == ANIMATION:
            path = PICTURES / f"{name}.gif"
            opening.save(opening.record(), path)
        else:
            path = PICTURES / f"{name}.png"
            picture = photograph(SCENES[name]).quantize(255, Image.Quantize.MEDIANCUT)
            picture.save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB", flush=True)


if __name__ == "__main__":
    main()
