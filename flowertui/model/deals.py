"""Turns a deal's ID into its starting position."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from pysol_cards.cards import createCards, ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from flowertui.model.cards import Card
from flowertui.model.errors import InputError, quote, require
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Move
from flowertui.model.notation import SUITS
from flowertui.model.position import Position

EASY = "easy-"
LAST_NUMBER = 10**20 - 1
_FIRST_MERSENNE_DEAL = 32000
_MAX_ID_LENGTH = 200
# Separators count only where they group digits, so that 1.5 and 1-100 are not taken for deals.
_ID = re.compile(
    r"""
    (?:(?:deal|game)\s*)? \#?\s* (?: (?P<easy>easy[-\s]?\#?) | (?P<microsoft>ms[-\s]?) )?
    (?! [0-9]+-[1-9][0-9]*$ )
    (?P<number>
        [0-9]+
        | [0-9]{1,3} (?P<mark>[-,._'’\s]) [0-9]{3} (?: (?P=mark) [0-9]{3} )*
        | [0-9]{1,2} (?: ,[0-9]{2} )+ ,[0-9]{3}  # lakhs and crores
        | [0-9]{1,5} (?: [-_\s] [0-9]{4,5} )+  # a long number in blocks
        | [0-9]{4} - [0-9]{2} - [0-9]{2}  # the date of a daily deal
    )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Deal:
    """A starting position.

    `id` is None for a board file. `line` is the winning line that comes with a Reversed Deal.
    """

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
    """Return the deal `617`, `#ms617`, `20,000`, `easy-617` or, given today's date, `daily`."""
    require(text, str, "a deal's ID as text")
    require(today, (date, type(None)), "a date")
    name = text.strip().lower()
    if name == "daily":
        if not today:
            raise InputError("the daily deal needs today's date")
        name = daily_id(today)
    match = _ID.fullmatch(name) if len(name) <= _MAX_ID_LENGTH else None
    number = int(re.sub(r"\D", "", match["number"])) if match else 0
    if not match or not 1 <= number <= LAST_NUMBER:
        raise InputError(
            f"{quote(text)} is not a deal; give a number from 1 to 10^20 - 1, easy-NUMBER or daily"
        )
    if match["easy"]:
        from flowertui.model.reverse_deal import reversed_deal  # its hashlib is slow to import

        return Deal(f"{EASY}{number}", *reversed_deal(number))
    if number >= _FIRST_MERSENNE_DEAL and not match["microsoft"]:
        # Not pysol-cards' own shuffle(), which picks the wrong generator at exactly 32000.
        return Deal(str(number), _lay_out(MTRandom(number).shuffle(createCards(1))))
    if number > LCRandom31.MAX_SEED:
        raise InputError(
            f"{quote(text)} is not a deal; the last of its kind is ms{LCRandom31.MAX_SEED}"
        )
    name = str(number) if number < _FIRST_MERSENNE_DEAL else f"ms{number}"
    return Deal(name, _lay_out(LCRandom31(number).shuffle(ms_rearrange(createCards(1)))))


def daily_id(day: date) -> str:
    """Return the ID of a day's deal, which is its date as a number."""
    return f"{day:%Y%m%d}"


def _lay_out(shuffled: Any) -> Position:
    cards = [Card(card.rank, SUITS[card.suit_s()]) for card in reversed(shuffled)]
    garden, bouquet = cards[:-BOUQUET_SLOTS], cards[-BOUQUET_SLOTS:]
    return Position.of((garden[bed::BED_COUNT] for bed in range(BED_COUNT)), bouquet)
