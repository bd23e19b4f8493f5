"""What a score is made of, and the weights that scans use unless told otherwise."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each is multiplied by a count, and the sum is the score. Lower is better."""

    card: float = 0  # cards in the beds
    token: float = 0  # bridges in the beds
    over_suit: float = 0  # cards above a lower one of their suit
    inversion: float = 0  # pairs in a bed with the higher card above
    gap: float = 0  # ranks between each card and the lowest beneath it
    rise: float = 0  # cards directly on a lower rank
    king: float = 0  # kings that cover anything
    tall: float = 0  # the square of each bed's height
    empty: float = 0  # empty beds
    covering: float = 0  # cards above one that a foundation would take now
    burying: float = 0  # cards above each suit's lowest card in the beds
    lowest: float = 0  # cards on the lowest foundation
    home: float = 0  # cards on all the foundations
    ranks: float = 0  # different ranks in the bouquet
    bouquet: float = 0  # cards in the bouquet
    move: float = 0  # moves so far, beyond those home
    novelty: float = 0  # log2 of the states seen with every bed dug to the same depth
    echo: float = 0  # log2 of the states seen with the same ranks in every bed
    noise: float = 0  # a random number from 0 to 1; a scan with a seed has some by default


# Fitted on deals above 10,000, for few states and short lines. They work as a set: a weight with an
# odd sign is there to offset its neighbours.
WITH_BRIDGES = Weights(
    card=4.85,
    token=0.36,
    over_suit=2.18,
    inversion=0.35,
    gap=0.34,
    rise=-2.41,
    king=1.17,
    tall=-0.21,
    empty=-0.97,
    covering=0.35,
    burying=0.46,
    lowest=-0.39,
    home=-1.86,
    ranks=-1.02,
    bouquet=-0.88,
    move=1.06,
    novelty=1.82,
    echo=19.71,
)
WITH_SINGLE_CARDS = Weights(
    card=2.96,
    over_suit=2.24,
    inversion=0.14,
    gap=0.18,
    rise=-0.48,
    king=-0.05,
    tall=-0.14,
    empty=2.7,
    covering=0.97,
    burying=0.88,
    lowest=-0.92,
    home=-2.55,
    bouquet=3.01,
    move=1.5,
    novelty=0.82,
)
