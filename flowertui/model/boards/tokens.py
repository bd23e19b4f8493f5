"""Splits the lines of a board into words, and recognises gaps and cards in words among them."""

import re
import unicodedata

from flowertui.model.cards import DECK
from flowertui.model.notation import DASHES

WORD = re.compile(r"""[^\s,;|"']+""")
_GAP = re.compile(r"-+|_+|\.+|·|\[-*\]|\(?empty\)?", re.IGNORECASE)
_SPOKEN = {card.spoken: str(card) for card in DECK}
_SPOKEN_CARD = re.compile("|".join(rf"\b{name}\b" for name in _SPOKEN), re.IGNORECASE | re.ASCII)


def clean(line: str) -> str:
    """Return `line` without invisible characters or tabs, with each word still in its column."""
    line = unicodedata.normalize("NFKC", line).translate(DASHES)
    return "".join(c for c in line if unicodedata.category(c) not in ("Cf", "Mn")).expandtabs()


def is_gap(word: str) -> bool:
    """Return whether `word` marks an empty place, as `-` does."""
    return bool(_GAP.fullmatch(word))


def abbreviate_cards(text: str) -> str:
    """Replace each card in words, such as `ace of hearts`, with its notation."""
    return _SPOKEN_CARD.sub(lambda name: _SPOKEN[name[0].lower()], text)
