"""Large print shows a card's rank and suit in pixels, in the largest size that the cards hold."""

from collections.abc import Iterable
from enum import IntEnum

from flowertui.model.cards import Card, rank_label
from flowertui.widgets.art.glyphs import GLYPHS, Bitmap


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

# A cell has four quarters, and a pixel is the two upper ones or the two lower ones. A block's index
# here has a bit for each quarter that it fills, in reading order from the highest bit.
_BLOCKS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
_HALVES = str.maketrans({"#": "11", "[": "10", "]": "01", ".": "00"})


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


def card_print(card: Card, print_size: PrintSize, width: int) -> Bitmap:
    """Return the card's rank beside its suit, or over it if the card is too narrow for that."""
    rank = GLYPHS[rank_label(card.rank), print_size]
    suit = GLYPHS[card.suit.sign, print_size]
    least_width = LEAST_CARDS[print_size][0][0]
    if width < least_width:
        return tuple(row.center(print_size, ".") for row in (*rank, "", *suit))
    # A wider gap keeps the print centred on a card of even width.
    gap = "." * (1 + (width - least_width) % 2)
    return tuple(left + gap + right for left, right in zip(rank, suit, strict=True))


def blocks(bitmap: Bitmap, top_pixels: int = 0) -> list[str]:
    """Return the lines of block characters that draw `bitmap`, under `top_pixels` blank rows."""
    rows = [row.translate(_HALVES) for row in bitmap]
    blank = "0" * len(rows[0])
    rows = [*[blank] * top_pixels, *rows, blank]
    return [
        "".join(
            _BLOCKS[int(upper[x : x + 2] + lower[x : x + 2], 2)] for x in range(0, len(blank), 2)
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]
