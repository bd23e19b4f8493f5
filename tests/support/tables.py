"""These helpers make positions for the solver's tests, from text or from a seed."""

from random import Random

from flowertui.model import Card, Move, Position, Rules, Suit, parse_card, parse_deal
from flowertui.solver.kernel import is_compiled

# Breadth-first over single cards: on a whole deal, this runs until something stops it.
ENDLESS = ["--scan", "sweep", "--single-cards"]


def by_kernel(interpreted, compiled):
    """The size of a test that repeats one check over many positions.

    `.ci/run` also runs the solver's tests on the compiled kernel, which can afford far more.
    """
    return compiled if is_compiled() else interpreted


def deal(number: int | str) -> Position:
    return parse_deal(str(number)).position


def table(beds: str, bouquet: str = "") -> Position:
    """`table("KS 2H/3D", "AH")`. Beds not given are empty, and cards not given are home."""
    piles = [*beds.split("/"), *[""] * 6][:6]
    return Position.of(
        (map(parse_card, pile.split()) for pile in piles), map(parse_card, bouquet.split())
    )


def drawn(seed: int, rules: Rules, *, in_beds: int, in_bouquet: int) -> Position:
    """A small random position that is close to being lost.

    Nearly any small position wins, so cards are swapped until only a move or two is left.
    """
    random = Random(seed)
    heights, cards = dict.fromkeys(Suit, 13), []
    shares = [0.1 + random.random() for _ in Suit]
    while len(cards) < in_beds + in_bouquet:
        (suit,) = random.choices(list(Suit), shares)
        if heights[suit]:
            cards.append(Card(heights[suit], suit))
            heights[suit] -= 1

    def openings(cards: list[Card]) -> int:
        tops, free = cards[in_beds - 6 : in_beds], cards[in_beds - 6 :]
        builds = sum(rules.builds_on(card, top) for card in free for top in tops)
        return builds + 3 * sum(card.rank == heights[card.suit] + 1 for card in free)

    random.shuffle(cards)
    enough, fewest = random.randint(1, 2 if rules.bouquet_room else 5), openings(cards)
    for _ in range(200):
        swapped, (i, j) = cards.copy(), random.sample(range(len(cards)), 2)
        swapped[i], swapped[j] = cards[j], cards[i]
        if fewest > enough and (fewer := openings(swapped)) <= fewest:
            cards, fewest = swapped, fewer
    return Position.of((cards[bed:in_beds:6] for bed in range(6)), cards[in_beds:])


def with_autoplay(position: Position, rules: Rules, moves: tuple[Move, ...]) -> Position:
    """Play `moves` as the game does with safe autoplay on."""
    for move in moves:
        position = rules.play(position, (move, *rules.automatic_moves(position, move)))
    return position
