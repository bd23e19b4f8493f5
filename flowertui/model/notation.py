"""Parses cards and moves as people type them."""

import re

from flowertui.model.cards import RANK_LETTERS, Card, Suit
from flowertui.model.errors import InputError, quote, require
from flowertui.model.moves import Move, Target

RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
SUITS = {name: suit for suit in Suit for name in (suit.letter, suit.sign, "♧♢♡♤"[suit])}
_TARGETS = {target.letter.upper(): target for target in Target}
_MOVE = re.compile(r"(\w\w?[^\d\s-])\s*-?\s*(\w)")
# Phones and chat programs follow a suit sign with a mark that asks for emoji or text style.
_VARIATION_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def canonical(text: str) -> str:
    """Return `text` stripped and in capitals, with plain dashes and suit signs."""
    return text.strip().upper().translate(_VARIATION_SELECTORS).translate(DASHES)


def card_named(text: str, ranks: dict[str, int] = RANKS) -> Card | None:
    """Return the card that `text` names, or None. `ranks` holds the spellings of each rank."""
    name = canonical(text)
    rank, suit = ranks.get(name[:-1]), SUITS.get(name[-1:])
    return None if rank is None or suit is None else Card(rank, suit)


def parse_card(text: str) -> Card:
    """Return the card `TH`, `10h` or `10♥`. Raises InputError for anything else."""
    require(text, str, "a card as text")
    if card := card_named(text):
        return card
    raise InputError(f"{quote(text)} is not a card; write rank then suit, as in 7H or 10S")


def move_named(text: str) -> Move | None:
    """Return the move that `text` names, or None."""
    if match := _MOVE.fullmatch(canonical(text)):
        card, target = card_named(match[1]), _TARGETS.get(match[2])
        if card and target is not None:
            return Move(card, target)
    return None


def parse_move(text: str) -> Move:
    """Return the move `7H-3`, `as f` or `K♦b`. Raises InputError for anything else."""
    require(text, str, "a move as text")
    if move := move_named(text):
        return move
    raise InputError(f"{quote(text)} is not a move; write a card, then 1-6, f or b, as in 7H-3")
