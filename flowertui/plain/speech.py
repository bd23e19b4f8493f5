"""Cards in words, for a screen reader, which would spell out `Q♥` or skip its sign."""

import re

from flowertui.model import parse_card
from flowertui.model.cards import RANK_WORDS
from flowertui.model.notation import RANKS

_RANK = "(?:10|[2-9AJQK])"
# Not inside a file's name or a quotation: those are the player's own words.
_CARD_LIST = re.compile(rf"(?<![^\s(]){_RANK}[♣♦♥♠](?: {_RANK}[♣♦♥♠])*(?=[.,;:)]?(?:\s|$))")
_NEEDED_RANK = re.compile(rf"\b(needs an? (?:red |black )?)({_RANK})\b")


def in_words(line: str) -> str:
    """`line`, with `ace of hearts` for `A♥`, and a comma between cards for the voice to pause."""
    line = _NEEDED_RANK.sub(lambda match: match[1] + RANK_WORDS[RANKS[match[2]] - 1], line)
    return _CARD_LIST.sub(
        lambda cards: ", ".join(parse_card(c).spoken for c in cards[0].split()), line
    )
