"""Whatever is wrong with an argument of the public API, the answer is InputError."""

import copy
import pickle
from datetime import date

import pytest

from flowertui import model
from flowertui.model import VENUS, Card, InputError, Move, Suit, Target

POSITION = model.parse_deal("2").position
MOVE = model.parse_move("AC-f")
WRONG = [None, -1, 14, 10**500, 1.5, ["2"], {"2": 2}, object(), date]
CALLS = {
    "rank": lambda wrong: Card(wrong, Suit.HEARTS),
    "suit": lambda wrong: Card(1, wrong),
    "Suit": Suit,
    "Target": Target,
    "card": lambda wrong: Move(wrong, Target.BOUQUET),
    "to": lambda wrong: Move(MOVE.card, wrong),
    "foundation": POSITION.foundation,
    "moves": VENUS.moves,
    "allows": lambda wrong: VENUS.allows(wrong, MOVE),
    "refusal": lambda wrong: VENUS.refusal(POSITION, wrong),
    "play from": lambda wrong: VENUS.play(wrong, []),
    "play": lambda wrong: VENUS.play(POSITION, wrong),
    "parse_rules": model.parse_rules,
    "parse_card": model.parse_card,
    "parse_move": model.parse_move,
    "parse_deal": model.parse_deal,
    "today": lambda wrong: model.parse_deal("daily", wrong),
    "parse_board": model.parse_board,
    "format_board": model.format_board,
    "format": lambda wrong: model.format_board(POSITION, wrong),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_gets_one_short_line(name):
    for wrong in [*WRONG, "nonsense", b"nonsense"]:
        with pytest.raises(InputError, match=r"^.{10,120}$"):
            CALLS[name](wrong)


def test_there_is_no_card_below_the_ace():
    with pytest.raises(InputError, match="a rank from 1 to 13 is needed, not 0"):
        Card(0, Suit.HEARTS)


def test_a_card_is_still_a_named_tuple():
    card = Card(rank=10, suit=2)
    assert (card, card.suit.name, card.label) == ((10, Suit.HEARTS), "HEARTS", "10♥")
    assert str(pickle.loads(pickle.dumps(card))) == str(copy.deepcopy(card)) == "TH"
