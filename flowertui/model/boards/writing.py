"""Writes a position in each board format."""

import json

from flowertui.model.cards import RANK_LETTERS, Card, Suit, rank_label
from flowertui.model.position import Position


def write_text(position: Position) -> str:
    return _write(position, " ".join(["Bouquet:", *(str(card or "-") for card in position.slots)]))


def write_fc_solve(position: Position) -> str:
    """Write Freecell Solver's format. Its verifier needs cells four wide, and blank if empty."""
    cells = "".join(f"{card or ''!s:>4}" for card in position.slots)
    return _write(position, f"Freecells:{cells}".rstrip())


def _write(position: Position, bouquet: str) -> str:
    homes = (
        f"{suit.letter}-{('0' + RANK_LETTERS)[len(position.foundation(suit))]}"
        for suit in (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
    )
    beds = (" ".join([":", *map(str, bed)]) for bed in position.beds)
    return "\n".join([" ".join(["Foundations:", *homes]), bouquet, *beds]) + "\n"


def write_json(position: Position) -> str:
    def names(cards: tuple[Card, ...]) -> list[str]:
        return [rank_label(card.rank) + card.suit.letter for card in cards]

    board = {"tableau piles": list(map(names, position.beds)), "reserve": names(position.bouquet)}
    if home := [name for pile in position.foundations for name in names(pile)]:
        board["foundations"] = home
    return json.dumps(board) + "\n"
