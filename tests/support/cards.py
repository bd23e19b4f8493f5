"""Short ways to write positions and games."""

import csv
from functools import cache
from pathlib import Path

from flowertui.model import VENUS, Deal, Position, parse_card, parse_deal, parse_move
from flowertui.model.cards import DECK
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.model.moves import Area
from flowertui.solver import Limit, configure

DATA = Path(__file__).parent.parent / "data"
SLOT_KEYS = "wertyiopasdgjklz"


def cards(text):
    return tuple(map(parse_card, text.split()))


def moves(text):
    return tuple(map(parse_move, text.split()))


def table(beds=(), bouquet="", *, rest=None):
    """Return a position. Cards not named are home, or else all lie in bed number `rest`."""
    piles = [list(cards(bed)) for bed in beds] + [[] for _ in range(6 - len(beds))]
    if rest:
        named = {*cards(bouquet), *(card for pile in piles for card in pile)}
        piles[rest - 1][:0] = sorted(card for card in DECK if card not in named)
    return Position.of(piles, cards(bouquet))


def game_with(beds=(), bouquet="", rules=VENUS, rest=None):
    return Game(History(Deal(None, table(beds, bouquet, rest=rest)), rules))


def dealt(name="2", rules=VENUS):
    return Game(History(parse_deal(name), rules))


def longest_bed():
    """Return a position with eighteen cards in bed 1, and a full bouquet."""
    deck = DECK[::-1]
    return Position.of([deck[:18], *(deck[34 + n :: 5] for n in range(5))], deck[18:34])


def rows(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def winning_line(deal, rules):
    # Under Original, the default beam would take the interpreter seconds.
    solver = configure(["--beam", "100"] if rules.allows_bridges else [])
    return solver.solve(parse_deal(deal).position, rules, Limit(states=500_000)).moves


def keys_for(position, line):
    """Yield the two direct keys for each move of `line`."""
    for move in line:
        source = position.find(move.card)
        keys = {Area.BED: "123456", Area.BOUQUET: SLOT_KEYS, Area.FOUNDATION: "7890"}
        yield keys[source.area][source.number] + move.to.letter
        position = position.after(move)
