"""What a reader found in a board file, and the checks that it is a whole deck."""

from flowertui.model.cards import DECK, Card, Suit
from flowertui.model.errors import InputError, quote
from flowertui.model.moves import BED_COUNT
from flowertui.model.notation import card_named
from flowertui.model.position import Position

_NUMBER_WORDS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_MAX_CARDS_NAMED = 8


class ParsedBoard:
    """The cards that a reader has found so far, which may not yet make a valid position."""

    def __init__(self) -> None:
        self.beds: list[list[Card]] = []
        self.slots: list[Card | None] = []
        self.heights: dict[Suit, int] = {}
        self.has_unordered_foundations = False  # so `heights` are just the top cards
        self._seen: dict[Card, list[str]] = {}

    def card(self, word: str, where: str) -> Card:
        """Parse a card in play, and note where it was for messages: `where` is like "on line 7"."""
        card = card_named(word)
        if card is None:
            raise InputError(f"{quote(word)} {where} is not a card")
        self._seen.setdefault(card, []).append(where)
        return card

    def position(self) -> Position:
        """Return the position. Raises InputError unless there are six beds and each card once."""
        if not self._seen and not any(self.heights.values()):
            raise InputError("it holds no cards")
        if (count := len(self.beds)) != BED_COUNT:
            found = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
            raise InputError(f"{found} {'bed' if count == 1 else 'beds'} found, six needed")
        home = self._home()
        faults = []
        for card, places in self._seen.items():
            if card in home:
                faults.append(f"{card} is both on a foundation and {places[0]}")
            elif len(places) > 1:
                times = "twice" if len(places) == 2 else f"{len(places)} times"
                faults.append(f"{card} appears {times}, {places[0]} and {places[1]}")
        del faults[2:]
        if missing := [str(card) for card in DECK if card not in home and card not in self._seen]:
            named = ", ".join(missing[:_MAX_CARDS_NAMED])
            if len(missing) > _MAX_CARDS_NAMED:
                named += f" and {len(missing) - _MAX_CARDS_NAMED} more"
            faults.append(f"{named} {'is' if len(missing) == 1 else 'are'} missing")
        if faults:
            raise InputError("; ".join(faults))
        return Position.of(self.beds, self.slots).with_ordered_foundations()

    def _home(self) -> set[Card]:
        if not self.has_unordered_foundations:
            return {card for card in DECK if card.rank <= self.heights.get(card.suit, 0)}
        tops = {Card(rank, suit) for suit, rank in self.heights.items() if rank}
        return tops | {c for c in DECK if self.heights.get(c.suit) and c not in self._seen}
