"""This module names the terms of a state's score, and holds their default weights."""

from typing import NamedTuple

from flowertui.solver.config import Relaxation, ScanConfig

_SEEDED_NOISE = 3.0


class Weights(NamedTuple):
    """Weights define a score, which is the sum of each weight times a count. Lower is better."""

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


# scripts/fit_weights.py fitted these on deals above 10,000. Each set works as a whole: a weight
# with a surprising sign offsets others. Players' presets hold only their changes to these defaults,
# so changing a default changes those presets.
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
REFINING = Weights(
    card=8.39,
    token=0.51,
    over_suit=0.71,
    inversion=0.89,
    gap=0.52,
    rise=-0.67,
    king=0.14,
    tall=-0.26,
    empty=-0.27,
    covering=-0.28,
    burying=1.6,
    lowest=0.49,
    home=-2.4,
    ranks=-2.21,
    bouquet=-1.37,
    move=0.35,
    novelty=2.18,
    echo=21.75,
)
# The beam has no `move` weight, since every state in one of its layers has spent the same moves.
BEAM_WITH_BRIDGES = Weights(
    card=5.42,
    token=0.49,
    over_suit=4.19,
    inversion=0.46,
    gap=0.53,
    rise=-2.46,
    king=0.67,
    tall=-0.2,
    empty=-0.79,
    covering=0.35,
    burying=0.81,
    lowest=-0.34,
    home=-1.45,
    ranks=-1.79,
    bouquet=-0.73,
    novelty=2.22,
    echo=16.26,
)
BEAM_WITH_SINGLE_CARDS = Weights(
    card=2.73,
    over_suit=3.37,
    inversion=0.06,
    gap=0.19,
    rise=-0.52,
    king=-0.06,
    tall=-0.1,
    empty=2.27,
    covering=1.11,
    burying=0.61,
    lowest=-0.99,
    home=-2.41,
    bouquet=2.31,
    novelty=1.51,
)


def weights_of(scan: ScanConfig, *, bridges: bool) -> Weights:
    """The defaults for the game that `scan` searches, with its own changes."""
    weights = WITH_BRIDGES if bridges else WITH_SINGLE_CARDS
    if scan.relaxation is Relaxation.REFINED:
        weights = REFINING
    if scan.seed:
        weights = weights._replace(noise=_SEEDED_NOISE)
    return weights._replace(**dict(scan.weights))
