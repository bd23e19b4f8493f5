"""This module spells out cards for a screen reader, which would misread `Q♥` or skip its sign."""

import re

from flowertui.model.cards import RANK_WORDS
from flowertui.model.notation import RANKS, parse_card

_RANK = "(?:10|[2-9AJQK])"
_CARDS = f"{_RANK}[♣♦♥♠](?: {_RANK}[♣♦♥♠])*"
# One or more cards that stand as words of their own. A card inside a file's name or a quotation
# does not match, because the player typed that text. Nor does a file's name that opens a complaint.
_CARD_LIST = re.compile(rf"(?<![^\s(])(?!^{_CARDS}: ){_CARDS}(?=[.,;:)]?(?:\s|$))")
# A rank with no suit, as in "needs a black J".
_NEEDED_RANK = re.compile(rf"\b(needs an? (?:red |black )?)({_RANK})\b")


def in_words(line: str) -> str:
    """Return `line` with `ace of hearts` for `A♥`, and commas between cards for the voice."""
    line = _NEEDED_RANK.sub(lambda match: match[1] + RANK_WORDS[RANKS[match[2]] - 1], line)
    return _CARD_LIST.sub(
        lambda cards: ", ".join(parse_card(c).spoken for c in cards[0].split()), line
    )
