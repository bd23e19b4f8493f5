"""The rules say whether a card may move. Each rule set is one row of data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from flowertui.model.cards import DECK, KING, Card, Suit, rank_label
from flowertui.model.errors import InputError, quote, require
from flowertui.model.moves import Area, Move, Target
from flowertui.model.position import Position


class Build(Enum):
    """A build is the rule for which card may lie on which in a bed.

    The value completes "Beds build down ...".
    """

    ANY_SUIT = "in any suit"
    SAME_SUIT = "in one suit"
    SAME_COLOUR = "in one colour"
    ANY_CARD = "with any card on any card"

    def partners(self, suit: Suit) -> tuple[Suit, ...]:
        """The suits that a card of `suit` may lie on, and that may lie on it."""
        if self is Build.SAME_SUIT:
            return (suit,)
        if self is Build.SAME_COLOUR:
            return tuple(other for other in Suit if other.is_red == suit.is_red)
        return tuple(Suit)

    def support_in_words(self, card: Card) -> str:
        """The rank that `card` may lie on, with its colour if that matters: `a red 8`."""
        rank = card.rank + 1
        if self is Build.SAME_COLOUR:
            return f"a {'red' if card.suit.is_red else 'black'} {rank_label(rank)}"
        return f"{'an' if rank == 8 else 'a'} {rank_label(rank)}"


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set is one row of data, with the methods that say which moves it allows."""

    id: str
    short_name: str
    name: str
    build: Build
    bouquet_room: int  # a card may enter the bouquet while it holds fewer than this
    take_back: bool  # whether a card may leave the foundations
    ordered_foundations: bool = True  # False lets cards go home in any order
    has_grades: bool = False  # True needs a row in `solver.grading.BORDERS`

    @property
    def is_always_winnable(self) -> bool:
        """Whether the rules are so free that any position can be won without a search."""
        return self.build is Build.ANY_CARD or not self.ordered_foundations

    @property
    def allows_bridges(self) -> bool:
        """Whether a search may treat the bouquet's cards as bridges, which have no suit.

        That is sound only if building ignores suits, and no card enters the bouquet or leaves the
        foundations. `docs/solver-internals.md` has the argument.
        """
        return self.build is Build.ANY_SUIT and not self.bouquet_room and not self.take_back

    def refusal(self, position: Position, move: Move) -> str | None:
        """Why `move` is not allowed, in words for the player; None if it is."""
        require(position, Position, "a Position")
        require(move, Move, "a Move")
        card, source = move.card, position.find(move.card)
        if source.area is Area.FOUNDATION and move.to is Target.FOUNDATION:
            return f"{card.label} is already home"
        if problem := self.pick_up_refusal(position, card):
            return problem
        if move.to is Target.FOUNDATION:
            needed = position.next_home(card.suit)
            if self.ordered_foundations and needed and card != needed:
                return f"{card.label} cannot go home before the {needed.label}"
            return None
        if move.to is Target.BOUQUET:
            if source.area is Area.BOUQUET:
                return f"{card.label} is already in the bouquet"
            if not self.bouquet_room:
                return f"Nothing goes into the bouquet {self._under}"
            return "The bouquet is full" if len(position.bouquet) >= self.bouquet_room else None
        return self.bed_refusal(position, move)

    def bed_refusal(self, position: Position, move: Move) -> str | None:
        """Why the bed that `move` names does not take its card, covered or not."""
        card, bed = move.card, position.beds[move.to]
        if card in bed:
            return f"{card.label} is already on {move.to.label}"
        if bed and not self.builds_on(card, bed[-1]):
            return f"{card.label} needs {self._support(card)} {self._under}"
        return None

    def pick_up_refusal(self, position: Position, card: Card) -> str | None:
        """Why `card` cannot move at all; None if it is free."""
        place = position.find(card)
        if place.area is Area.FOUNDATION and not self.take_back:
            return f"{card.label} stays home {self._under}"
        return None if position.top(place) == card else f"{card.label} is covered"

    def allows(self, position: Position, move: Move) -> bool:
        return self.refusal(position, move) is None

    def builds_on(self, card: Card, under: Card) -> bool:
        if self.build is Build.ANY_CARD:
            return True
        return under.rank == card.rank + 1 and under.suit in self.build.partners(card.suit)

    def moves_of(self, position: Position, card: Card) -> Iterator[Move]:
        """Every legal move of `card`."""
        return (move for to in Target if self.allows(position, move := Move(card, to)))

    def moves(self, position: Position) -> Iterator[Move]:
        """Every legal move."""
        require(position, Position, "a Position")
        return (move for card in position.tops() for move in self.moves_of(position, card))

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        """The position after `moves`. Raises InputError at the first illegal one."""
        require(position, Position, "a Position")
        require(moves, Iterable, "a list of moves")
        for move in moves:
            if problem := self.refusal(position, move):
                raise InputError(f"{move} is not a legal move: {problem}")
            position = position.after(move)
        return position

    def adopt(self, position: Position) -> Position:
        """`position` as it stands once these rules come into force."""
        return position.with_ordered_foundations() if self.ordered_foundations else position

    def is_safe(self, position: Position, card: Card) -> bool:
        """Whether no other card could still need `card`, were it to go home."""
        waiting = (position.next_home(suit) for suit in self.build.partners(card.suit))
        return all(other is None or other.rank >= card.rank - 1 for other in waiting)

    def safe_moves(self, position: Position) -> tuple[Move, ...]:
        """Every safe card home, lowest first, and then each card that this makes safe."""
        return self._send_home(position, self.is_safe)

    def home_moves(self, position: Position) -> tuple[Move, ...]:
        """Every card home that can go, safe or not, and then each card that this frees."""
        return self._send_home(position, lambda _position, _card: True)

    def automatic_moves(self, position: Position, move: Move) -> tuple[Move, ...]:
        """What safe autoplay adds after `move` is made in `position`."""
        if position.find(move.card).area is Area.FOUNDATION:
            return ()
        return self.safe_moves(position.after(move))

    def _send_home(
        self, position: Position, may_go: Callable[[Position, Card], bool]
    ) -> tuple[Move, ...]:
        moves: list[Move] = []
        while True:
            free = {*(bed[-1] for bed in position.beds if bed), *position.bouquet}
            if self.ordered_foundations:
                free = free.intersection(map(position.next_home, Suit))
            card = next((card for card in sorted(free) if may_go(position, card)), None)
            if card is None:
                return tuple(moves)
            moves.append(Move(card, Target.FOUNDATION))
            position = position.after(moves[-1])

    @property
    def _under(self) -> str:
        return f"under {self.short_name} rules"

    def _support(self, card: Card) -> str:
        if card.rank == KING:
            return "an empty bed"
        if self.build is Build.SAME_SUIT:
            return f"the {Card(card.rank + 1, card.suit).label}"
        return self.build.support_in_words(card)


ORIGINAL = Rules(
    "original", "Original", "Original Flower Garden", Build.ANY_SUIT, 0, False, has_grades=True
)
VENUS = Rules("venus", "Venus", "Flower Venus Garden", Build.SAME_SUIT, 16, True, has_grades=True)
MOON = Rules("moon", "Moon", "Flower Moon Garden", Build.SAME_COLOUR, 16, True, has_grades=True)
MASTER = Rules("master", "Master's", "Master's Garden", Build.ANY_CARD, len(DECK), True, False)

# From the hardest to the gentlest. A new rule set needs only a row here.
RULE_SETS = {rules.id: rules for rules in (ORIGINAL, VENUS, MOON, MASTER)}


def parse_rules(text: str) -> Rules:
    """The rule set with this ID, such as `venus`. Raises InputError if there is none."""
    require(text, str, "the ID of a rule set")
    if rules := RULE_SETS.get(text.strip().lower()):
        return rules
    raise InputError(f"no rule set is called {quote(text)}; choose from {', '.join(RULE_SETS)}")
