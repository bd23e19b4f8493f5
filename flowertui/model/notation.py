"""Parses one card or one move, as people type it or as the game prints it."""

import re
import unicodedata

from flowertui.model.cards import RANK_LETTERS, RANK_WORDS, Card, Suit
from flowertui.model.errors import InputError, quote, require
from flowertui.model.moves import Move, Target

RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
SUITS = {name: suit for suit in Suit for name in (suit.letter, suit.sign, "♧♢♡♤"[suit])}
# Every spelling that input takes, in the capitals that `canonical` gives.
RANK_NAMES = RANKS | {
    name: rank for rank, word in enumerate(RANK_WORDS, 1) for name in (str(rank), word.upper())
}
SUIT_NAMES = SUITS | {name: suit for suit in Suit for name in (suit.name, suit.name[:-1])}
_TARGETS = {target.letter.upper(): target for target in Target} | {
    "FOUNDATION": Target.FOUNDATION,
    "FOUNDATIONS": Target.FOUNDATION,
    "HOME": Target.FOUNDATION,
    "BOUQUET": Target.BOUQUET,
}

# These patterns match canonical text. Compiling them here would delay the first screen.
CARD_PATTERN = (
    rf"(?:THE )?(?P<rank>{'|'.join(RANK_NAMES)})(?: OF | ?)(?P<suit>{'|'.join(SUIT_NAMES)})"
)
TARGET_PATTERN = rf"(?:THE |ITS )?(?:BED ?(?=\d))?(?P<target>{'|'.join(_TARGETS)})(?!\w)"
# A run is named by its deepest card, so the number of cards on that one adds nothing.
MOVE_PATTERN = (
    rf"{CARD_PATTERN}(?: WITH \d+ CARDS?)?"
    rf"(?:(?P<in_words> (?:ON|IN)?TO | ON | (?=HOME))| ?(?:-*>|=>|→|-)? ?){TARGET_PATTERN}"
)
# Phones and chat programs follow a suit sign with a mark that asks for emoji or text style.
_VARIATION_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def canonical(text: str) -> str:
    """Return `text` in capitals, with single spaces and plain digits, dashes and suit signs."""
    text = unicodedata.normalize("NFKC", text).translate(_VARIATION_SELECTORS).translate(DASHES)
    return " ".join(text.upper().split())


def card_named(text: str) -> Card | None:
    """Return the card that `text` names, or None."""
    match = re.fullmatch(CARD_PATTERN, canonical(text))
    return matched_card(match) if match else None


def matched_card(match: re.Match[str]) -> Card:
    """Return the card in a match of `CARD_PATTERN`."""
    return Card(RANK_NAMES[match["rank"]], SUIT_NAMES[match["suit"]])


def parse_card(text: str) -> Card:
    """Return the card `TH`, `10♥` or `ten of hearts`. Raises InputError for anything else."""
    require(text, str, "a card as text")
    if card := card_named(text):
        return card
    raise InputError(f"{quote(text)} is not a card; write rank then suit, as in 7H or 10S")


def move_named(text: str) -> Move | None:
    """Return the move that `text` names, or None."""
    match = re.fullmatch(MOVE_PATTERN, canonical(text))
    return matched_move(match) if match else None


def matched_move(match: re.Match[str]) -> Move:
    """Return the move in a match of `MOVE_PATTERN`."""
    return Move(matched_card(match), _TARGETS[match["target"]])


def parse_move(text: str) -> Move:
    """Return the move `7H-3`, `as f` or `7♥ to bed 3`. Raises InputError for anything else."""
    require(text, str, "a move as text")
    if move := move_named(text):
        return move
    raise not_a_move(text)


def not_a_move(text: str) -> InputError:
    return InputError(f"{quote(text)} is not a move; write a card, then 1-6, f or b, as in 7H-3")
