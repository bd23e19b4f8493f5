"""Deal IDs, and the tables they stand for."""

import re
from dataclasses import dataclass
from datetime import date

from pysol_cards.cards import createCards, ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from flowertui.model.cards import Card
from flowertui.model.errors import InputError, quote
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Move
from flowertui.model.notation import SUITS
from flowertui.model.position import Position
from flowertui.model.reverse_deal import reversed_deal

EASY = "easy-"
LAST_NUMBER = 10**20 - 1
_FIRST_MERSENNE_DEAL = 32000
_ID = re.compile(rf"({EASY})?0*([1-9][0-9]{{0,19}})")


@dataclass(frozen=True, slots=True)
class Deal:
    """A starting table. `id` is None for a board; `line` is the win a Reversed Deal comes with."""

    id: str | None
    position: Position
    line: tuple[Move, ...] = ()

    @property
    def title(self) -> str:
        return f"Deal {self.id}" if self.id else "Board"

    @property
    def is_easy(self) -> bool:
        return bool(self.line)


def parse_deal(text: str, today: date | None = None) -> Deal:
    """The deal `617`, `easy-617` or, given today's date, `daily`."""
    name = text.strip().lower()
    if name == "daily" and today:
        name = daily_id(today)
    match = _ID.fullmatch(name)
    if not match:
        raise InputError(
            f"{quote(text)} is not a deal; give a number from 1 to 10^20 - 1, easy-NUMBER or daily"
        )
    number = int(match[2])
    if match[1]:
        return Deal(f"{EASY}{number}", *reversed_deal(number))
    return Deal(str(number), _numbered(number))


def daily_id(day: date) -> str:
    return f"{day:%Y%m%d}"


def _numbered(number: int) -> Position:
    # Not pysol-cards' own shuffle(), which picks the wrong generator at exactly 32000.
    if number < _FIRST_MERSENNE_DEAL:
        shuffled = LCRandom31(number).shuffle(ms_rearrange(createCards(1)))
    else:
        shuffled = MTRandom(number).shuffle(createCards(1))
    cards = [Card(card.rank, SUITS[card.suit_s()]) for card in reversed(shuffled)]
    garden, bouquet = cards[:-BOUQUET_SLOTS], cards[-BOUQUET_SLOTS:]
    return Position.of((garden[bed::BED_COUNT] for bed in range(BED_COUNT)), bouquet)
