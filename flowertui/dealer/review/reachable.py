"""All that can still happen in a lost position, found by trying every line.

The solver's shortcuts promise only to keep a win, so this search has its own. Each keeps the most
cards home, and every card that some line uncovers or moves:

- Beds are unordered, and safe cards go home at once and stay there.
- Where nothing enters the bouquet, its cards go to a bed only as a bridge for a bed card. A bridge
  lies there as a rank alone, and gets its suit on going home.

If that is still too many positions, bed cards forget their suit too when they move. Every real
line is a line of that looser game, so what cannot happen there cannot happen at all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flowertui.dealer.timeslice import ResumableSearch
from flowertui.model import Card, Position, Rules, Suit
from flowertui.model.cards import DECK, KING

_MAX_POSITIONS = 40_000

# A card is the number 16 × suit + rank, and a rank alone has a fifth suit.
_NO_SUIT = 64
_RANK_MASKS = [sum(1 << 16 * suit + rank for suit in Suit) for rank in range(16)]
# The beds; a bit for each card that is in the bouquet or lies in a bed as a rank; the foundations.
_State = tuple[tuple[bytes, ...], int, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Reachable:
    most_home: int  # no line gets more cards home than this
    is_exact: bool  # and some line gets that many
    unmoved: frozenset[Card]  # cards in the beds that no line ever moves


def reachable(
    position: Position, rules: Rules, max_positions: int = _MAX_POSITIONS
) -> ResumableSearch[Reachable | None]:
    """None if there are over `most` positions to try, or one of them is the won table."""
    if not rules.ordered_foundations:
        return None
    found = yield from ExhaustiveSearch(rules, forgets_suits=False).run(position, max_positions)
    if found is None and not rules.bouquet_room:
        return (yield from ExhaustiveSearch(rules, forgets_suits=True).run(position, max_positions))
    return found


def _encode(card: Card) -> int:
    return 16 * card.suit + card.rank


class ExhaustiveSearch:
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
        beds = [bytes(map(_encode, bed)) for bed in position.beds]
        loose = sum(1 << _encode(card) for card in position.bouquet)
        start = self._collect_safe_cards(beds, loose, list(map(len, position.foundations)))
        successors = (
            self._successors_with_open_bouquet
            if self._rules.bouquet_room
            else self._successors_with_bridges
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
        beds, loose, home = state
        laid = b"".join(beds)
        spare = [
            (loose & cards).bit_count() - laid.count(_NO_SUIT + r)
            for r, cards in enumerate(_RANK_MASKS)
        ]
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
        beds, loose, home = state
        # Each free card, and the table without it.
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
        """The state once every safe card has gone home. It changes the lists that it is given."""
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
                    continue  # that rank in a bed may have to be this very card
                loose &= ~(1 << card)
                home[suit] += 1
                is_settled = False
        return tuple(sorted(beds)), loose, tuple(home)

    def _is_safe(self, card: int, home: Sequence[int]) -> bool:
        return all(home[suit] >= card % 16 - 2 for suit in self._partners[card // 16])


def _with_bed(beds: Sequence[bytes], number: int, bed: bytes) -> list[bytes]:
    return [*beds[:number], bed, *beds[number + 1 :]]
