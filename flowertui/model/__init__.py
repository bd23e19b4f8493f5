"""Cards, rules and deals. Nothing here touches a screen, a file or a clock."""

from flowertui.model._boards import format_board, parse_board
from flowertui.model._cards import Card, Suit
from flowertui.model._deals import Deal, parse_deal
from flowertui.model._errors import InputError
from flowertui.model._moves import Move, Target
from flowertui.model._notation import parse_card, parse_move
from flowertui.model._position import Position
from flowertui.model._rules import MASTER, MOON, ORIGINAL, VENUS, Rules, parse_rules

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
