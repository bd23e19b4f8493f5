"""Says what a hasty player would do in a position, and how hard its best moves are to find."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from flowertui.model import Card, Move, Position, Rules, Suit, Target
from flowertui.model.moves import Area
from flowertui.model.obvious import obvious_target


class Features(NamedTuple):
    """The measurable things that make a best move hard to find."""

    cards_left: int
    choices: int  # the number of moves that `choices` lists
    best: int  # how many of those are best
    decoys: int  # beds whose top card has a double-key move that is not best
    payoff: int  # moves before a card goes home, in the solver's line after a best move
    is_odd: bool  # whether no best move is the double-key move of a bed's top card

    @property
    def score(self) -> float:
        """The difficulty. The weights are a judgement, and were not fitted to players."""
        return (
            log2(self.choices / self.best)
            + self.cards_left / 6
            + self.decoys / 3
            + min(self.payoff, 8) / 2
            + 1.5 * self.is_odd
        )


def features(position: Position, rules: Rules, lines: Sequence[Sequence[Move]]) -> Features:
    """Measure a position. `lines` has one shortest win for each best move, which begins it."""
    best = {line[0] for line in lines}
    digs = {double_key_move(position, rules, bed[-1]) for bed in position.beds if bed} - {None}
    return Features(
        cards_left=sum(map(len, position.beds)) + len(position.bouquet),
        choices=len(choices(position, rules)),
        best=len(best),
        decoys=len(digs - best),
        payoff=min([move.to for move in line].index(Target.FOUNDATION) for line in lines),
        is_odd=not digs & best,
    )


def distinct_moves(position: Position, rules: Rules) -> list[Move]:
    """Return the legal moves, with the first empty bed standing for them all."""
    spare_beds = [number for number, bed in enumerate(position.beds) if not bed][1:]
    return [move for move in rules.moves(position) if move.to not in spare_beds]


def choices(position: Position, rules: Rules) -> list[Move]:
    """Return the distinct moves that a player would weigh.

    Those do not take a card back from home, or shift a lone card to an empty bed.
    """
    return [
        move
        for move in distinct_moves(position, rules)
        if position.find(move.card).area is not Area.FOUNDATION
        and sorted(position.after(move).beds) != sorted(position.beds)
    ]


def double_key_move(position: Position, rules: Rules, card: Card) -> Move | None:
    """Return the move that the game makes when the key of a free card is pressed twice."""
    legal = [move.to for move in rules.moves_of(position, card)]
    target = obvious_target(position, card, legal, frozenset())
    return None if target is None else Move(card, target)


def hasty_move(position: Position, rules: Rules) -> Move | None:
    """Return the obvious move, or None if no card can go home and no digging can begin.

    A hasty player sends home any card that can go. Otherwise they dig for the least buried of the
    cards that the foundations need next, the lowest in a tie, with the double-key move of its bed.
    """
    if home := rules.home_moves(position):
        return home[0]
    needed = {position.next_home(suit) for suit in Suit}
    digs = sorted(
        (len(bed) - bed.index(card), card, bed[-1])
        for bed in position.beds
        for card in bed
        if card in needed
    )
    moves = (double_key_move(position, rules, top) for _, _, top in digs)
    return next(filter(None, moves), None)
