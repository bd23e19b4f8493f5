"""A bitmap font for large ranks and suits. Each cell shows two dots, one over the other."""

from itertools import zip_longest

# The rows of each sign, from the top, with spaces between them.
_DOTS = {
    "A": ".##. #..# #### #..# #..#",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    "10": "#..##. #.#..# #.#..# #.#..# #..##.",
    "J": "..## ...# ...# #..# .##.",
    "Q": ".##.. #..#. #..#. #.##. .##.#",
    "K": "#..# #.#. ##.. #.#. #..#",
    "♥": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "♦": "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    "♠": "...#... ..###.. .#####. ####### ####### ...#... ..###..",
    "♣": "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
}
_CELLS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def large_print(sign: str) -> list[str]:
    """Return the lines of block characters that draw `sign`, a rank's label or a suit's sign."""
    dots = ["", *_DOTS[sign].split()]  # a blank row on top makes the number of rows even
    return [
        "".join(_CELLS[high + low] for high, low in zip_longest(upper, lower, fillvalue="."))
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]
