"""This package holds the cards, rules and deals. It touches no screen, file or clock."""

from flowertui.model.boards.formats import format_board, parse_board
from flowertui.model.cards import Card, Suit
from flowertui.model.deals import Deal, parse_deal
from flowertui.model.errors import InputError
from flowertui.model.moves import Move, Target
from flowertui.model.notation import parse_card, parse_move
from flowertui.model.position import Position
from flowertui.model.rules import MASTER, MOON, ORIGINAL, VENUS, Rules, parse_rules

__all__ = [
    "MASTER",
    "MOON",
    "ORIGINAL",
    "VENUS",
    "Card",
    "Deal",
    "InputError",
    "Move",
    "Position",
    "Rules",
    "Suit",
    "Target",
    "format_board",
    "parse_board",
    "parse_card",
    "parse_deal",
    "parse_move",
    "parse_rules",
]
