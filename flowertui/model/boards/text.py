"""Boards as text: Freecell Solver's format, and ours, which differs by one word."""

import re
import unicodedata

from flowertui.model.boards.draft import Draft
from flowertui.model.cards import RANK_LETTERS, Suit
from flowertui.model.errors import InputError, quote
from flowertui.model.notation import RANKS, SUITS, canonical, card_named
from flowertui.model.position import Position

_LABEL = re.compile(
    r"(?:(?P<home>foundations?|founds?)|(?P<bouquet>free ?cells?|fc|bouquet|reserve))\s*:"
    r"|(?:(?:bed\s*)?(?P<number>\d{1,2})\s*(?:[:.)]|(?=\s)|$)|:)",
    re.IGNORECASE,
)
_WORD = re.compile(r"""[^\s,;|"']+""")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_HEIGHTS = RANKS | {str(rank): rank for rank in range(14)}


def write_text(position: Position, bouquet_label: str) -> str:
    homes = (
        f"{suit.letter}-{('0' + RANK_LETTERS)[len(position.foundation(suit))]}"
        for suit in (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
    )
    lines = [
        ["Foundations:", *homes],
        [f"{bouquet_label}:", *(str(card or "-") for card in position.slots)],
        *([":", *map(str, bed)] for bed in position.beds),
    ]
    return "".join(" ".join(words) + "\n" for words in lines)


def read_text(text: str) -> Draft:
    draft = Draft()
    numbers: list[int] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line, where = _clean(raw), f"on line {number}"
        label = _LABEL.match(line)
        words = _WORD.findall(line, label.end() if label else 0)
        if label and label["home"]:
            _read_foundations(draft, words, where)
        elif label and label["bouquet"]:
            draft.slots += [None if word == "-" else draft.card(word, where) for word in words]
        elif _is_bed(words, label[0] if label else ""):
            draft.beds.append([draft.card(word, where) for word in words if word != "-"])
            if label and label["number"]:
                numbers.append(int(label["number"]))
    if len(set(numbers)) == len(draft.beds):
        draft.beds = [bed for _, bed in sorted(zip(numbers, draft.beds, strict=False))]
    return draft


def _clean(line: str) -> str:
    line = unicodedata.normalize("NFKC", line.partition("#")[0]).translate(_DASHES)
    return "".join(c for c in line if unicodedata.category(c) != "Cf").strip().lstrip("\"'")


def _is_bed(words: list[str], label: str) -> bool:
    """Tells a bed, perhaps with a slip in it, from a title or a remark."""
    if label.endswith(":"):
        return True
    cards = len([word for word in words if card_named(word)])
    return cards > 0 and 2 * cards >= len(words)


def _read_foundations(draft: Draft, words: list[str], where: str) -> None:
    for word in words:
        letter, _, rank = canonical(word).partition("-")
        suit, height = SUITS.get(letter), _HEIGHTS.get(rank)
        if suit is None or height is None:
            raise InputError(f"{quote(word)} {where} is not a foundation; write H-5 or H-0")
        if draft.heights.setdefault(suit, height) != height:
            raise InputError(f"the foundation of {suit.name.lower()} is given twice {where}")
