"""This module finds what can still happen in a lost position, by trying every line.

The solver cannot answer that, because its pruning promises only to keep a win. This search prunes
in ways that keep both the most cards that can go home and every card that can be uncovered or
moved:

- The order of the beds is ignored. Safe cards go home at once, and stay there.
- Under rules that let nothing into the bouquet, a bouquet card goes to a bed only as a bridge for
  a bed's card. It lies there as a bare rank, and is given a suit when it goes home.

If that still leaves too many positions, a relaxed game is searched, in which a bed's card also
becomes a bare rank when it moves. Every real line is a line of the relaxed game too, so whatever is
impossible there is impossible in the real game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flowertui.dealer.timeslice import ResumableSearch
from flowertui.model import Card, Position, Rules, Suit
from flowertui.model.cards import DECK, KING

_MAX_POSITIONS = 40_000

# For speed, a card is encoded as 16 × suit + rank, and a bare rank as _NO_SUIT + rank.
_NO_SUIT = 64
# For each rank, a bit set of its four cards.
_RANK_MASKS = [sum(1 << 16 * suit + rank for suit in Suit) for rank in range(16)]
# A state is the beds, a bit set of the loose cards, and the height of each foundation. A card is
# loose if it is in the bouquet, or lies in a bed as a bare rank.
_State = tuple[tuple[bytes, ...], int, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Reachable:
    """The limits of what any line can achieve from a lost position."""

    most_home: int  # no line gets more cards home than this
    is_exact: bool  # some line gets exactly `most_home` cards home
    unmoved: frozenset[Card]  # cards in the beds that no line ever moves


def reachable(
    position: Position, rules: Rules, max_positions: int = _MAX_POSITIONS
) -> ResumableSearch[Reachable | None]:
    """Search every line from `position`.

    The result is None if there are more than `max_positions` to try, if one of them is won, or if
    the rules let cards go home in any order.
    """
    if rules.is_always_winnable:
        return None
    found = yield from ExhaustiveSearch(rules, forgets_suits=False).run(position, max_positions)
    if found is None and rules.allows_bridges:
        return (yield from ExhaustiveSearch(rules, forgets_suits=True).run(position, max_positions))
    return found


def _encode(card: Card) -> int:
    return 16 * card.suit + card.rank


class ExhaustiveSearch:
    """One depth-first search of every line. With `forgets_suits`, it searches the relaxed game."""

    def __init__(self, rules: Rules, *, forgets_suits: bool) -> None:
        self._rules, self._forgets_suits = rules, forgets_suits
        self._partners = [rules.build.partners(suit) for suit in Suit]
        self._builds = {
            (_encode(card), _encode(under))
            for card in DECK
            for under in DECK
            if rules.builds_on(card, under)
        }
        self._moved: set[int] = set()

    def run(self, position: Position, max_positions: int) -> ResumableSearch[Reachable | None]:
        """Search from `position`. The result is None if a line wins, or there are too many."""
        beds = [bytes(map(_encode, bed)) for bed in position.beds]
        loose = sum(1 << _encode(card) for card in position.bouquet)
        start = self._collect_safe_cards(beds, loose, list(map(len, position.foundations)))
        successors = (
            self._successors_with_bridges
            if self._rules.allows_bridges
            else self._successors_with_open_bouquet
        )
        seen = {start}
        stack = [start]
        most_home = 0
        while stack:
            yield
            state = stack.pop()
            most_home = max(most_home, sum(state[2]))
            if len(seen) > max_positions or most_home == len(DECK):
                return None
            for after in successors(state):
                if after not in seen:
                    seen.add(after)
                    stack.append(after)
        unmoved = (c for bed in position.beds for c in bed if _encode(c) not in self._moved)
        return Reachable(most_home, not self._forgets_suits, frozenset(unmoved))

    def _successors_with_bridges(self, state: _State) -> Iterator[_State]:
        """Yield the next states under rules that let nothing into the bouquet."""
        beds, loose, home = state
        laid = b"".join(beds)
        # For each rank, how many loose cards are still in the bouquet.
        spare = [
            (loose & cards).bit_count() - laid.count(_NO_SUIT + r)
            for r, cards in enumerate(_RANK_MASKS)
        ]
        # A card can go home from the bouquet, or from the top of a bed.
        needed = [16 * suit + height + 1 for suit, height in enumerate(home)]
        for card in needed:
            if loose >> card & 1 and spare[card % 16]:
                yield self._send_home(list(beds), loose, home, card)
        for source, bed in enumerate(beds):
            if not bed:
                continue
            top, rank = bed[-1], bed[-1] % 16
            lifted = _with_bed(beds, source, bed[:-1])
            for card in needed:
                if card == top or (top == _NO_SUIT + card % 16 and loose >> card & 1):
                    self._moved.add(top)
                    yield self._send_home(lifted.copy(), loose, home, card)
            # The top card can also go to a bed, if the bouquet has a bridge for any gap in rank.
            lands_as, now_loose = top, loose
            if self._forgets_suits and top < _NO_SUIT:
                lands_as, now_loose = _NO_SUIT + rank, loose | 1 << top
            for target, onto in enumerate(beds):
                under = onto[-1] % 16 if onto else rank + 1
                gap = range(under - 1, rank, -1)
                if under > rank and all(spare[between] for between in gap):
                    self._moved.add(top)
                    pile = onto + bytes([*(_NO_SUIT + between for between in gap), lands_as])
                    yield self._collect_safe_cards(
                        _with_bed(lifted, target, pile), now_loose, list(home)
                    )

    def _successors_with_open_bouquet(self, state: _State) -> Iterator[_State]:
        """Yield the next states under rules that let cards into the bouquet."""
        beds, loose, home = state
        # Each card that can be picked up, with the three parts of the state once it is lifted.
        free = [(b[-1], _with_bed(beds, n, b[:-1]), loose, home) for n, b in enumerate(beds) if b]
        free += [(c, list(beds), loose ^ 1 << c, home) for c in range(_NO_SUIT) if loose >> c & 1]
        for suit, height in enumerate(home):
            if height and self._rules.take_back and not self._is_safe(16 * suit + height, home):
                lower = (*home[:suit], height - 1, *home[suit + 1 :])
                free.append((16 * suit + height, list(beds), loose, lower))
        has_room = loose.bit_count() < self._rules.bouquet_room
        for card, rest, others, heights in free:
            successors = [
                self._collect_safe_cards(
                    _with_bed(rest, target, onto + bytes([card])), others, list(heights)
                )
                for target, onto in enumerate(beds)
                if not onto or (card, onto[-1]) in self._builds
            ]
            if has_room:
                successors.append(
                    self._collect_safe_cards(rest.copy(), others | 1 << card, list(heights))
                )
            if card % 16 == home[card // 16] + 1:
                successors.append(self._send_home(rest, others, home, card))
            if successors:
                self._moved.add(card)
            yield from successors

    def _send_home(self, beds: list[bytes], loose: int, home: tuple[int, ...], card: int) -> _State:
        heights = list(home)
        heights[card // 16] += 1
        return self._collect_safe_cards(beds, loose & ~(1 << card), heights)

    def _collect_safe_cards(self, beds: list[bytes], loose: int, home: list[int]) -> _State:
        """Return the state once every safe card has gone home. This changes `beds` and `home`."""
        is_settled = False
        while not is_settled:
            is_settled = True
            tops = [bed[-1] if bed else 0 for bed in beds]
            for suit, height in enumerate(home):
                card = 16 * suit + height + 1
                if height == KING or not (card in tops or loose >> card & 1):
                    continue
                if not self._is_safe(card, home):
                    continue
                if card in tops:
                    source = tops.index(card)
                    beds[source] = beds[source][:-1]
                    self._moved.add(card)
                elif any(_NO_SUIT + height + 1 in bed for bed in beds):
                    continue  # a bare rank in a bed may turn out to be this card
                loose &= ~(1 << card)
                home[suit] += 1
                is_settled = False
        return tuple(sorted(beds)), loose, tuple(home)

    def _is_safe(self, card: int, home: Sequence[int]) -> bool:
        return all(home[suit] >= card % 16 - 2 for suit in self._partners[card // 16])


def _with_bed(beds: Sequence[bytes], number: int, bed: bytes) -> list[bytes]:
    """Return a copy of `beds` in which `bed` replaces the one at `number`."""
    return [*beds[:number], bed, *beds[number + 1 :]]
