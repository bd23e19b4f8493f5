"""Large print shows a card's rank and suit in pixels, in the largest size that the cards hold."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import zip_longest


class PrintSize(IntEnum):
    """A size of print. Its value is the height of a rank, and the side of a suit, in pixels."""

    TEXT = 0
    SMALL = 5
    MEDIUM = 7
    LARGE = 9


# The least card, as (width, height) in cells, that holds each print: first with the rank beside
# the suit, then with the rank over the suit. A court's picture needs 3, 4 or 6 more rows.
LEAST_CARDS = {
    PrintSize.SMALL: ((11, 4), (7, 7)),
    PrintSize.MEDIUM: ((15, 5), (9, 9)),
    PrintSize.LARGE: ((19, 6), (11, 11)),
}


def print_for(sizes: Iterable[tuple[int, int]]) -> PrintSize:
    """Return the largest print that a card of each of these sizes can hold."""
    return min(map(_largest_print, sizes), default=PrintSize.TEXT)


def _largest_print(size: tuple[int, int]) -> PrintSize:
    held = (
        print_size
        for print_size, least_cards in LEAST_CARDS.items()
        if any(_holds(size, least) for least in least_cards)
    )
    return max(held, default=PrintSize.TEXT)


def _holds(size: tuple[int, int], least: tuple[int, int]) -> bool:
    return size[0] >= least[0] and size[1] >= least[1]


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
