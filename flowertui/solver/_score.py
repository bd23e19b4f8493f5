"""How promising a state looks. Lower is better. Scores order the search and never prune it."""

from array import array
from collections.abc import Callable
from math import log2
from random import Random
from typing import NamedTuple

from flowertui.solver._bridges import BridgeGame
from flowertui.solver._game import Game
from flowertui.solver._packing import (
    LOWER_IN_SUIT,
    RANK,
    TOKEN,
    next_home,
    unpack,
)
from flowertui.solver._plan import ScanPlan

Scorer = Callable[[bytes, int], float]


class Weights(NamedTuple):
    card: float = 1.9
    over_rank: float = 0.4
    over_suit: float = 0.7
    empty: float = -4
    covering: float = 0.5
    lowest: float = -4.2
    home: float = 0
    ranks: float = -1.15
    bouquet: float = 0
    move: float = 0.1
    novelty: float = 3.4
    noise: float = 0


_SINGLE = Weights(2, 0.3, 1.5, -1, 0.3, 0, 0, 0, 1, 0.6, 1, 0)


def scorer(game: Game, plan: ScanPlan) -> Scorer:
    w = (Weights() if isinstance(game, BridgeGame) else _SINGLE)._replace(**dict(plan.weights))
    beds = game.beds
    mask, cards = beds.mask, beds.cards
    value, dug = array("d", [w.empty]), array("q", [0])
    prefixes = {}
    for place, bed in enumerate(game.dealt):
        while bed:
            prefixes[bed] = len(cards[bed]) << 6 * place
            bed = beds.under[bed]
    homes: dict[int, tuple[float, int]] = {}
    bouquets: dict[int, float] = {}
    met: dict[int, int] = {}
    random = Random(plan.seed).random
    noise = w.noise or bool(plan.seed)

    def score(state: bytes, cost: int) -> float:
        home, bouquet, a, b, c, d, e, f = unpack(state)
        while f >= len(value):
            bed = len(value)
            card, under = beds.top[bed], beds.under[bed]
            total = w.card + (value[under] if under else 0)
            total += w.over_rank * any(RANK[x] < RANK[card] for x in cards[under])
            total += w.over_suit * bool(card < TOKEN and LOWER_IN_SUIT[card] & mask[under])
            value.append(total)
            dug.append(prefixes.get(bed) or dug[under])
        if home not in homes:
            lowest = ((~home & home + 1).bit_length() - 1) >> 2
            homes[home] = (w.lowest * lowest + w.home * home.bit_count(), next_home(home))
        if bouquet not in bouquets:
            ranks, count = game.spare(bouquet)
            bouquets[bouquet] = w.ranks * ranks + w.bouquet * count
        total, needed = homes[home]
        total += bouquets[bouquet] + w.move * cost
        total += value[a] + value[b] + value[c] + value[d] + value[e] + value[f]
        for bed in (a, b, c, d, e, f):
            hit = mask[bed] & needed
            while hit:
                card = hit.bit_length() - 1
                total += w.covering * cards[bed].index(card)
                hit ^= 1 << card
        shape = dug[a] + dug[b] + dug[c] + dug[d] + dug[e] + dug[f]
        n = met[shape] = met.get(shape, 0) + 1
        return total + w.novelty * log2(n) + noise * random()

    return score
