"""A breadth-first search under Original rules, as an independent check on the puzzles.

It shares no logic with the game. A card is a pair of rank and suit.
"""

from flowertui.learning.goals import EmptyBed, Free


def state_of(position):
    beds = tuple(sorted(tuple(map(tuple, bed)) for bed in position.beds))
    return beds, frozenset(map(tuple, position.bouquet)), tuple(map(len, position.foundations))


def after_each_move(state):
    beds, bouquet, home = state
    lifts = [
        (bed[-1], (*beds[:n], bed[:-1], *beds[n + 1 :]), bouquet)
        for n, bed in enumerate(beds)
        if bed
    ]
    lifts += [(card, beds, bouquet - {card}) for card in bouquet]
    for card, rest, left in lifts:
        rank, suit = card
        if home[suit] == rank - 1:
            yield tuple(sorted(rest)), left, (*home[:suit], rank, *home[suit + 1 :])
        for n, bed in enumerate(rest):
            if not bed or bed[-1][0] == rank + 1:
                yield tuple(sorted((*rest[:n], (*bed, card), *rest[n + 1 :]))), left, home


def cards_in_the_way(state, goal):
    (beds, _, home), card = state, goal.card
    if isinstance(goal, EmptyBed):
        return min(map(len, beds))
    on_it = sum(bed[::-1].index(card) for bed in beds if card in bed)
    if isinstance(goal, Free):
        return on_it
    return on_it + max(0, card.rank - home[card.suit])


def fewest_moves(position, goal, max_moves=None):
    """Return the fewest moves that reach `goal`, trying every single move; None if none do.

    With `max_moves`, a state is dropped if it has more cards in the way than moves left.
    """
    layer = {state_of(position)}
    seen, depth = set(layer), 0
    while layer:
        if any(cards_in_the_way(state, goal) == 0 for state in layer):
            return depth
        depth += 1
        layer = {after for state in layer for after in after_each_move(state)} - seen
        seen |= layer
        if max_moves is not None:
            layer = {state for state in layer if depth + cards_in_the_way(state, goal) <= max_moves}
    return None
