"""The words of a board in text, and where they stand on their line."""

import re
import unicodedata

from flowertui.model.cards import DECK, Card
from flowertui.model.notation import DASHES, RANKS, SUITS, canonical

WORD = re.compile(r"""[^\s,;|"']+""")
# Only a board takes 1 for an ace, since only there does the rest of the deck show up a slip for 10.
BOARD_RANKS = RANKS | {str(rank): rank for rank in RANKS.values()}
_GAP = re.compile(r"-+|_+|\.+|·|\[-*\]|\(?empty\)?", re.IGNORECASE)
_SPOKEN = {card.spoken: str(card) for card in DECK}
_SPOKEN_CARD = re.compile("|".join(rf"\b{name}\b" for name in _SPOKEN), re.IGNORECASE | re.ASCII)


def clean(line: str) -> str:
    """Only what can be seen, with each word still in its column."""
    line = unicodedata.normalize("NFKC", line).translate(DASHES)
    return "".join(c for c in line if unicodedata.category(c) not in ("Cf", "Mn")).expandtabs()


def board_card(word: str) -> Card | None:
    name = canonical(word)
    rank, suit = BOARD_RANKS.get(name[:-1]), SUITS.get(name[-1:])
    return None if rank is None or suit is None else Card(rank, suit)


def is_gap(word: str) -> bool:
    """Whether `word` holds the place of a card."""
    return bool(_GAP.fullmatch(word))


def abbreviate_cards(text: str) -> str:
    """`ace of hearts` as `AH`."""
    return _SPOKEN_CARD.sub(lambda name: _SPOKEN[name[0].lower()], text)
